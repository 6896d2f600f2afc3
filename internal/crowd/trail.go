package crowd

import (
	"slices"
	"weak"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Trail is the route between two points, found once for all who walk it and have one [View].
type Trail struct {
	self weak.Pointer[Trail]
	open []navmesh.Point // with nothing closed
}

// offTrail is how far from a trail, in metres, a body still makes its way back to it.
const offTrail = 6

// TrailOf makes a trail of a route that was found with nothing closed, and keeps the corners. Any crowd on that mesh may walk it.
func TrailOf(corners []navmesh.Point) *Trail {
	t := &Trail{open: corners}
	t.self = weak.Make(t)
	return t
}

// NewSearcher returns a searcher whose routes round corners as a crowd's do.
func NewSearcher(m *navmesh.Mesh) *navmesh.Searcher {
	s := navmesh.NewSearcher(m)
	s.Berth = berth
	return s
}

// in returns the trail's corners in a view, or none if there is no way.
func (t *Trail) in(v *View, with *routeWorker) []navmesh.Point {
	if v.mesh == v.mesh.Open() {
		return t.open
	}
	s := searchFor(v, t.self)
	s.once.Do(func() {
		s.route = t.open
		for i, corner := range t.open[1:] {
			if !v.mesh.Sees(t.open[i], corner) {
				s.route = with.share(v.mesh, t.open[0], t.open[len(t.open)-1])
				break
			}
		}
	})
	return s.route
}

// share finds a route to keep. It is not counted against the step's budget, which must not depend on what is kept.
func (r *routeWorker) share(m *navmesh.Mesh, from, to navmesh.Point) []navmesh.Point {
	r.Use(m)
	before := r.Work()
	r.corners, _, _ = r.Route(from, to, r.corners)
	r.shared += r.Work() - before
	return slices.Clone(r.corners)
}

// join lays a route to the body's goal by way of what is left of a trail, and reports whether it is near enough to.
func (r *routeWorker) join(trail []navmesh.Point, m *navmesh.Mesh, w *walker) bool {
	next, nearest, at := 0, float32(offTrail), w.at.Pos.Flat()
	for i := 1; i < len(trail); i++ {
		a, b := trail[i-1].Pos, trail[i].Pos
		rise := max(0, w.at.Pos.Y-max(a.Y, b.Y), min(a.Y, b.Y)-w.at.Pos.Y)
		if off := at.Dist(at.OnSegment(a.Flat(), b.Flat())); off <= nearest && rise < 2*sameLevel {
			next, nearest = i, off
		}
	}
	if next == 0 || next == len(trail)-1 || !m.Reachable(w.at, w.goal) {
		return false
	}
	if r.corners = append(r.corners[:0], w.at, trail[next]); !m.Sees(w.at, trail[next]) {
		var length float32
		r.Use(m)
		r.corners, length, _ = r.Route(w.at, trail[next], r.corners)
		if len(r.corners) == 0 || length > geom.Vec2.Dist(at, trail[next].Pos.Flat())+3*offTrail {
			return false // it is on the other side of a fence
		}
	}
	r.corners = append(append(r.corners, trail[next+1:len(trail)-1]...), w.goal)
	return true
}
