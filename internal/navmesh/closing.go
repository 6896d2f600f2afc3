package navmesh

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Zones returns how many zones the mesh was cut by.
func (m *Mesh) Zones() int { return len(m.zones) }

// ZonePolys returns the polygons that a zone covers, in order. The slice belongs to the mesh.
func (m *Mesh) ZonePolys(zone int) []int32 { return m.zones[zone] }

// Closing returns an overlay of the mesh with a wall round each of the given zones, and every other zone open.
// Polygons keep their numbers, so a [Point] holds for both; components do not.
func (m *Mesh) Closing(zones []int) *Mesh {
	if m = m.Open(); len(zones) == 0 {
		return m
	}
	o := &Mesh{
		inset: m.inset, climb: m.climb, corners: m.corners, surfaces: m.surfaces, zones: m.zones,
		polys: slices.Clone(m.polys), twin: slices.Clone(m.twin), open: m, closed: make([]bool, len(m.polys)),
	}
	for _, zone := range zones {
		for _, poly := range m.zones[zone] {
			o.closed[poly] = true
		}
	}
	for poly, p := range m.polys {
		for e := p.first; e < p.end; e++ {
			if next := m.across[e]; next != wall && o.closed[next] != o.closed[poly] {
				o.twin[e] = wall
			}
		}
	}
	o.derive()
	return o
}

// Enters returns where a straight walk towards a position is first in a zone, if it is before it meets a wall.
func (m *Mesh) Enters(from Point, to geom.Vec2, zone int) (entry Point, ok bool) {
	start, poly := from.Pos.Flat(), from.Poly
	at, d := start, to.Sub(start)
	for range m.polys {
		if _, in := slices.BinarySearch(m.zones[zone], poly); in {
			return m.within(poly, at), true
		}
		exit := m.exit(poly, start, d)
		if exit == wall && poly == from.Poly {
			poly, exit = m.beside(poly, start, d)
		}
		if exit == wall || m.across[exit] == wall {
			break
		}
		a := m.corners[exit]
		edge := m.corners[m.polys[poly].next(exit)].Sub(a)
		before, after := max(0, edge.Cross(start.Sub(a))), edge.Cross(to.Sub(a))
		if after >= 0 {
			break
		}
		at, poly = start.Lerp(to, before/(before-after)), m.across[exit]
	}
	return Point{}, false
}

// Open returns the mesh with nothing closed.
func (m *Mesh) Open() *Mesh {
	if m.open != nil {
		return m.open
	}
	return m
}

// Closed reports whether p lies in a closed zone.
func (m *Mesh) Closed(p Point) bool { return m.closed != nil && m.closed[p.Poly] }

// For returns the mesh on which someone at p moves: whoever is inside a closed zone may walk out.
func (m *Mesh) For(p Point) *Mesh {
	if m.Closed(p) {
		return m.open
	}
	return m
}
