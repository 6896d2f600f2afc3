package behavior

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/knowledge"
)

type say struct {
	Text   Lines             `json:"text" required:"true" doc:"The line, or a list of lines from which one is drawn."`
	Tell   *knowledge.Advice `json:"tell" doc:"Guidance that it gives to those near."`
	Share  bool              `json:"share" doc:"It tells those near of the closures, dangers and refuges that the speaker knows."`
	Within float64           `json:"within" above:"0" max:"100" doc:"How far guidance and knowledge carry, metres on foot."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *say) SetDefaults() { a.Within = 8 }

func (a *say) compile(c *compiler, at diag.Scope, s *state) task {
	if s.stands = true; s.source.Clip == "" {
		s.clip = c.clip("talk")
	}
	task := &saying{say: a}
	if c.ponders = c.ponders || a.Share || a.Tell != nil; a.Tell != nil {
		task.guidance = a.Tell.Lay(at.In("tell"), s.behavior, c.Places, c.Knowable.hazardNames())
	}
	return task
}

type saying struct {
	*say
	guidance *knowledge.Guidance
}

func (a *saying) start(t *thought) result {
	line := a.Text[t.dice.actions.IntN(len(a.Text))]
	if t.state().span == nil {
		t.until = t.tick + ticks(readingTime(line))
	}
	t.say(line)
	return a.update(t)
}

// update lets those hear who come near while the speaker talks.
func (a *saying) update(t *thought) result {
	if a.guidance != nil || a.Share {
		t.queue((*Runner).speak, effect{index: t.current})
	}
	return running
}

func (t *thought) say(line string) {
	t.queue(func(r *Runner, e *effect) { r.report.Lines = append(r.report.Lines, Line{e.slot, e.text}) }, effect{text: line})
}

// readingTime is in seconds.
func readingTime(line string) float64 {
	const toNotice, perCharacter = 1.2, 0.06
	return toNotice + perCharacter*float64(utf8.RuneCountInString(line))
}

// speak reaches those who are near enough by a way round the walls, closed or not.
func (r *Runner) speak(e *effect) {
	a, t := r.states[e.index].task.(*saying), r.serially(e.slot)
	for _, slot := range t.around(float32(a.Within)) {
		at := r.crowd.At(slot)
		if slot == e.slot || !r.mesh.Sees(t.at, at) && !r.lookout.searcher.Within(t.at, at, float32(a.Within)) {
			continue
		}
		if believed := a.guidance == nil || r.guide(slot, a.guidance); believed && a.Share {
			r.share(e.slot, slot)
		}
	}
}

// longestLine is in characters.
const longestLine = 200

// Lines is one or more things to say. It is written as a string, or as a list of them.
type Lines []string

// UnmarshalJSON reads "Hello" or ["Hello", "Good evening"].
func (l *Lines) UnmarshalJSON(data []byte) error {
	lines := []string{""}
	if json.Unmarshal(data, &lines[0]) != nil && json.Unmarshal(data, &lines) != nil || len(lines) == 0 {
		return errors.New(`write a line in quotes, or a list of them, as in ["Hello", "Good evening"]`)
	}
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			return errors.New("a line is empty; write something, or remove it")
		}
		if n := utf8.RuneCountInString(line); n > longestLine {
			return fmt.Errorf("a line has %d characters, and at most %d fit a bubble; spread it over two states", n, longestLine)
		}
	}
	*l = lines
	return nil
}

// JSONSchema describes lines to editors.
func (Lines) JSONSchema() *jsonschema.Schema {
	one := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string", MaxLength: new(longestLine)} }
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{one(), {Type: "array", Items: one(), MinItems: new(1)}}}
}
