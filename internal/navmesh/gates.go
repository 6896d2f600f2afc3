package navmesh

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// The most distance between gates, in metres. A search takes time in proportion to them, so they
// stand further apart on a level with more border than mostBorder, such as a town.
const (
	gateSpacing, widestSpacing = 2.5, 8
	mostBorder                 = 10_000
)

// gates are the points, besides vertices, at which a search may cross from one cost to another.
// The best crossing has no closed form (Mitchell and Papadimitriou 1991), so the search tries these
// and the route is straightened afterwards.
type gates struct {
	first []int32 // by edge: its first gate, if it has a different cost on each side; nil if none has
	all   []gate
}

type gate struct {
	at    geom.Vec2
	edge  int32 // the lesser of the twins
	sides [2]int32
}

func (m *Mesh) spacingOfGates() float32 {
	var border float32
	for i := range m.polys {
		p := &m.polys[i]
		for e := p.first; e < p.end; e++ {
			if m.twin[e] > e && m.polys[m.across[e]].cost != p.cost {
				border += m.corners[e].Dist(m.corners[p.next(e)])
			}
		}
	}
	return min(widestSpacing, gateSpacing*max(1, border/mostBorder))
}

func (m *Mesh) placeGates() {
	spacing := m.spacingOfGates()
	for i := range m.polys {
		p := &m.polys[i]
		for e := p.first; e < p.end; e++ {
			if m.twin[e] < e || m.polys[m.across[e]].cost == p.cost {
				continue
			}
			if m.gates.first == nil {
				m.gates.first = slices.Repeat([]int32{-1}, len(m.corners))
			}
			m.gates.first[e], m.gates.first[m.twin[e]] = int32(len(m.gates.all)), int32(len(m.gates.all))
			a, b := m.corners[e], m.corners[p.next(e)]
			n := int(min(a.Dist(b)/spacing, 63)) + 1
			for k := range n {
				at := a.Lerp(b, (float32(k)+0.5)/float32(n))
				m.gates.all = append(m.gates.all, gate{at, e, [2]int32{int32(i), m.across[e]}})
			}
		}
	}
}
