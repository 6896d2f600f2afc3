package navmesh

import "slices"

// Zones returns how many zones the mesh was cut by.
func (m *Mesh) Zones() int { return len(m.zones) }

// ZonePolys returns the polygons that a zone covers. The slice belongs to the mesh.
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
