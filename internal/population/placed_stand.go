package population

import (
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/packing"
)

// standPlaced finds room for all the placed populations together, since they may share a place.
func (p *Plan) standPlaced(w *World) {
	var sources []*placedSource
	var groups []packing.Group
	for _, population := range p.populations {
		s, ok := population.source.(*placedSource)
		if ok && !slices.ContainsFunc(s.people, func(a Arrival) bool { return a.At.Poly < 0 }) {
			sources, groups = append(sources, s), append(groups, s.group(w))
		}
	}
	if refusal := packing.Stand(w.Mesh, w.Start, groups); refusal != nil {
		sources[refusal.Group].refuse(refusal)
		return
	}
	for i, s := range sources {
		for ordinal, body := range groups[i].Bodies {
			s.people[ordinal].At = body.At
		}
		s.checkWaysOut(w)
	}
	standCompany(w, sources, groups)
	if w.AllFloor {
		warnOfEmptyFloor(w, sources, groups)
	}
}

// warnOfEmptyFloor keeps a forgotten door or stair from leaving a room out of a study unnoticed.
func warnOfEmptyFloor(w *World, sources []*placedSource, groups []packing.Group) {
	const least = 4 // m²: less is a shaft or a cupboard
	peopled := map[int32]bool{}
	for _, s := range sources {
		for _, a := range s.people {
			peopled[w.Mesh.Component(a.At)] = true
		}
	}
	for i, s := range sources {
		if s.At != nil || len(s.people) == 0 {
			continue
		}
		area, at := packing.CutOff(w.Mesh, w.Start, groups[i], func(part int32) bool { return peopled[part] })
		if p := at.World(w.Origin); area >= least {
			s.at.In("count").Warnf(`none of %q stand on about %.0f m² of %s, as at [%.1f, %.1f, %.1f], since no way leads there from the start; `+
				`add the missing door or stairs, keep that floor out of "in", or people it from a place of its own with "isolated": true`,
				s.of.name, area, s.where(), p.X, p.Y, p.Z)
		}
	}
}

func (s *placedSource) where() string {
	if s.In == nil {
		return "the level"
	}
	return `"` + strings.Join(s.In, `" and "`) + `"`
}

func (s *placedSource) refuse(r *packing.Refusal) {
	if s.At != nil {
		s.at.In("at").Index(r.Fitted).Errorf("in the population %q, somebody already stands at this point; move it, or remove it", s.of.name)
		return
	}
	beside := ""
	if r.Shared {
		beside = " beside the others who are placed there"
	}
	s.at.In("count").Errorf(`the %d people of %q do not fit in %s, which holds at most %d%s; lower "count", or give them more room`,
		len(s.people), s.of.name, s.where(), r.Fitted, beside)
}

// checkWaysOut reports the first person who is cut off from the exit that is assigned to them.
func (s *placedSource) checkWaysOut(w *World) {
	type way struct {
		exit      string
		component int32
	}
	checked := map[way]bool{}
	for i, a := range s.people {
		key := way{a.Exit, w.Mesh.Component(a.At)}
		exits := w.Places.Find(a.Exit)
		if len(exits) == 0 || checked[key] {
			continue
		}
		checked[key] = true
		leadsOut := func(exit int32) bool {
			return slices.ContainsFunc(w.Places.Places[exit].Goals, func(goal navmesh.Point) bool { return w.Mesh.Reachable(a.At, goal) })
		}
		if slices.ContainsFunc(exits, leadsOut) {
			continue
		}
		at, p := s.at.In("exit"), a.At.Pos.World(w.Origin)
		if s.At != nil && s.At[i].Exit != "" {
			at = s.at.In("at").Index(i).In("exit")
		}
		at.Errorf("those of %q who stand at [%.1f, %.1f, %.1f] cannot reach their exit %q; open a way to it, or assign another",
			s.of.name, p.X, p.Y, p.Z, a.Exit)
		return
	}
}

// Posts returns the listed points of those who are still to be placed.
func (p *Plan) Posts() (points []navmesh.Point) {
	for _, population := range p.populations {
		if s, ok := population.source.(*placedSource); ok && s.At != nil {
			for _, a := range s.people {
				points = append(points, a.At)
			}
		}
	}
	return points
}

// standAt finds the floor at a listed point, which may be right against a wall.
func standAt(at diag.Scope, p config.Point, w *World) navmesh.Point {
	point, ok := w.Mesh.Nearest(geom.Local(p.Vec(), w.Origin), navmesh.Reach{Across: w.Mesh.Inset() + 0.35, Vertical: 1.5})
	if !ok {
		at.Errorf("the point [%v, %v, %v] has no floor under it; it is [x, y, z] with y as its height, and z = -north", p[0], p[1], p[2])
		return navmesh.Point{Poly: -1}
	}
	return point
}

// group returns what the packing needs to know of the people.
func (s *placedSource) group(w *World) packing.Group {
	g := groundOf(s.places, w)
	for ordinal, a := range s.people {
		g.Bodies = append(g.Bodies, packing.Body{At: a.At, Radius: float32(w.Catalog.Kinds[a.Kind].Radius), Luck: s.stream(ordinal, person.ForPlace)})
	}
	g.Fixed = s.At != nil
	return g
}

// groundOf returns an empty group that stands in the places or, given none, anywhere but in an exit.
func groundOf(places []int32, w *World) (g packing.Group) {
	for _, i := range places {
		g.In = append(g.In, &w.Places.Places[i])
	}
	if places == nil {
		for _, i := range w.Places.Find(place.Exit) {
			g.Except = append(g.Except, &w.Places.Places[i])
		}
	}
	return g
}
