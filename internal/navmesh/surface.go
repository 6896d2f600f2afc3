package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// Surface gives the true height under some polygons, as a grid of samples that is
// interpolated bilinearly. A plane needs two by two.
type Surface struct {
	Min, Step     geom.Vec2 // the first sample's position, and the distance between samples
	Columns, Rows int32     // along X and Z; two or more
	Heights       []float32 // row by row
}

// Height returns the height at p. Beyond the grid it is that of the grid's rim.
func (s *Surface) Height(p geom.Vec2) float32 {
	column, u := locate(p.X-s.Min.X, s.Step.X, s.Columns)
	row, v := locate(p.Z-s.Min.Z, s.Step.Z, s.Rows)
	near, far := s.Heights[row*s.Columns+column:], s.Heights[(row+1)*s.Columns+column:]
	a, b := near[0]+(near[1]-near[0])*u, far[0]+(far[1]-far[0])*u
	return a + (b-a)*v
}

// locate returns the interval of an axis of samples that holds the offset, and how far along it that is.
func locate(offset, step float32, samples int32) (interval int32, fraction float32) {
	at := offset / step
	if !(at > 0) {
		return 0, 0
	}
	if at >= float32(samples-1) {
		return samples - 2, 1
	}
	return int32(at), at - float32(int32(at))
}

// span returns heights between which the surface stays over the outline, whose bounds are box.
func (s *Surface) span(outline []geom.Vec2, box geom.Box) (low, high float32) {
	low = s.Height(outline[0])
	high = low
	for _, c := range outline[1:] {
		low, high = min(low, s.Height(c)), max(high, s.Height(c))
	}
	if s.planar() {
		return low, high
	}
	c0, _ := locate(box.Min.X-s.Min.X, s.Step.X, s.Columns)
	c1, _ := locate(box.Max.X-s.Min.X, s.Step.X, s.Columns)
	r0, _ := locate(box.Min.Z-s.Min.Z, s.Step.Z, s.Rows)
	r1, _ := locate(box.Max.Z-s.Min.Z, s.Step.Z, s.Rows)
	for row := r0; row <= r1+1; row++ {
		for _, h := range s.Heights[row*s.Columns+c0 : row*s.Columns+c1+2] {
			low, high = min(low, h), max(high, h)
		}
	}
	return low, high
}

func (s *Surface) planar() bool {
	h := s.Heights
	return len(h) == 4 && geom.Abs(h[0]+h[3]-h[1]-h[2]) < 1e-3
}

// Triangles covers a polygon with triangles whose corners lie on its true surface and which face up.
// Where that surface is not a plane, no side is longer than edge.
func (m *Mesh) Triangles(poly int32, edge float32, visit func(a, b, c geom.Vec3)) {
	p, corners := &m.polys[poly], m.outline(poly)
	flat := p.box.Min.Y == p.box.Max.Y || m.surfaces[p.surface].planar()
	var split func(a, b, c geom.Vec2)
	split = func(a, b, c geom.Vec2) {
		switch ab, bc, ca := a.Dist(b), b.Dist(c), c.Dist(a); {
		case flat || max(ab, bc, ca) <= max(edge, 0.01):
			visit(m.point(poly, a).Pos, m.point(poly, c).Pos, m.point(poly, b).Pos)
		case ab < bc || ab < ca:
			split(b, c, a)
		default:
			middle := a.Lerp(b, 0.5)
			split(a, middle, c)
			split(middle, b, c)
		}
	}
	for i := 2; i < len(corners); i++ {
		if corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])) > 1e-6 {
			split(corners[0], corners[i-1], corners[i])
		}
	}
}
