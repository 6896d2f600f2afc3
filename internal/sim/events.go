package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/event"
)

// timeline is how far the world's events have come.
type timeline struct {
	last, now event.Now // the starts of the tick before, and of this one
	stale     bool      // what is closed must be worked out again
	closed    []int32   // places
	zones     []int     // the same, as the navmesh numbers them; replaced, never changed
}

// startClock sets the time of day to the world's start.
func (s *Sim) startClock() {
	const instant = 0.001 // seconds
	s.clock = s.world.Clock.Start.Seconds()
	t := &s.timeline
	t.now.Turned, t.last.Turned, t.stale = s.world.Skipped, s.world.Skipped-instant, true
}

// fireEvents lets those happen that are due by the start of this tick.
func (s *Sim) fireEvents() {
	t := &s.timeline
	for i := range s.events.Events {
		if e := &s.events.Events[i]; s.events.Due(e, t.last, t.now) {
			s.out.Fired, t.stale = append(s.out.Fired, e.Name), true
			for _, signal := range e.Signals {
				s.minds.Broadcast(signal.Name, signal.Hears)
			}
		}
	}
	if t.stale {
		s.close(s.events.Closed(t.now))
	}
	t.last, t.stale = t.now, false
	t.now = event.Now{Elapsed: float64(s.tick) * TickSeconds, Turned: t.now.Turned + TickSeconds*s.world.Clock.Rate}
}

// close makes those places the closed ones, for people and players alike.
func (s *Sim) close(places []int32) {
	t := &s.timeline
	var zones []int
	for _, i := range places {
		zone, _ := slices.BinarySearch(s.zones, s.places.Places[i].Name)
		zones = append(zones, zone)
	}
	if slices.Equal(places, t.closed) && slices.Equal(zones, t.zones) {
		return
	}
	t.closed, t.zones = places, zones
	s.crowd.SetClosed(s.level.Mesh.Closing(zones))
	s.minds.SetClosed(places)
	s.pops.SetClosed(places)
}
