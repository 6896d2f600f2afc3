package event

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// World is what events are laid onto.
type World struct {
	Places   *place.Map
	Catalog  *person.Catalog
	Heeds    func(signal string) bool // whether any behaviour listens for it
	Sent     []string                 // the signals that anything sends
	Headless bool                     // it is a study

	Start config.Clock // the time of day at which [Now.Turned] is zero
	Rate  float64      // of the clock
}

// Event is something that happens at a time, or when it is set off.
type Event struct {
	Name    string
	Signals []Signal
	Tells   []Tell

	at      *Time // a time of day counts from the world's start
	on      []string
	after   float64
	changes []change
}

// Audience reports whether somebody of a kind, who stands at a point, hears something.
type Audience = func(kind int, at geom.Vec3) bool

// Signal is one that an event sends.
type Signal struct {
	Name  string
	Hears Audience
}

// Tell is guidance that an event gives.
type Tell struct {
	*knowledge.Guidance
	Hears   Audience
	Seconds float64 // for which it is repeated
}

// layer lays events.
type layer struct {
	World
	hazards, awaited []string
	closable         []int32
}

// Lay reports the mistakes that need the level. The scope is the world's.
func Lay(at diag.Scope, events map[string]Settings, hazards map[string]Hazard, w World) *Schedule {
	l := layer{World: w, hazards: slices.Sorted(maps.Keys(hazards))}
	for _, name := range Closable(events) {
		l.closable = append(l.closable, w.Places.Find(name)...)
	}
	for _, e := range events {
		l.awaited = append(l.awaited, e.On...)
	}
	s := &Schedule{rate: w.Rate, log: newLog()}
	for _, i := range l.closable {
		s.Closable = append(s.Closable, w.Places.Places[i].Name)
	}
	for _, name := range slices.Sorted(maps.Keys(events)) {
		s.Events = append(s.Events, l.event(at.In("events", name), name, events[name]))
	}
	started := collect(events, func(s Step) []string { return s.Start })
	for _, name := range l.hazards {
		h := hazards[name]
		w.Places.FindOne(at.In("hazards", name, "in"), h.In)
		if h.At == nil && !slices.Contains(started, name) {
			h.At = &Time{}
		}
		s.outbreaks = append(s.outbreaks, Event{Name: name, at: l.fromStart(h.At), changes: []change{{subject: subject{name, true}, on: true}}})
	}
	return s
}

func (l *layer) fromStart(t *Time) *Time {
	if t == nil || !t.ByClock {
		return t
	}
	return &Time{math.Mod(t.Seconds-l.Start.Seconds()+day, day), true}
}

func (l *layer) event(at diag.Scope, name string, settings Settings) Event {
	e := Event{Name: name, at: l.fromStart(settings.At), on: settings.On, after: settings.After.Seconds()}
	if l.Headless && settings.StudyAt != nil {
		e.at = l.fromStart(settings.StudyAt)
	}
	for i, signal := range e.on {
		if !slices.Contains(l.Sent, signal) {
			at.In("on").Index(i).Errorf(`nothing sends it: %s; one that a player or a host sends is declared under "signals"`, diag.Unknown("signal", signal, l.Sent))
		}
	}
	for i, step := range settings.Do {
		l.addChanges(&e, at.In("do").Index(i), step)
		l.addSounds(&e, at.In("do").Index(i), step)
	}
	return e
}

func (l *layer) addChanges(e *Event, at diag.Scope, step Step) {
	for _, i := range l.toClose(at.In("close"), step.Close) {
		e.changes = append(e.changes, change{subject{name: l.Places.Places[i].Name}, true, step.Known != nil && !*step.Known})
	}
	opened := l.Places.FindAll(at.In("open"), step.Open)
	for _, i := range opened {
		e.changes = append(e.changes, change{subject: subject{name: l.Places.Places[i].Name}})
	}
	if len(opened) > 0 && !slices.ContainsFunc(opened, func(i int32) bool { return slices.Contains(l.closable, i) }) {
		at.In("open").Warnf(`nothing closes %q, so it is open already; to start with it shut, close it in an event at "0s"`, step.Open[0])
	}
	for _, name := range slices.Concat(step.Start, step.Stop) {
		e.changes = append(e.changes, change{subject: subject{name, true}, on: len(step.Start) > 0})
	}
}

func (l *layer) addSounds(e *Event, at diag.Scope, step Step) {
	places := l.Places.FindAll(at.In("in"), step.In)
	hears := func(kind int, at geom.Vec3) bool {
		inPlace := func(i int32) bool { return l.Places.Places[i].Contains(at) }
		return (step.Who == nil || slices.ContainsFunc(step.Who, l.Catalog.Kinds[kind].Is)) && (step.In == nil || slices.ContainsFunc(places, inPlace))
	}
	if step.Tell != nil {
		e.Tells = append(e.Tells, Tell{step.Tell.Lay(at.In("tell"), e.Name, l.Places, l.hazards), hears, step.For.Seconds()})
	}
	if step.Signal == "" {
		return
	}
	if !l.Heeds(step.Signal) && !slices.Contains(l.awaited, step.Signal) {
		at.In("signal").Warnf(`nobody listens for the signal %q; add a transition with "when": "signal('%s')"`, step.Signal, step.Signal)
	}
	e.Signals = append(e.Signals, Signal{step.Signal, hears})
}
