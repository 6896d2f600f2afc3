package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/priority"
)

// Spread is how far the floor round a zone lies from it: in metres round the walls, whatever the ground costs.
// It measures from one point for each polygon, so it is as fine as they are; see [Zone.Cell].
type Spread struct {
	mesh    *Mesh
	index   []int32 // by polygon: into patches, from one up
	patches []patch
}

// patch is a polygon that the spread has reached.
type patch struct {
	poly   int32
	source bool    // it lies in the zone
	from   Point   // the last bend of the way to it
	before float32 // metres up to that
}

func (p *patch) metres(to geom.Vec2) float32 {
	if p.source {
		return 0
	}
	return p.before + p.from.Pos.Flat().Dist(to)
}

// Spread measures outwards from a zone's outline, as far as its reach.
// From a zone that holds no floor, such as a solid building, it starts on the floor beside it.
func (m *Mesh) Spread(z *Zone) *Spread {
	s := &Spread{mesh: m, index: make([]int32, len(m.polys))}
	var open priority.Queue[reached]
	reach := func(p patch) {
		metres := p.metres(m.centre(p.poly))
		if s.index[p.poly] == 0 {
			s.patches = append(s.patches, p)
			s.index[p.poly] = int32(len(s.patches))
		} else if old := &s.patches[s.index[p.poly]-1]; metres < old.metres(m.centre(p.poly))-0.01 {
			*old = p
		} else {
			return
		}
		open.Add(reached{p.poly, metres})
	}
	for _, p := range m.sources(z) {
		reach(p)
	}
	for len(open) > 0 {
		p := s.patches[s.index[open.Take().poly]-1]
		for e := m.polys[p.poly].first; e < m.polys[p.poly].end; e++ {
			if m.across[e] == wall {
				continue
			}
			if next := s.beyond(&p, e, z); s.least(&next) < z.Reach {
				reach(next)
			}
		}
	}
	return s
}

func (m *Mesh) sources(z *Zone) []patch {
	const beside = 0.5 // metres
	var inside, near []patch
	box := z.bounds(m.inset + beside)
	for poly := range int32(len(m.polys)) {
		b := &m.polys[poly].box
		if b.Max.X < box.Min.X || b.Min.X > box.Max.X || b.Max.Z < box.Min.Z || b.Min.Z > box.Max.Z || b.Max.Y < z.Low || b.Min.Y > z.High {
			continue
		}
		if z.holds(m.point(poly, m.centre(poly)).Pos) {
			inside = append(inside, patch{poly: poly, source: true})
		} else if i := slices.IndexFunc(m.outline(poly), func(c geom.Vec2) bool { return z.nearest(c).Dist(c) <= m.inset+beside }); i >= 0 {
			near = append(near, patch{poly: poly, from: m.within(poly, m.outline(poly)[i])})
		}
	}
	if inside == nil {
		return near
	}
	return inside
}

// beyond returns the patch across an edge of another.
func (s *Spread) beyond(p *patch, e int32, z *Zone) patch {
	m, next := s.mesh, s.mesh.across[e]
	centre, a, b := m.centre(next), m.corners[e], m.corners[m.polys[p.poly].next(e)]
	if p.before == 0 { // the way has yet to bend, so it may start at a nearer part of the outline
		if rim, ok := m.Ray(m.point(next, centre), z.nearest(centre)); ok && rim.Pos.Y >= z.Low && rim.Pos.Y <= z.High {
			return patch{poly: next, from: rim}
		}
	}
	if !p.source && m.Sees(m.point(next, centre), p.from) {
		return patch{poly: next, from: p.from, before: p.before}
	}
	bend := slices.MinFunc([]geom.Vec2{centre.OnSegment(a, b), a, b}, func(u, v geom.Vec2) int {
		return cmp.Compare(p.metres(u)+u.Dist(centre), p.metres(v)+v.Dist(centre))
	})
	return patch{poly: next, from: m.within(next, bend), before: p.metres(bend)}
}

// least returns the metres to the nearest part of a patch.
func (s *Spread) least(p *patch) float32 {
	if p.source || p.from.Poly == p.poly {
		return p.before
	}
	return p.metres(s.mesh.closest(p.poly, p.from.Pos.Flat()))
}

// Metres returns how far p is from the zone. Well beyond its reach that is infinite.
func (s *Spread) Metres(p Point) float32 {
	if i := s.index[p.Poly]; i != 0 {
		return s.patches[i-1].metres(p.Pos.Flat())
	}
	return float32(math.Inf(1))
}

// Polys returns the polygons of which any part is within the reach, in order.
func (s *Spread) Polys() (polys []int32) {
	for _, p := range s.patches {
		polys = append(polys, p.poly)
	}
	slices.Sort(polys)
	return polys
}

// Lattice returns the points of the polygons that are the centres of a grid's squares.
func (m *Mesh) Lattice(polys []int32, spacing float32) (points []Point) {
	seen := map[geom.Vec3]bool{}
	for _, poly := range polys {
		box := &m.polys[poly].box
		for z := geom.Floor(box.Min.Z / spacing); z <= geom.Floor(box.Max.Z/spacing); z++ {
			for x := geom.Floor(box.Min.X / spacing); x <= geom.Floor(box.Max.X/spacing); x++ {
				at := geom.Vec2{X: float32(x) + 0.5, Z: float32(z) + 0.5}.Scale(spacing)
				if p := m.point(poly, at); m.contains(poly, at) && !seen[p.Pos] {
					points, seen[p.Pos] = append(points, p), true
				}
			}
		}
	}
	return points
}

// Centre returns the middle of a polygon.
func (m *Mesh) Centre(poly int32) Point { return m.point(poly, m.centre(poly)) }

// bounds returns the box round the zone's outline, widened in plan.
func (z *Zone) bounds(margin float32) geom.Box {
	box, out := geom.EmptyBox(), geom.Vec2{X: margin, Z: margin}
	for _, ring := range z.Rings {
		for _, c := range ring {
			box = box.With(c.Sub(out).At(0)).With(c.Add(out).At(0))
		}
	}
	return box
}

// nearest returns the point of the zone's outline that is nearest to p.
func (z *Zone) nearest(p geom.Vec2) (nearest geom.Vec2) {
	least := float32(math.MaxFloat32)
	for _, ring := range z.Rings {
		for i, a := range ring {
			if q := p.OnSegment(a, ring[(i+1)%len(ring)]); q.Dist(p) < least {
				nearest, least = q, q.Dist(p)
			}
		}
	}
	return nearest
}

// cutGrid splits the floor within a zone's reach into its cells.
func (c *cutter) cutGrid(z *Zone) {
	if z.Cell == 0 || len(z.Rings) == 0 {
		return
	}
	box, floors := z.bounds(z.Reach+z.Cell), Zone{Low: z.Low - z.Reach, High: z.High + z.Reach}
	for i := geom.Floor(box.Min.X/z.Cell) + 1; i <= geom.Floor(box.Max.X/z.Cell); i++ {
		x := float32(i) * z.Cell
		c.cutAlong(geom.Vec2{X: x, Z: box.Min.Z}, geom.Vec2{X: x, Z: box.Max.Z}, &floors)
	}
	for i := geom.Floor(box.Min.Z/z.Cell) + 1; i <= geom.Floor(box.Max.Z/z.Cell); i++ {
		y := float32(i) * z.Cell
		c.cutAlong(geom.Vec2{X: box.Min.X, Z: y}, geom.Vec2{X: box.Max.X, Z: y}, &floors)
	}
}

// widenZones gives each zone that has a reach the polygons within it.
func (m *Mesh) widenZones(zones []Zone) {
	for i := range zones {
		if zones[i].Reach > 0 {
			m.zones[i] = m.Spread(&zones[i]).Polys()
		}
	}
}

type reached struct {
	poly   int32
	metres float32
}

func (a reached) Before(b reached) bool { return a.metres < b.metres }
