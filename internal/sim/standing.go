package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Hazard is a fire or the like, as far as it has spread.
type Hazard struct {
	Name string
	Look string // fire, smoke, gas, water, or the world's own word

	// Spots are the centres of the squares of floor that it covers, in the order in which it reached them.
	// They never change: until it stops or the world is reloaded, a later frame's only go further.
	Spots []geom.Vec3
	Size  float32 // the width of a square, metres
}

// closures is what stands closed.
type closures struct {
	closed []int32     // places
	view   *crowd.View // of somebody who knows of them all; nil if the crowd has yet to be told
	shown  *Closures
}

// layZones finds what the navmesh was cut along.
func (s *setup) layZones(at diag.Scope) behavior.Knowable {
	k := behavior.Knowable{Settings: s.world.Knowledge}
	names, zones := s.world.Zones(s.level.Scene)
	if len(zones) != s.level.Mesh.Zones() {
		at.In("events").Errorf("the level was baked for other closures and hazards than these; bake it again for this world")
		return k
	}
	s.zones, s.hazards = names, hazard.Lay(event.Hazards(s.world.Hazards), s.level.Mesh, zones)
	k.Zones, k.Hazards = s.zones, s.hazards
	return k
}

func (s *setup) layEvents(at diag.Scope, headless bool) {
	w := s.world
	s.events = event.Lay(at, w.Events, w.Hazards, event.World{
		Places: s.places, Catalog: s.catalog, Heeds: s.program.Heeds, Sent: s.program.Sent(), Headless: headless,
		Start: w.Clock.Start - config.Clock(w.Skipped), Rate: w.Clock.Rate,
	})
}

// handOnEvents comes before a reload, in which places and zones may get other numbers. Enact comes after it.
func (s *Sim) handOnEvents(next *setup) {
	next.events.Continue(s.events)
	s.pops.SetClosed(nil, s.level.Mesh)
	s.timeline.closed, s.timeline.view = nil, nil
}

// enact makes the world what its events have left, for people and players alike.
func (s *Sim) enact() {
	left := s.events.Standing(s.timeline.now)
	var standing behavior.Standing
	for _, c := range left.Closed {
		i, _ := s.places.Index(c.Place)
		if standing.Closed = append(standing.Closed, i); c.Hidden {
			standing.Hidden = append(standing.Hidden, i)
		}
	}
	for i := range s.hazards {
		if began, ok := left.Hazards[s.hazards[i].Name]; ok {
			standing.Hazards = append(standing.Hazards, behavior.Outbreak{Hazard: &s.hazards[i], Began: began})
		}
	}
	s.close(standing.Closed)
	s.minds.SetStanding(standing)
	s.timeline.stale = false
}

func (s *Sim) close(places []int32) {
	t := &s.timeline
	if t.view != nil && slices.Equal(places, t.closed) {
		return
	}
	var zones []int
	var shown Closures
	for _, i := range places {
		name := s.places.Places[i].Name
		zone, _ := slices.BinarySearch(s.zones, name)
		zones, shown = append(zones, zone), append(shown, Closure{Name: name, Zone: zone})
	}
	t.view = s.crowd.View(zones)
	overlay := t.view.Mesh()
	for i := range shown {
		shown[i].Barriers = barriers(overlay, shown[i].Zone)
	}
	if t.closed, t.shown = places, &shown; shown == nil {
		t.shown = nil
	}
	if overlay != s.crowd.Mesh() {
		s.crowd.SetClosed(overlay)
	}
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

func (s *Sim) showHazards() {
	s.out.Hazards = s.out.Hazards[:0]
	for _, o := range s.minds.Hazards() {
		spots := o.Spots(o.Hazard.Front(s.timeline.now.Elapsed - o.Began))
		s.out.Hazards = append(s.out.Hazards, Hazard{Name: o.Name, Look: o.Look, Spots: spots, Size: o.Size})
	}
}

// searches is what a reload has done ahead of its tick, kept so that the crowd finds it.
type searches struct {
	meshes []*navmesh.Mesh
	fields []*navmesh.Field
}

// searchAhead covers the level as it is, and with what is closed from the start, as obstacles are:
// both for those who know of it all, and for those who have yet to find any.
func (s *setup) searchAhead() (done searches) {
	var all, known []int
	for _, c := range s.events.Standing(event.Now{Turned: s.world.Skipped}).Closed {
		zone, _ := slices.BinarySearch(s.zones, c.Place)
		if all = append(all, zone); !c.Hidden {
			known = append(known, zone)
		}
	}
	for _, zones := range [][]int{nil, known, all} {
		m := s.level.Mesh.SharedClosing(zones)
		done.meshes, done.fields = append(done.meshes, m), append(done.fields, s.program.SearchAhead(m)...)
	}
	return done
}
