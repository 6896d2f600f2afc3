package sim

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/geom"
)

// timeline is how far the world's events have come.
type timeline struct {
	last, now event.Now // the starts of the tick before, and of this one
	stale     bool      // what stands must be worked out again

	fired   []*event.Event // in this tick
	signals []event.Signal // likewise
	sent    []string       // by minds, in the last

	closures
}

// startClock sets the time of day to the world's start.
func (s *Sim) startClock() {
	const instant = 0.001 // seconds
	s.clock = s.world.Clock.Start.Seconds()
	t := &s.timeline
	t.now.Turned, t.last.Turned, t.stale = s.world.Skipped, s.world.Skipped-instant, true
}

// fireEvents lets those happen that are due by the start of this tick, but for what people hear of them.
func (s *Sim) fireEvents() {
	t := &s.timeline
	t.sent = s.minds.TakeSignals(t.sent[:0])
	for _, signal := range t.sent {
		s.events.Hear(signal, t.now)
	}
	var changed bool
	t.fired, changed = s.events.Advance(t.last, t.now, t.fired[:0])
	for _, e := range t.fired {
		s.out.Fired, t.signals = append(s.out.Fired, e.Name), append(t.signals, e.Signals...)
		for _, signal := range e.Signals {
			s.events.Hear(signal.Name, t.now)
		}
	}
	if changed || t.stale {
		s.enact()
	}
	s.showHazards()
	t.last = t.now
	t.now = event.Now{Elapsed: float64(s.tick) * TickSeconds, Turned: t.now.Turned + TickSeconds*s.world.Clock.Rate}
}

// sendSignals has people hear and look about. It comes after they have entered, so that those who are
// placed hear a signal at the very start.
func (s *Sim) sendSignals() {
	t := &s.timeline
	for _, signal := range t.signals {
		s.minds.Broadcast(signal.Name, signal.Hears)
	}
	t.signals = t.signals[:0]
	for i := range s.events.Events {
		e := &s.events.Events[i]
		for k := range e.Tells {
			if tell := &e.Tells[k]; slices.Contains(t.fired, e) || s.tick%behavior.TicksPerSecond == 0 && s.events.Repeats(e, tell, t.last) {
				s.minds.Tell(tell.Guidance, tell.Hears)
			}
		}
	}
	s.minds.Perceive()
}

func everybody(int, geom.Vec3) bool { return true }

// raise sends a signal from outside the world. Like fire and setDoor, it comes before the tick's events.
func (s *Sim) raise(signal string, byPlayer bool) error {
	if !s.world.Signals[signal].Players && byPlayer {
		return errors.New(diag.Unknown("signal that players may send", signal, s.playerSignals()))
	}
	if sent := s.program.Sent(); !slices.Contains(sent, signal) {
		return errors.New(diag.Unknown("signal", signal, sent))
	}
	t := &s.timeline
	if !slices.ContainsFunc(t.signals, func(other event.Signal) bool { return other.Name == signal }) {
		t.signals = append(t.signals, event.Signal{Name: signal, Hears: everybody})
		s.events.Hear(signal, t.now)
	}
	return nil
}

// playerSignals returns those that players may send, in order.
func (s *setup) playerSignals() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.world.Signals)), func(name string) bool { return !s.world.Signals[name].Players })
}

// fire makes one of the world's events happen.
func (s *Sim) fire(name string) error {
	e := s.events.Find(name)
	if e == nil {
		return errors.New(diag.Unknown("event", name, slices.Sorted(maps.Keys(s.world.Events))))
	}
	s.events.SetOff(e, s.timeline.now)
	return nil
}

// setDoor closes or opens the places of a name, tag or kind, until an event next does.
func (s *Sim) setDoor(name string, closed, known bool) error {
	if !s.places.Knows(name) {
		return errors.New(diag.Unknown("place", name, s.places.Names()))
	}
	for _, i := range s.places.Find(name) {
		if place := s.places.Places[i].Name; !slices.Contains(s.events.Closable, place) {
			return errors.New(`the level was not baked for closing "` + place + `"; close it in some event, which may be one with "host": true`)
		}
	}
	for _, i := range s.places.Find(name) {
		s.events.SetClosed(s.places.Places[i].Name, closed, !known, s.timeline.now)
	}
	s.timeline.stale = true
	return nil
}
