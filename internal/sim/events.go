package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// timeline is how far the world's events have come.
type timeline struct {
	last, now event.Now      // the starts of the tick before, and of this one
	stale     bool           // what is closed must be worked out again
	signals   []event.Signal // of this tick
	closed    []int32        // places
	shown     *Closures      // the same
}

// startClock sets the time of day to the world's start.
func (s *Sim) startClock() {
	const instant = 0.001 // seconds
	s.clock = s.world.Clock.Start.Seconds()
	t := &s.timeline
	t.now.Turned, t.last.Turned, t.stale = s.world.Skipped, s.world.Skipped-instant, true
}

// fireEvents lets those happen that are due by the start of this tick, but for their signals.
func (s *Sim) fireEvents() {
	t := &s.timeline
	for i := range s.events.Events {
		if e := &s.events.Events[i]; s.events.Due(e, t.last, t.now) {
			s.out.Fired, t.signals, t.stale = append(s.out.Fired, e.Name), append(t.signals, e.Signals...), true
		}
	}
	if t.stale {
		s.close(s.events.Closed(t.now))
	}
	t.last, t.stale = t.now, false
	t.now = event.Now{Elapsed: float64(s.tick) * TickSeconds, Turned: t.now.Turned + TickSeconds*s.world.Clock.Rate}
}

// sendSignals comes after people have entered, so that those who are placed hear one at the very start.
func (s *Sim) sendSignals() {
	for _, signal := range s.timeline.signals {
		s.minds.Broadcast(signal.Name, signal.Hears)
	}
	s.timeline.signals = s.timeline.signals[:0]
}

// close makes those places the closed ones, for people and players alike.
func (s *Sim) close(places []int32) {
	t := &s.timeline
	if slices.Equal(places, t.closed) {
		return
	}
	var zones []int
	var shown Closures
	for _, i := range places {
		name := s.places.Places[i].Name
		zone, _ := slices.BinarySearch(s.zones, name)
		zones, shown = append(zones, zone), append(shown, Closure{Name: name, Zone: zone})
	}
	overlay := s.level.Mesh.Closing(zones)
	for i := range shown {
		shown[i].Barriers = barriers(overlay, shown[i].Zone)
	}
	if t.closed, t.shown = places, &shown; shown == nil {
		t.shown = nil
	}
	s.crowd.SetClosed(overlay)
	s.minds.SetClosed(places)
	s.pops.SetClosed(places, overlay)
}

func barriers(overlay *navmesh.Mesh, zone int) (ends []geom.Vec3) {
	for _, i := range overlay.ZonePolys(zone) {
		poly := overlay.Open().Poly(i)
		for e, next := range poly.Neighbours {
			if next >= 0 && !overlay.Closed(navmesh.Point{Poly: next}) {
				a, b := poly.Corners[e], poly.Corners[(e+1)%len(poly.Corners)]
				ends = append(ends, a.At(overlay.Height(i, a)), b.At(overlay.Height(i, b)))
			}
		}
	}
	return ends
}
