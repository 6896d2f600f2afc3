package navmesh

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// derive fills in all that follows from the polygons, their twins and their surfaces.
func (m *Mesh) derive() {
	owner := make([]int32, len(m.corners))
	m.bounds, m.leastCost = geom.EmptyBox(), 1
	for i := range m.polys {
		p := &m.polys[i]
		for e := p.first; e < p.end; e++ {
			owner[e] = int32(i)
		}
		m.measure(p)
		m.bounds = m.bounds.Union(p.box)
		if i == 0 || p.cost < m.leastCost {
			m.leastCost = p.cost
		}
	}
	m.across = slices.Clone(m.twin)
	for e, twin := range m.twin {
		if twin != wall {
			m.across[e] = owner[twin]
		}
	}
	m.findVertices(owner)
	m.findComponents()
	m.placeGates()
	m.buckets = newBuckets(m)
}

func (m *Mesh) measure(p *polygon) {
	corners := m.corners[p.first:p.end]
	p.box, p.area = geom.EmptyBox(), 0
	for i, c := range corners {
		p.box = p.box.With(c.At(0))
		if i >= 2 {
			p.area += corners[i-1].Sub(corners[0]).Cross(c.Sub(corners[0])) / 2
		}
	}
	p.box.Min.Y, p.box.Max.Y = m.surfaces[p.surface].span(corners, p.box)
}

// vertex is a corner that adjoining polygons share. Floors that pass over one another,
// or only touch at a point, have a vertex each there.
type vertex struct {
	at          geom.Vec2
	back, ahead geom.Vec2 // unit vectors along the walls that end and start here; zero if there are none
	first, end  int32     // into Mesh.fans
	juts        bool      // a wall's corner that routes may bend round
	mixed       bool      // polygons of different cost meet here
}

// findVertices groups corners by turning round each through the open edges.
func (m *Mesh) findVertices(owner []int32) {
	m.vertexAt = slices.Repeat([]int32{-1}, len(m.corners))
	m.fans = make([]int32, 0, len(m.corners))
	// A fan with walls must be entered at one, so those go first.
	for _, walled := range []bool{true, false} {
		for e := range int32(len(m.corners)) {
			if m.vertexAt[e] < 0 && (m.twin[e] == wall) == walled {
				m.addVertex(e, owner)
			}
		}
	}
}

func (m *Mesh) addVertex(start int32, owner []int32) {
	v := vertex{at: m.corners[start], first: int32(len(m.fans))}
	first := &m.polys[owner[start]]
	var arriving int32
	for e := start; e != wall && m.vertexAt[e] < 0; e = m.twin[arriving] {
		p := &m.polys[owner[e]]
		m.vertexAt[e] = int32(len(m.vertices))
		m.fans = append(m.fans, owner[e])
		v.mixed = v.mixed || p.cost != first.cost
		if arriving = e - 1; e == p.first {
			arriving = p.end - 1
		}
	}
	v.end = int32(len(m.fans))
	if m.twin[start] == wall {
		v.ahead, v.back = m.corners[first.next(start)].Sub(v.at).Unit(), m.corners[arriving].Sub(v.at).Unit()
		// A straight wall counts: rounding may have bent it either way.
		turn := v.ahead.Cross(v.back)
		v.juts = turn < 0 || turn < 1e-3 && (v.ahead.Dot(v.back) < 0 || v.end-v.first > 2)
	}
	m.vertices = append(m.vertices, v)
}

// away returns the unit vector that leads furthest from the vertex's walls, or zero if it has none.
func (v *vertex) away() geom.Vec2 {
	if normals := v.ahead.Sub(v.back).Perp(); normals.Len2() > 1e-6 {
		return normals.Unit()
	}
	return v.ahead.Scale(-1)
}
