package voxel

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// apron is how many columns beyond its own a region has heights for, since its simplified outline strays.
const apron = 2

// surface returns the smallest grid of heights that keeps close to every cell of the region.
func (b *builder) surface(r *region) navmesh.Surface {
	c := &b.cells[r.cells[0]]
	x0, z0, x1, z1, level := c.x, c.z, c.x, c.z, true
	for _, i := range r.cells {
		d := &b.cells[i]
		x0, z0, x1, z1 = min(x0, d.x), min(z0, d.z), max(x1, d.x), max(z1, d.z)
		level = level && geom.Abs(d.floor-c.floor) <= touching
	}
	x0, z0, x1, z1 = x0-apron, z0-apron, x1+apron, z1+apron
	fine := navmesh.Surface{
		Min: b.middle(&cell{x: x0, z: z0}), Step: geom.Vec2{X: float32(b.cell), Z: float32(b.cell)},
		Columns: int32(x1-x0) + 1, Rows: int32(z1-z0) + 1,
	}
	if level {
		return resample(fine, 2*tileCells, func(geom.Vec2) float32 { return c.floor })
	}
	if plane := resample(fine, 2*tileCells, b.fitPlane(r)); b.follows(r, plane) {
		return plane
	}
	b.sample(r, &fine, x0, z0)
	for stride := int32(8); stride > 1; stride /= 2 {
		if coarse := resample(fine, stride, fine.Height); b.follows(r, coarse) {
			return coarse
		}
	}
	return fine
}

func (b *builder) middle(c *cell) geom.Vec2 {
	return geom.Vec2{X: float32((float64(b.x0+int(c.x)) + 0.5) * b.cell), Z: float32((float64(b.z0+int(c.z)) + 0.5) * b.cell)}
}

// follows reports whether the surface is within a tenth of a cell's width of each cell's floor.
func (b *builder) follows(r *region, s navmesh.Surface) bool {
	for _, i := range r.cells {
		if c := &b.cells[i]; !(geom.Abs(s.Height(b.middle(c))-c.floor) <= float32(b.cell/10)) {
			return false
		}
	}
	return true
}

// resample returns a surface of the same extent with about every stride-th sample, taken from height.
func resample(fine navmesh.Surface, stride int32, height func(geom.Vec2) float32) navmesh.Surface {
	s := navmesh.Surface{Min: fine.Min, Columns: (fine.Columns-2)/stride + 2, Rows: (fine.Rows-2)/stride + 2}
	s.Step.X = fine.Step.X * float32(fine.Columns-1) / float32(s.Columns-1)
	s.Step.Z = fine.Step.Z * float32(fine.Rows-1) / float32(s.Rows-1)
	s.Heights = make([]float32, 0, s.Columns*s.Rows)
	for row := range s.Rows {
		for column := range s.Columns {
			s.Heights = append(s.Heights, height(s.Min.Add(geom.Vec2{X: float32(column) * s.Step.X, Z: float32(row) * s.Step.Z})))
		}
	}
	return s
}

// fitPlane returns the height function of the least-squares plane through the region's cells.
func (b *builder) fitPlane(r *region) func(geom.Vec2) float32 {
	at := func(i int32) point { return pointOf(b.middle(&b.cells[i]).At(b.cells[i].floor)) }
	var mean point
	for n, i := range r.cells {
		mean = mean.lerp(at(i), 1/float64(n+1))
	}
	xx, zz := 1e-6, 1e-6 // not zero, so that a single row of cells has a plane too
	var xz, xy, zy float64
	for _, i := range r.cells {
		d := at(i).sub(mean)
		xx, zz, xz, xy, zy = xx+d.x*d.x, zz+d.z*d.z, xz+d.x*d.z, xy+d.x*d.y, zy+d.z*d.y
	}
	slopeX, slopeZ := (xy*zz-zy*xz)/(xx*zz-xz*xz), (zy*xx-xy*xz)/(xx*zz-xz*xz)
	return func(p geom.Vec2) float32 {
		return float32(mean.y + slopeX*(float64(p.X)-mean.x) + slopeZ*(float64(p.Z)-mean.z))
	}
}

// sample fills in a surface with a sample a column, starting at (x0, z0): the region's cells,
// then the floor that adjoins them, and elsewhere the nearest of those.
func (b *builder) sample(r *region, s *navmesh.Surface, x0, z0 int16) {
	s.Heights = make([]float32, s.Columns*s.Rows)
	for i := range s.Heights {
		s.Heights[i] = float32(math.NaN())
	}
	known := b.later[:0]
	set := func(x, z int32, height float32) bool {
		if x < 0 || z < 0 || x >= s.Columns || z >= s.Rows || !math.IsNaN(float64(s.Heights[z*s.Columns+x])) {
			return false
		}
		s.Heights[z*s.Columns+x] = height
		known = append(known, z*s.Columns+x)
		return true
	}
	setCell := func(i int32) bool { return set(int32(b.cells[i].x-x0), int32(b.cells[i].z-z0), b.cells[i].floor) }
	reached := append(b.waiting[:0], r.cells...)
	for _, i := range reached {
		setCell(i)
	}
	for ring, from := 0, 0; ring <= apron; ring++ {
		for to := len(reached); from < to; from++ {
			for _, i := range b.cells[reached[from]].links {
				if i != none && setCell(i) {
					reached = append(reached, i)
				}
			}
		}
	}
	for n := 0; n < len(known); n++ {
		for direction := range 4 {
			set(known[n]%s.Columns+int32(stepX[direction]), known[n]/s.Columns+int32(stepZ[direction]), s.Heights[known[n]])
		}
	}
	b.waiting, b.later = reached, known
}
