// Package minimap draws a plan of where one can walk.
package minimap

import (
	"image"
	"image/color"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const mostSide = 2048 // pixels

// Plan is a picture of a level's floors from above, with north up. Higher floors are paler, and cover lower ones.
type Plan struct {
	Picture *image.NRGBA
	Corner  geom.Vec2 // of the level, at the picture's top left
	Scale   float32   // pixels a metre
	Across  float32   // metres, along the longer side of what is drawn

	heights []float32 // of each pixel that is set
}

// New draws the part of a navmesh that can be reached from the start.
func New(mesh *navmesh.Mesh, start navmesh.Point) *Plan {
	component, bounds := mesh.Component(start), geom.EmptyBox()
	var polys []int32
	for poly := range int32(mesh.Polys()) {
		if mesh.Poly(poly).Component == component {
			polys = append(polys, poly)
			bounds = bounds.WithFlat(mesh.Poly(poly).Corners)
		}
	}
	size := bounds.Size()
	p := &Plan{Across: max(size.X, size.Z, 1)}
	// About two pixels for each point of the minimap, which shows up to a hundred metres or so.
	p.Scale = min(max(400/p.Across, 3), (mostSide-3)/p.Across)
	p.Corner = bounds.Min.Flat().Sub(geom.Vec2{X: 1 / p.Scale, Z: 1 / p.Scale})
	p.Picture = image.NewNRGBA(image.Rect(0, 0, int(size.X*p.Scale)+3, int(size.Z*p.Scale)+3))
	p.heights = make([]float32, len(p.Picture.Pix)/4)
	part := mesh.Components()[component]
	for _, poly := range polys {
		p.fill(mesh, poly, part.Low, max(part.High-part.Low, 6))
	}
	p.heights = nil
	return p
}

// Pixel returns where a point of the level is in the picture.
func (p *Plan) Pixel(at geom.Vec2) geom.Vec2 { return at.Sub(p.Corner).Scale(p.Scale) }

func (p *Plan) fill(mesh *navmesh.Mesh, poly int32, low, span float32) {
	var corners []geom.Vec2
	for _, c := range mesh.Poly(poly).Corners {
		corners = append(corners, p.Pixel(c))
	}
	box := geom.EmptyBox().WithFlat(corners)
	for y := int(box.Min.Z); y <= int(box.Max.Z); y++ {
		left, right := geom.Chord(corners, float32(y)+0.5)
		if left > right {
			continue
		}
		for x := geom.Floor(left + 0.5); float32(x)+0.5 <= right; x++ {
			at := p.Corner.Add(geom.Vec2{X: float32(x) + 0.5, Z: float32(y) + 0.5}.Scale(1 / p.Scale))
			height, i := mesh.Height(poly, at), y*p.Picture.Rect.Dx()+x
			if p.Picture.Pix[4*i+3] == 0 || height > p.heights[i] {
				p.heights[i] = height
				p.Picture.SetNRGBA(x, y, shade((height-low)/span))
			}
		}
	}
}

func shade(height float32) color.NRGBA {
	t := min(max(height, 0), 1)
	return color.NRGBA{uint8(92 + 100*t), uint8(101 + 85*t), uint8(128 + 50*t), 255}
}
