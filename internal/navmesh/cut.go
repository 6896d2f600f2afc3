package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// Zone is an area that may be closed: what its rings enclose, by the even-odd rule, between two heights.
type Zone struct {
	Rings     [][]geom.Vec2
	Low, High float32

	Reach float32 `json:",omitempty"` // it also covers the polygons within so many metres, round the walls
	Cell  float32 `json:",omitempty"` // if not zero, those are first cut to squares of this width
}

func (z *Zone) holds(p geom.Vec3) (inside bool) {
	for _, ring := range z.Rings {
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			if (a.Z > p.Z) != (b.Z > p.Z) && (b.Sub(a).Cross(p.Flat().Sub(a)) > 0) == (b.Z > a.Z) {
				inside = !inside
			}
		}
	}
	return inside && p.Y >= z.Low && p.Y <= z.High
}

// Cut returns the same surface with its polygons split along the zones' outlines, so that
// [Mesh.Closing] can close them by their indices. Points of m do not hold for it.
func (m *Mesh) Cut(zones []Zone) *Mesh {
	if len(zones) == 0 {
		return m
	}
	c := newCutter(m)
	for i := range zones {
		for _, ring := range zones[i].Rings {
			for k, a := range ring {
				c.cutAlong(a, ring[(k+1)%len(ring)], &zones[i])
			}
		}
		c.cutGrid(&zones[i])
	}
	cut := c.mesh(m)
	cut.zones = make([][]int32, len(zones))
	for poly := range int32(len(cut.polys)) {
		centre := cut.point(poly, cut.centre(poly)).Pos
		for i := range zones {
			if zones[i].holds(centre) {
				cut.zones[i] = append(cut.zones[i], poly)
			}
		}
	}
	cut.widenZones(zones)
	return cut
}

// cutter holds polygons as rings of linked edges, which are easy to split.
type cutter struct {
	pieces []polygon // first is any one of its edges, and box that of the polygon that it came from
	edges  []link
}

type link struct {
	at         geom.Vec2
	next, twin int32
}

// onCut is how near a corner must be to a cut to count as on it, in metres. It keeps slivers out.
const onCut = 0.005

func newCutter(m *Mesh) *cutter {
	c := &cutter{pieces: append([]polygon(nil), m.polys...)}
	for i := range m.polys {
		for p, e := &m.polys[i], m.polys[i].first; e < p.end; e++ {
			c.edges = append(c.edges, link{m.corners[e], p.next(e), m.twin[e]})
		}
	}
	return c
}

func (c *cutter) round(piece int) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		first := c.pieces[piece].first
		for e := first; yield(e) && c.edges[e].next != first; {
			e = c.edges[e].next
		}
	}
}

// cutAlong splits, from side to side, each piece that the segment runs through.
func (c *cutter) cutAlong(a, b geom.Vec2, z *Zone) {
	for i := range len(c.pieces) {
		box := &c.pieces[i].box
		if a != b && box.Min.X <= max(a.X, b.X) && box.Max.X >= min(a.X, b.X) && box.Min.Z <= max(a.Z, b.Z) &&
			box.Max.Z >= min(a.Z, b.Z) && box.Min.Y <= z.High && box.Max.Y >= z.Low && c.meets(i, a, b) {
			c.split(i, a, b.Sub(a).Unit().Perp())
		}
	}
}

// meets reports whether no side of a piece has the whole segment beyond it.
func (c *cutter) meets(piece int, a, b geom.Vec2) bool {
	for e := range c.round(piece) {
		from := c.edges[e].at
		if side := c.edges[c.edges[e].next].at.Sub(from); side.Cross(a.Sub(from)) < 0 && side.Cross(b.Sub(from)) < 0 {
			return false
		}
	}
	return true
}

// split divides a piece by the line through a with that normal, if it lies on both sides.
func (c *cutter) split(piece int, a, normal geom.Vec2) {
	depth := func(e int32) float32 { return c.edges[e].at.Sub(a).Dot(normal) }
	lowest, highest := c.pieces[piece].first, c.pieces[piece].first
	for e := range c.round(piece) {
		if depth(e) < depth(lowest) {
			lowest = e
		} else if depth(e) > depth(highest) {
			highest = e
		}
	}
	if depth(lowest) > -onCut || depth(highest) < onCut {
		return
	}
	// crossing returns the edge that ends where the outline, from e on, first reaches the line.
	crossing := func(e int32, sign float32) int32 {
		for sign*depth(c.edges[e].next) >= onCut {
			e = c.edges[e].next
		}
		if next := c.edges[e].next; sign*depth(next) <= -onCut {
			c.insert(e, c.edges[e].at.Lerp(c.edges[next].at, depth(e)/(depth(e)-depth(next))))
		}
		return e
	}
	down, up := crossing(highest, 1), crossing(lowest, -1)
	below, above, n := c.edges[down].next, c.edges[up].next, int32(len(c.edges))
	c.edges = append(c.edges, link{c.edges[below].at, above, n + 1}, link{c.edges[above].at, below, n})
	c.edges[down].next, c.edges[up].next = n, n+1
	c.pieces = append(c.pieces, c.pieces[piece])
	c.pieces[piece].first, c.pieces[len(c.pieces)-1].first = n, n+1
}

// insert puts a corner on an edge, and on its twin.
func (c *cutter) insert(e int32, at geom.Vec2) {
	twin, n := c.edges[e].twin, int32(len(c.edges))
	c.edges = append(c.edges, link{at, c.edges[e].next, twin})
	if c.edges[e].next = n; twin != wall {
		c.edges = append(c.edges, link{at, c.edges[twin].next, e})
		c.edges[twin].next, c.edges[twin].twin, c.edges[e].twin = n+1, n, n+1
	}
}

func (c *cutter) mesh(from *Mesh) *Mesh {
	m := &Mesh{inset: from.inset, climb: from.climb, surfaces: from.surfaces}
	number := make([]int32, len(c.edges))
	for i, p := range c.pieces {
		p.first = int32(len(m.corners))
		for e := range c.round(i) {
			number[e] = int32(len(m.corners))
			m.corners, m.twin = append(m.corners, c.edges[e].at), append(m.twin, c.edges[e].twin)
		}
		p.end = int32(len(m.corners))
		m.polys = append(m.polys, p)
	}
	for e, twin := range m.twin {
		if twin != wall {
			m.twin[e] = number[twin]
		}
	}
	m.derive()
	return m
}
