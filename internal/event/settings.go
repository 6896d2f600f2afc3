// Package event holds what happens in a world at set times, or on a signal: places close and open,
// hazards start and stop, signals are sent, and loudspeakers speak.
//
// A world's [Settings] are laid onto its places as a [Schedule]. What timed events have left standing
// follows from the time alone. What else has happened is in the schedule's log, which a reload hands on.
package event

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/person"
)

// Settings is one entry of a world's "events".
type Settings struct {
	At      *Time           `json:"at" doc:"When it happens: by the clock, as \"11:00\", every day; or once, as \"90s\", after the start."`
	StudyAt *Time           `json:"study_at" doc:"When it happens in a study, in place of at: an alarm that players sound when the world is served, say."`
	On      config.Names    `json:"on" doc:"Signals that set it off, whoever sends them."`
	After   config.Duration `json:"after" doc:"How long after such a signal it happens. Further signals meanwhile do nothing."`
	Host    bool            `json:"host" doc:"It has no time and no signal, and waits for a host to set it off."`
	Do      []Step          `json:"do" required:"true" doc:"What happens, in order."`
}

// Step is one thing that an event does. It has one of the first six keys.
type Step struct {
	Close  config.Names      `json:"close" doc:"Places that nobody may enter or leave by from now on, by name, tag or kind. Whoever is inside may walk out."`
	Open   config.Names      `json:"open" doc:"Places to open again."`
	Start  config.Names      `json:"start" doc:"Hazards to start."`
	Stop   config.Names      `json:"stop" doc:"Hazards to end."`
	Signal string            `json:"signal" doc:"A signal to send, which conditions know as signal('NAME')."`
	Tell   *knowledge.Advice `json:"tell" doc:"Guidance to give over a loudspeaker."`

	Known *bool           `json:"known" doc:"Whether everybody knows of the closure at once. If not, they must see it or be told. Default: true."`
	In    config.Names    `json:"in" doc:"Only those in these places hear the signal or the guidance. Default: everybody."`
	Who   config.Names    `json:"who" doc:"Only NPCs with these names or tags hear it. Default: all."`
	For   config.Duration `json:"for" doc:"How long the guidance is repeated, once a second, for those who come later."`
}

// Hazard is one entry of a world's "hazards".
type Hazard struct {
	hazard.Settings
	At *Time `json:"at" doc:"When it starts, as for an event. Default: when an event starts it, or at once if none does."`
}

// Hazards returns the hazards' settings without their times.
func Hazards(timed map[string]Hazard) map[string]hazard.Settings {
	hazards := map[string]hazard.Settings{}
	for name, h := range timed {
		hazards[name] = h.Settings
	}
	return hazards
}

// Outside is one entry of a world's "signals": one that comes from outside the world. A host may send any.
type Outside struct {
	Players bool `json:"players" doc:"Players may send it too."`
}

// Check reports the mistakes in a world's events and hazards that show without the level; [Lay] finds the rest.
// The scope is the world's.
func Check(at diag.Scope, events map[string]Settings, hazards map[string]Hazard, npcs map[string]person.Config) {
	kinds, dangers := person.NewCatalog(npcs).Names(), slices.Sorted(maps.Keys(hazards))
	for name, e := range events {
		e.check(at.In("events", name), name)
		for i, step := range e.Do {
			step.check(at.In("events", name, "do").Index(i), kinds, dangers)
		}
	}
	for name, h := range hazards {
		h.Check(at.In("hazards", name))
	}
}

func (e *Settings) check(at diag.Scope, name string) {
	switch {
	case e.At == nil && e.StudyAt == nil && len(e.On) == 0 && !e.Host:
		at.In("at").Errorf(`nothing sets the event %q off; give it "at": a time, "on": a signal, or "host": true`, name)
	case e.After == 0 && slices.ContainsFunc(e.Do, func(s Step) bool { return slices.Contains(e.On, s.Signal) }):
		at.In("on").Errorf(`the event %q sends the signal that sets it off, so it would happen in every tick; add "after", or send another`, name)
	case e.After != 0 && len(e.On) == 0:
		at.In("after").Errorf(`"after" counts from a signal, and this event waits for none; add "on", or remove it`)
	}
	if e.Do != nil && len(e.Do) == 0 {
		at.In("do").Warnf(`the event %q does nothing; add a step, such as {"close": "east"}`, name)
	}
}

func (s *Step) check(at diag.Scope, npcs, hazards []string) {
	deeds := []bool{len(s.Close) > 0, len(s.Open) > 0, len(s.Start) > 0, len(s.Stop) > 0, s.Signal != "", s.Tell != nil}
	switch {
	case len(slices.DeleteFunc(deeds, func(has bool) bool { return !has })) != 1:
		at.Errorf(`a step has one of "close", "open", "start", "stop", "signal" and "tell"; give each a step of its own, as in [{"close": "east"}, {"signal": "alarm"}]`)
	case s.Signal == "" && s.Tell == nil && len(s.In)+len(s.Who) > 0:
		at.Errorf(`"in" and "who" say who hears a signal or guidance, and this step sends none; remove them`)
	case s.Known != nil && len(s.Close) == 0:
		at.In("known").Errorf(`"known" says who knows of a closure, and this step closes nothing; remove it`)
	case s.For != 0 && s.Tell == nil:
		at.In("for").Errorf(`"for" says how long guidance is repeated, and this step gives none; remove it`)
	}
	checkNames(at.In("who"), "NPC or tag", s.Who, npcs)
	checkNames(at.In("start"), "hazard", s.Start, hazards)
	checkNames(at.In("stop"), "hazard", s.Stop, hazards)
}

func checkNames(at diag.Scope, what string, names, known []string) {
	for i, name := range names {
		if !slices.Contains(known, name) {
			at.Index(i).Unknown(what, name, known)
		}
	}
}

// Signals returns the signals that the events send, and those that come from outside.
func Signals(events map[string]Settings, outside map[string]Outside) []string {
	return slices.AppendSeq(collect(events, func(s Step) []string { return []string{s.Signal} }), slices.Values(slices.Sorted(maps.Keys(outside))))
}

// Closable returns the names, tags and kinds by which the events close places.
func Closable(events map[string]Settings) []string {
	return collect(events, func(s Step) []string { return s.Close })
}

// Dangerous returns the names by which the events tell of danger.
func Dangerous(events map[string]Settings) []string {
	return collect(events, func(s Step) []string {
		if s.Tell == nil {
			return nil
		}
		return s.Tell.Danger
	})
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
