// Package event holds what happens at set times in a world: places close and open, and signals are sent.
//
// A world's [Settings] are laid onto its places as a [Schedule], which never changes. It keeps no
// record of what has happened: both what is due and what stands closed follow from the time.
package event

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// Settings is one entry of a world's "events".
type Settings struct {
	At Time   `json:"at" required:"true" doc:"When it happens: by the clock, as \"11:00\", every day; or once, as \"90s\", after the start."`
	Do []Step `json:"do" required:"true" doc:"What happens, in order."`
}

// Step is one thing that an event does. It has one of the first three keys.
type Step struct {
	Close  config.Names `json:"close" doc:"Places that nobody may enter or leave by from now on, by name, tag or kind. Whoever is inside may walk out."`
	Open   config.Names `json:"open" doc:"Places to open again."`
	Signal string       `json:"signal" doc:"A signal to send, which conditions know as signal('NAME')."`
	In     config.Names `json:"in" doc:"Only those in these places hear the signal. Default: everybody."`
	Who    config.Names `json:"who" doc:"Only NPCs with these names or tags hear it. Default: all."`
}

// Time is a time of day, or time elapsed since the start of a run.
type Time struct {
	Seconds float64
	ByClock bool
}

var errTime = errors.New(`this is not a time; write a time of day like "11:00", or time since the start like "90s"`)

// UnmarshalJSON reads "11:00", "90s" or 90.
func (t *Time) UnmarshalJSON(data []byte) error {
	if text := strings.Trim(string(data), `"`); strings.Contains(text, ":") {
		clock, err := config.ParseClock(text)
		if *t = (Time{clock.Seconds(), true}); err != nil {
			return errTime
		}
		return nil
	}
	var elapsed config.Duration
	if elapsed.UnmarshalJSON(data) != nil {
		return errTime
	}
	*t = Time{Seconds: elapsed.Seconds()}
	return nil
}

// MarshalText writes the time as it may be read.
func (t Time) MarshalText() ([]byte, error) {
	if t.ByClock {
		return config.Clock(t.Seconds).MarshalText()
	}
	return config.Duration(t.Seconds).MarshalText()
}

// JSONSchema describes a time to editors.
func (Time) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "time of day, or duration", Types: []string{"string", "number"}, Examples: []any{"11:00", "90s"}}
}

// Check reports the mistakes in a world's events that show without the level; [Lay] finds the rest.
func Check(at diag.Scope, events map[string]Settings, npcs map[string]person.Config) {
	known := person.NewCatalog(npcs).Names()
	for name, e := range events {
		if e.Do != nil && len(e.Do) == 0 {
			at.In(name, "do").Warnf(`the event %q does nothing; add a step, such as {"close": "east"}`, name)
		}
		for i, step := range e.Do {
			step.check(at.In(name, "do").Index(i), known)
		}
	}
}

func (s *Step) check(at diag.Scope, npcs []string) {
	if min(len(s.Close), 1)+min(len(s.Open), 1)+min(len(s.Signal), 1) != 1 {
		at.Errorf(`a step has one of "close", "open" and "signal"; give each a step of its own, as in [{"close": "east"}, {"signal": "alarm"}]`)
	} else if s.Signal == "" && len(s.In)+len(s.Who) > 0 {
		at.Errorf(`"in" and "who" say who hears a signal, and this step sends none; remove them`)
	}
	for i, name := range s.Who {
		if !slices.Contains(npcs, name) {
			at.In("who").Index(i).Unknown("NPC or tag", name, npcs)
		}
	}
}

// Signals returns the signals that the events send.
func Signals(events map[string]Settings) []string {
	return collect(events, func(s Step) []string { return []string{s.Signal} })
}

// Closable returns the names, tags and kinds by which the events close places.
func Closable(events map[string]Settings) []string {
	return collect(events, func(s Step) []string { return s.Close })
}

func collect(events map[string]Settings, namesIn func(Step) []string) []string {
	found := map[string]bool{}
	for _, e := range events {
		for _, step := range e.Do {
			for _, name := range namesIn(step) {
				found[name] = true
			}
		}
	}
	delete(found, "")
	return slices.Sorted(maps.Keys(found))
}
