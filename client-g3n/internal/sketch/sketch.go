// Package sketch collects a frame's 3D marks (paths, areas, dots, lit spheres), which
// the renderer draws in the scene, hidden by whatever stands in front of them.
package sketch

import (
	"image/color"
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// Vertex is a corner of a mark, as the renderer uploads it. Its colour is sRGB, shown unlit.
type Vertex struct {
	At    geom.Vec3
	Color color.NRGBA
}

// Marks are triangles and lines. A triangle shows from both sides, and wins against a surface that it lies on.
type Marks struct {
	Triangles []Vertex // three each
	Lines     []Vertex // two each; a pixel wide
	Solids    []Vertex // three each; these are opaque, hide one another, and show from the front alone
}

// Triangle adds a triangle.
func (m *Marks) Triangle(a, b, c geom.Vec3, tint color.NRGBA) {
	m.Triangles = append(m.Triangles, Vertex{a, tint}, Vertex{b, tint}, Vertex{c, tint})
}

// Line adds a line.
func (m *Marks) Line(a, b geom.Vec3, tint color.NRGBA) {
	m.Lines = append(m.Lines, Vertex{a, tint}, Vertex{b, tint})
}

// Ribbon adds a level band from a to b.
func (m *Marks) Ribbon(a, b geom.Vec3, width float32, tint color.NRGBA) {
	side := b.Sub(a).Flat().Unit().Perp().Scale(width / 2).At(0)
	m.Triangle(a.Add(side), b.Add(side), b.Sub(side), tint)
	m.Triangle(a.Add(side), b.Sub(side), a.Sub(side), tint)
}

// Ring adds a level ring.
func (m *Marks) Ring(centre geom.Vec3, radius, width float32, tint color.NRGBA) {
	const sides, turn = 28, 2 * math.Pi
	at := func(i int, r float32) geom.Vec3 {
		return centre.Add(geom.Facing(float32(i) * turn / sides).Scale(r).At(0))
	}
	inner, outer := radius-width/2, radius+width/2
	for i := range sides {
		m.Triangle(at(i, inner), at(i, outer), at(i+1, outer), tint)
		m.Triangle(at(i, inner), at(i+1, outer), at(i+1, inner), tint)
	}
}

// Sketch is what to draw this frame.
type Sketch struct {
	// Marks are drawn once and forgotten.
	Marks
	// Kept are large sets of marks. Each is uploaded when first listed,
	// so it must not change afterwards: make a new one.
	Kept []*Marks
}

// Reset empties the sketch for a new frame.
func (s *Sketch) Reset() {
	s.Triangles, s.Lines, s.Solids, s.Kept = s.Triangles[:0], s.Lines[:0], s.Solids[:0], s.Kept[:0]
}
