package navmesh

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Ray goes straight over the mesh towards a position, and returns where it got to: there, or the first wall.
func (m *Mesh) Ray(from Point, to geom.Vec2) (end Point, reached bool) {
	poly, t := m.trace(from.Poly, from.Pos.Flat(), to, nil)
	switch t {
	case 1:
		return m.point(poly, to), true
	case 0:
		return from, false
	}
	return m.within(poly, from.Pos.Flat().Lerp(to, t)), false
}

// Sees reports whether one can walk straight from a to b.
func (m *Mesh) Sees(a, b Point) bool {
	if a.Poly == b.Poly {
		return true
	}
	poly, t := m.trace(a.Poly, a.Pos.Flat(), b.Pos.Flat(), nil)
	return t == 1 && m.sameFloor(poly, b)
}

// sameFloor reports whether the polygon, which holds p in plan, is p's own or meets it there.
func (m *Mesh) sameFloor(poly int32, p Point) bool {
	return poly == p.Poly || m.polys[poly].component == m.Component(p) &&
		geom.Abs(m.Height(poly, p.Pos.Flat())-p.Pos.Y) < 0.1
}

// trace follows a line from within a polygon. It returns the last polygon and the fraction of the
// line that is clear, which is exactly one if all is. If cost is not nil it gets the cost of a metre,
// averaged over the whole line.
//
// The way out of a polygon is chosen by which side of the line its corners lie on. Polygons that
// share a corner agree on that whatever the rounding, so the trace cannot slip between them.
func (m *Mesh) trace(poly int32, from, to geom.Vec2, cost *float32) (last int32, t float32) {
	d := to.Sub(from)
	if d == (geom.Vec2{}) {
		return poly, 1
	}
	exit := m.exit(poly, from, d)
	if exit == wall {
		if poly, exit = m.beside(poly, from, d); exit == wall {
			if m.contains(poly, to) {
				return poly, 1
			}
			return poly, 0
		}
	}
	for range m.polys {
		p := &m.polys[poly]
		a := m.corners[exit]
		edge := m.corners[p.next(exit)].Sub(a)
		before, after := edge.Cross(from.Sub(a)), edge.Cross(to.Sub(a))
		entered := t
		if t = 1; after < 0 {
			t = min(max(entered, max(before, 0)/(max(before, 0)-after)), 0.999999)
		}
		if cost != nil {
			*cost += (t - entered) * p.cost
		}
		if t == 1 || m.across[exit] == wall {
			break
		}
		next := m.across[exit]
		if exit = m.exit(next, from, d); exit == wall {
			break
		}
		poly = next
	}
	return poly, t
}

// exit returns the edge by which the line through p along d leaves the polygon, or wall if it misses it.
func (m *Mesh) exit(poly int32, p, d geom.Vec2) int32 {
	it := &m.polys[poly]
	corners := m.corners[it.first:it.end]
	edge := len(corners) - 1
	was := d.Cross(corners[edge].Sub(p)) > 0
	for i, c := range corners {
		is := d.Cross(c.Sub(p)) > 0
		if is && !was {
			return it.first + int32(edge)
		}
		edge, was = i, is
	}
	return wall
}

// beside handles a line that starts on the polygon's outline and only grazes it,
// by finding the neighbour that it does run through.
func (m *Mesh) beside(poly int32, p, d geom.Vec2) (through, exit int32) {
	var room [mostAround]int32
	for _, other := range m.around(poly, p, skin/2, room[:0]) {
		if exit := m.exit(other, p, d); exit != wall {
			return other, exit
		}
	}
	return poly, wall
}

// mostAround bounds the polygons that a local query looks at.
const mostAround = 48

// around lists the polygon and those that are joined to it by edges within radius of p,
// nearest by steps first, up to the capacity of found.
func (m *Mesh) around(poly int32, p geom.Vec2, radius float32, found []int32) []int32 {
	found = append(found, poly)
	for i := 0; i < len(found); i++ {
		it := &m.polys[found[i]]
		for e := it.first; e < it.end && len(found) < cap(found); e++ {
			next := m.across[e]
			if next != wall && p.OnSegment(m.corners[e], m.corners[it.next(e)]).Sub(p).Len2() <= radius*radius &&
				!slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}

// MoveAlong goes over the mesh towards a position, sliding along any wall in the way.
func (m *Mesh) MoveAlong(from Point, to geom.Vec2) Point {
	if m.contains(from.Poly, to) {
		return m.point(from.Poly, to)
	}
	hit, reached := m.Ray(from, to)
	if reached {
		return hit
	}
	var room [mostAround]int32
	start := hit.Pos.Flat()
	best, bestPoly, least := start, hit.Poly, start.Sub(to).Len2()
	// Whatever is nearer to the target than the hit, and no further from the hit, lies in this circle.
	for _, poly := range m.around(hit.Poly, start.Lerp(to, 0.5), start.Dist(to)/2+skin, room[:0]) {
		if q := m.closest(poly, to); q.Sub(to).Len2() < least {
			best, bestPoly, least = q, poly, q.Sub(to).Len2()
		}
	}
	if best == start {
		return hit
	}
	return m.within(bestPoly, best)
}

// Wall is a piece of the mesh's rim. The floor is on the side where Cross is positive.
type Wall struct {
	From, To geom.Vec2
	Ends     [2]int32 // the same, as [Mesh.Wall] takes them
}

// Wall returns the wall with those ends, in the mesh or any overlay of it.
func (m *Mesh) Wall(ends [2]int32) Wall { return Wall{m.corners[ends[0]], m.corners[ends[1]], ends} }

// otherFloor is the difference in height, in metres, beyond which a wall is not in one's way.
const otherFloor = 1.4

// Walls fills into, up to its capacity, with the nearest walls of p's floor that are within radius.
// Every wall within the distance that it returns is among them.
func (m *Mesh) Walls(p Point, radius float32, into []Wall) (walls []Wall, covered float32) {
	var room [mostAround]int32
	at := p.Pos.Flat()
	distance := func(w Wall) float32 { return at.OnSegment(w.From, w.To).Sub(at).Len2() }
	walls, limit := into[:0], radius*radius
	for _, poly := range m.around(p.Poly, at, radius, room[:0]) {
		it := &m.polys[poly]
		for e := it.first; e < it.end; e++ {
			if m.across[e] != wall {
				continue
			}
			w := m.Wall([2]int32{e, it.next(e)})
			d := distance(w)
			if d >= limit {
				continue
			}
			// Stairs lead, within the radius, to walls that stand right over or under p.
			if rise := geom.Abs(m.Height(poly, at.OnSegment(w.From, w.To)) - p.Pos.Y); rise > otherFloor {
				if d > 0.5 {
					limit = d // it may be up a slope
				}
				continue
			}
			if len(walls) < cap(walls) {
				walls = append(walls, w)
				continue
			}
			for i := range walls {
				if other := distance(walls[i]); other > d {
					walls[i], w, d = w, walls[i], other
				}
			}
			limit = min(limit, d)
		}
	}
	return walls, geom.Sqrt(limit)
}
