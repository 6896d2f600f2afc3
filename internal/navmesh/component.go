package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// Component is a part of the mesh within which everywhere can be reached from everywhere.
type Component struct {
	Area      float32 // m², in plan
	Low, High float32 // the heights of its lowest and highest corners
	Centre    Point   // in a large polygon near its middle
}

// Components returns the connected parts, in the order of their numbers. The slice belongs to the mesh.
func (m *Mesh) Components() []Component { return m.components }

// Component returns the number of the part on which p lies.
func (m *Mesh) Component(p Point) int32 { return m.polys[p.Poly].component }

// Reachable reports whether there is a route from a to b.
func (m *Mesh) Reachable(a, b Point) bool { return m.Component(a) == m.Component(b) }

func (m *Mesh) findComponents() {
	for i := range m.polys {
		m.polys[i].component = -1
	}
	var members []int32
	for seed := range m.polys {
		if m.polys[seed].component >= 0 {
			continue
		}
		number := int32(len(m.components))
		m.polys[seed].component = number
		members = append(members[:0], int32(seed))
		for i := 0; i < len(members); i++ {
			for _, next := range m.Poly(members[i]).Neighbours {
				if next != wall && m.polys[next].component < 0 {
					m.polys[next].component = number
					members = append(members, next)
				}
			}
		}
		m.components = append(m.components, m.describe(members))
	}
}

func (m *Mesh) describe(members []int32) Component {
	var area, x, z float64
	box := geom.EmptyBox()
	for _, poly := range members {
		weight, centre := float64(m.polys[poly].area), m.centre(poly)
		area, x, z = area+weight, x+weight*float64(centre.X), z+weight*float64(centre.Z)
		for _, corner := range m.outline(poly) {
			box = box.With(m.point(poly, corner).Pos)
		}
	}
	middle, size := geom.Vec2{X: float32(x / area), Z: float32(z / area)}, geom.Sqrt(float32(area))
	best, most := members[0], float32(0)
	for _, poly := range members {
		far := m.centre(poly).Dist(middle) + size/4
		if score := m.polys[poly].area / (far * far); score > most {
			best, most = poly, score
		}
	}
	return Component{float32(area), box.Min.Y, box.Max.Y, m.point(best, m.centre(best))}
}
