package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// buckets is a grid over the mesh that lists, for each square, the polygons whose bounds touch it.
type buckets struct {
	min           geom.Vec2
	perMetre      float32
	columns, rows int
	first         []int32 // by square, and one more: into polys
	polys         []int32
}

// squares is a rectangle of the grid, both ends included.
type squares struct{ x0, z0, x1, z1 int }

func newBuckets(m *Mesh) buckets {
	b := buckets{perMetre: 1, columns: 1, rows: 1}
	if len(m.polys) > 0 {
		size := m.bounds.Size()
		side := max(2, geom.Sqrt(size.X*size.Z/float32(4*len(m.polys))), max(size.X, size.Z)/2048)
		b.min, b.perMetre = m.bounds.Min.Flat(), 1/side
		b.columns, b.rows = int(size.X/side)+1, int(size.Z/side)+1
	}
	each := func(visit func(square int, poly int32)) {
		for poly := len(m.polys) - 1; poly >= 0; poly-- {
			s := b.under(m.polys[poly].box.Min.Flat(), m.polys[poly].box.Max.Flat())
			for z := s.z0; z <= s.z1; z++ {
				for x := s.x0; x <= s.x1; x++ {
					visit(z*b.columns+x, int32(poly))
				}
			}
		}
	}
	b.first = make([]int32, b.columns*b.rows+1)
	each(func(square int, _ int32) { b.first[square]++ })
	for i := 1; i < len(b.first); i++ {
		b.first[i] += b.first[i-1]
	}
	b.polys = make([]int32, b.first[len(b.first)-1])
	each(func(square int, poly int32) {
		b.first[square]--
		b.polys[b.first[square]] = poly
	})
	return b
}

func (b *buckets) under(low, high geom.Vec2) squares {
	index := func(offset float32, n int) int {
		if at := offset * b.perMetre; at > 0 {
			return int(min(at, float32(n-1)))
		}
		return 0
	}
	return squares{
		index(low.X-b.min.X, b.columns), index(low.Z-b.min.Z, b.rows),
		index(high.X-b.min.X, b.columns), index(high.Z-b.min.Z, b.rows),
	}
}

// overlapping visits, once each, the polygons whose bounds come within reach of p along every axis.
func (m *Mesh) overlapping(p geom.Vec3, reach Reach, visit func(poly int32)) {
	b, extent := &m.buckets, geom.Vec3{X: reach.Across, Y: reach.Vertical, Z: reach.Across}
	low, high := p.Sub(extent), p.Add(extent)
	s := b.under(low.Flat(), high.Flat())
	for z := s.z0; z <= s.z1; z++ {
		for x := s.x0; x <= s.x1; x++ {
			for _, poly := range b.polys[b.first[z*b.columns+x]:b.first[z*b.columns+x+1]] {
				box := &m.polys[poly].box
				if box.Min.X > high.X || box.Max.X < low.X || box.Min.Z > high.Z || box.Max.Z < low.Z ||
					box.Min.Y > high.Y || box.Max.Y < low.Y {
					continue
				}
				if own := b.under(box.Min.Flat(), box.Min.Flat()); x == max(own.x0, s.x0) && z == max(own.z0, s.z0) {
					visit(poly)
				}
			}
		}
	}
}
