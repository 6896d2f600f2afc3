package navmesh

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// Reach is how far from a position a search may look, in metres.
type Reach struct{ Across, Vertical float32 }

const (
	anyComponent = -1
	far          = math.MaxFloat32
)

// Nearest returns the point of the mesh that is nearest to p, if any is within reach.
// A difference in height of up to one step hardly counts.
func (m *Mesh) Nearest(p geom.Vec3, reach Reach) (Point, bool) {
	return m.NearestIn(anyComponent, p, reach)
}

// NearestIn is [Mesh.Nearest] among the points of one component.
func (m *Mesh) NearestIn(component int32, p geom.Vec3, reach Reach) (Point, bool) {
	best, least := Point{Poly: wall}, float32(far)
	m.overlapping(p, reach, func(poly int32) {
		if component != anyComponent && m.polys[poly].component != component {
			return
		}
		q := m.point(poly, m.closest(poly, p.Flat()))
		across, rise := q.Pos.Flat().Sub(p.Flat()).Len2(), geom.Abs(q.Pos.Y-p.Y)
		if across > reach.Across*reach.Across || rise > reach.Vertical {
			return
		}
		beyond := max(0, rise-m.climb)
		if d := across + beyond*beyond + 1e-4*rise*rise; d < least {
			best, least = q, d
		}
	})
	if best.Poly == wall {
		return Point{}, false
	}
	if best.Pos.Flat() != p.Flat() {
		best = m.within(best.Poly, best.Pos.Flat())
	}
	return best, true
}

// closest returns the point of the polygon that is nearest to p.
func (m *Mesh) closest(poly int32, p geom.Vec2) geom.Vec2 {
	corners := m.outline(poly)
	best, least := p, float32(far)
	a := corners[len(corners)-1]
	for _, b := range corners {
		if b.Sub(a).Cross(p.Sub(a)) < 0 {
			if q := p.OnSegment(a, b); q.Sub(p).Len2() < least {
				best, least = q, q.Sub(p).Len2()
			}
		}
		a = b
	}
	return best
}

// RandomNear returns a point that can be reached from the given one and lies within radius of it,
// as the crow flies. Floors are chosen in proportion to their area, unless little of the circle is walkable.
func (m *Mesh) RandomNear(from Point, radius float32, r *rng.Stream) (Point, bool) {
	const tries = 24
	component := m.Component(from)
	inCircle := func() geom.Vec2 {
		return from.Pos.Flat().Add(geom.Facing(r.Between(0, 2*math.Pi)).Scale(radius * geom.Sqrt(r.Float32())))
	}
	for range tries {
		p, floors, chosen := inCircle(), 0, int32(wall)
		m.overlapping(p.At(from.Pos.Y), Reach{0, radius}, func(poly int32) {
			if m.polys[poly].component == component && m.contains(poly, p) {
				if floors++; r.IntN(floors) == 0 {
					chosen = poly
				}
			}
		})
		if chosen != wall {
			return m.point(chosen, p), true
		}
	}
	best := from
	for range tries {
		if end, _ := m.Ray(from, inCircle()); end.Pos.Dist(from.Pos) > best.Pos.Dist(from.Pos) {
			best = end
		}
	}
	best = m.MoveAlong(from, from.Pos.Flat().Lerp(best.Pos.Flat(), r.Between(0.3, 0.9)))
	return best, best != from
}
