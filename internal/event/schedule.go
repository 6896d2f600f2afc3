package event

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// World is what events are laid onto.
type World struct {
	Places  *place.Map
	Catalog *person.Catalog
	Heeds   func(signal string) bool // whether any behaviour listens for it

	Start config.Clock // the time of day at which [Now.Turned] is zero
	Rate  float64      // of the clock
}

// Schedule is a world's events, in the order of their names.
type Schedule struct {
	Events []Event
	rate   float64
	places int
}

// Event is something that happens at a time.
type Event struct {
	Name    string
	Signals []Signal

	at      Time // a time of day counts from the world's start
	changes []change
}

type change struct {
	place  int32
	closes bool
}

// Signal is one that an event sends.
type Signal struct {
	Name  string
	Hears func(kind int, at geom.Vec3) bool
}

// Now is how far a run has come.
type Now struct {
	Elapsed float64 // seconds
	Turned  float64 // seconds that the clock has gone on from the world's start, over any number of days
}

// Lay reports the mistakes that need the level. The scope is that of "events".
func Lay(at diag.Scope, events map[string]Settings, w World) *Schedule {
	s := &Schedule{rate: w.Rate, places: len(w.Places.Places)}
	var closable []int32
	for _, name := range Closable(events) {
		closable = append(closable, w.Places.Find(name)...)
	}
	for _, name := range slices.Sorted(maps.Keys(events)) {
		e := Event{Name: name, at: events[name].At}
		if e.at.ByClock {
			e.at.Seconds = math.Mod(e.at.Seconds-w.Start.Seconds()+day, day)
		}
		for i, step := range events[name].Do {
			e.add(at.In(name, "do").Index(i), step, &w, closable)
		}
		s.Events = append(s.Events, e)
	}
	return s
}

const day = float64(config.Day)

func (e *Event) add(at diag.Scope, step Step, w *World, closable []int32) {
	for _, i := range w.Places.FindAll(at.In("close"), step.Close) {
		e.changes = append(e.changes, change{i, true})
	}
	opened := w.Places.FindAll(at.In("open"), step.Open)
	for _, i := range opened {
		e.changes = append(e.changes, change{i, false})
	}
	if len(opened) > 0 && !slices.ContainsFunc(opened, func(i int32) bool { return slices.Contains(closable, i) }) {
		at.In("open").Warnf(`nothing closes %q, so it is open already; to start with it shut, close it in an event at "0s"`, step.Open[0])
	}
	if step.Signal == "" {
		return
	}
	if !w.Heeds(step.Signal) {
		at.In("signal").Warnf(`nobody listens for the signal %q; add a transition with "when": "signal('%s')"`, step.Signal, step.Signal)
	}
	places := w.Places.FindAll(at.In("in"), step.In)
	e.Signals = append(e.Signals, Signal{step.Signal, func(kind int, at geom.Vec3) bool {
		inPlace := func(i int32) bool { return w.Places.Places[i].Contains(at) }
		return (step.Who == nil || slices.ContainsFunc(step.Who, w.Catalog.Kinds[kind].Is)) && (step.In == nil || slices.ContainsFunc(places, inPlace))
	}})
}

// slack keeps an event that falls on a tick from slipping to the next by rounding, in seconds.
const slack = 1e-6

// times returns how often the event has happened by now, and how many seconds ago the last time was.
func (s *Schedule) times(e *Event, now Now) (count, ago float64) {
	if !e.at.ByClock {
		if ago = now.Elapsed - e.at.Seconds + slack; ago < 0 {
			return 0, 0
		}
		return 1, ago
	}
	since := now.Turned - e.at.Seconds + slack
	if since < 0 {
		return 0, 0
	}
	return 1 + math.Floor(since/day), math.Mod(since, day) / max(s.rate, slack)
}

// Due reports whether an event happens after one time and by another.
func (s *Schedule) Due(e *Event, after, by Now) bool {
	before, _ := s.times(e, after)
	since, _ := s.times(e, by)
	return since > before
}

// Pending reports whether any event is to come within so many seconds.
func (s *Schedule) Pending(now Now, seconds float64) bool {
	end := Now{now.Elapsed + seconds, now.Turned + seconds*s.rate}
	for i := range s.Events {
		if s.Due(&s.Events[i], now, end) {
			return true
		}
	}
	return false
}

// Closed returns the places that the events up to now leave closed, in order. Of events at one time, the last by name wins.
func (s *Schedule) Closed(now Now) (places []int32) {
	type past struct {
		*Event
		ago float64
	}
	var history []past
	for i := range s.Events {
		if count, ago := s.times(&s.Events[i], now); count > 0 {
			history = append(history, past{&s.Events[i], math.Round(ago * 1000)})
		}
	}
	slices.SortStableFunc(history, func(a, b past) int { return cmp.Compare(b.ago, a.ago) })
	closed := make([]bool, s.places)
	for _, e := range history {
		for _, c := range e.changes {
			closed[c.place] = c.closes
		}
	}
	for i := range closed {
		if closed[i] {
			places = append(places, int32(i))
		}
	}
	return places
}
