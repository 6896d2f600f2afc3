package behavior

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/diag"
)

type say struct {
	passive
	Text Lines `json:"text" required:"true" doc:"The line, or a list of lines from which one is drawn."`
}

func (a *say) compile(c *compiler, _ diag.Scope, s *state) task {
	if s.stands = true; s.source.Clip == "" {
		s.clip = c.clip("talk")
	}
	return a
}

func (a *say) start(t *thought) result {
	line := a.Text[t.dice.actions.IntN(len(a.Text))]
	if t.state().span == nil {
		t.until = t.tick + ticks(readingTime(line))
	}
	t.queue(func(r *Runner, e *effect) { r.report.Lines = append(r.report.Lines, Line{e.slot, e.text}) }, effect{text: line})
	return running
}

// readingTime is in seconds.
func readingTime(line string) float64 {
	const toNotice, perCharacter = 1.2, 0.06
	return toNotice + perCharacter*float64(utf8.RuneCountInString(line))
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
