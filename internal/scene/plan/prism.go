package plan

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// builder makes solids.
type builder struct {
	origin r3.Vec
	parts  []scene.Part
	err    error
}

func (b *builder) point(p overlay.Point, height float64) r3.Vec {
	return r3.Add(b.origin, r3.Vec{X: float64(p.X) * sheet.Unit, Y: height, Z: float64(p.Z) * sheet.Unit})
}

// prism adds a closed solid over a shape whose outlines do not cross, between two heights above a plane.
func (b *builder) prism(part int, shape overlay.Shape, plane sheet.Plane, bottom, top float64) {
	at := func(p overlay.Point, above float64) r3.Vec { return b.point(p, plane.At(p)+above) }
	shape = straightened(shape)
	for _, s := range shape {
		b.face(part, at(s.From, bottom), at(s.From, top), at(s.To, top), at(s.To, bottom))
	}
	for _, polygon := range b.convex(shape) {
		under, over := make([]r3.Vec, len(polygon)), make([]r3.Vec, len(polygon))
		for i, p := range polygon {
			under[i], over[len(polygon)-1-i] = at(p, bottom), at(p, top)
		}
		b.face(part, under...)
		b.face(part, over...)
	}
}

func (b *builder) convex(shape overlay.Shape) [][]overlay.Point {
	polygons, err := sheet.Convex(shape)
	b.err = cmp.Or(b.err, err)
	return polygons
}

// face adds a convex polygon that winds counter-clockwise seen from its front.
func (b *builder) face(part int, corners ...r3.Vec) {
	p := &b.parts[part]
	first := uint32(len(p.Points))
	p.Points = append(p.Points, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		p.Indices = append(p.Indices, first, first+i-1, first+i)
	}
}
