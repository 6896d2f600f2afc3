package behavior

import (
	"maps"
	"regexp"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/person"
)

// sampler reads one value of whoever is in a behaviour. It must change nothing.
type sampler struct {
	of   int32 // into Program.Sampled
	read func(*thought) float64
}

// sample has a study read a value of everybody in a behaviour, once a second. Of two with one name, the first counts.
func (c *compiler) sample(behavior, name string, read func(*thought) float64) {
	if !slices.Contains(c.Sampled, name) {
		c.Sampled = append(c.Sampled, name)
	}
	of := int32(slices.Index(c.Sampled, name))
	for i := range c.states {
		other := &c.states[i]
		if other.behavior == behavior && !slices.ContainsFunc(other.samplers, func(x sampler) bool { return x.of == of }) {
			other.samplers = append(other.samplers, sampler{of, read})
		}
	}
}

var columnName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// samples compiles a behaviour's "sample".
func (c *compiler) samples(at diag.Scope, behavior string) {
	wanted := c.Behaviors[behavior].Sample
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch at := at.In("sample", name); {
		case !columnName.MatchString(name):
			at.Errorf("%q cannot name a column of people.csv; use small letters, digits and _, and start with a letter", name)
		case name == "speed":
			at.Errorf("people.csv has mean_speed already; choose another name")
		default:
			c.sample(behavior, name, c.expression(at, wanted[name], person.Number).Eval)
		}
	}
}

// Sample appends what is sampled of one body, while nobody thinks.
func (r *Runner) Sample(slot int32, into []note.Sample) []note.Sample {
	for _, s := range r.states[r.minds[slot].current].samplers {
		into = append(into, note.Sample{ID: r.minds[slot].id, Of: s.of, Value: s.read(r.serially(slot))})
	}
	return into
}
