package crowd

import (
	"slices"
	"weak"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Trail is the route between two points, found once for all who walk it and have one [View].
type Trail struct {
	crowd    *Crowd
	from, to navmesh.Point
	self     weak.Pointer[Trail]
	open     []navmesh.Point // with nothing closed; empty if there is no way
	length   float32
}

// offTrail is how far from a trail, in metres, a body still makes its way back to it.
const offTrail = 6

// NewTrails finds the route between each pair of points, on all cores.
func (c *Crowd) NewTrails(ends ...[2]navmesh.Point) []*Trail {
	c.tidy()
	made := make([]*Trail, len(ends))
	c.pool.For(len(ends), 1, func(worker, i, _ int) {
		t := &Trail{crowd: c, from: ends[i][0], to: ends[i][1]}
		t.open, t.length = c.router.workers[worker].share(c.open.mesh, t.from, t.to)
		made[i], t.self = t, weak.Make(t)
	})
	return made
}

// Route returns the trail's corners in a view, both ends among them, and its length in metres. There are none
// if there is no way. The slice belongs to the trail. It must be called alone.
func (t *Trail) Route(v *View) (corners []navmesh.Point, metres float32) {
	return t.in(t.crowd.from(v, t.from), &t.crowd.router.workers[0])
}

func (t *Trail) in(v *View, with *routeWorker) ([]navmesh.Point, float32) {
	if v.mesh == v.mesh.Open() || len(t.open) == 0 {
		return t.open, t.length
	}
	s := searchFor(v, t.self)
	s.once.Do(func() {
		s.route, s.length = t.open, t.length
		for i, corner := range t.open[1:] {
			if !v.mesh.Sees(t.open[i], corner) {
				s.route, s.length = with.share(v.mesh, t.from, t.to)
				break
			}
		}
	})
	return s.route, s.length
}

// share finds a route to keep. It is not counted against the step's budget, which must not depend on what is kept.
func (r *routeWorker) share(m *navmesh.Mesh, from, to navmesh.Point) (corners []navmesh.Point, length float32) {
	r.Use(m)
	before := r.Work()
	r.corners, length, _ = r.Route(from, to, r.corners)
	r.shared += r.Work() - before
	return slices.Clone(r.corners), length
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
