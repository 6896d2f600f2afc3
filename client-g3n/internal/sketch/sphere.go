package sketch

import (
	"image/color"
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/internal/geom"
)

// Sphere adds a white ball in the light that lighting.Baked.Shade gives, so that it looks as a person there would.
// It has 4 × rings × (rings − 1) triangles: two rings make an octahedron, and six look round.
func (m *Marks) Sphere(centre geom.Vec3, radius float32, rings int, shade *[27]float32) {
	around := 2 * rings
	corners := make([]Vertex, 0, (rings+1)*around)
	for j := range rings + 1 {
		sin, cos := math.Sincos(float64(j) * math.Pi / float64(rings))
		for i := range around {
			normal := geom.Facing(float32(i) * 2 * math.Pi / float32(around)).Scale(float32(sin)).At(float32(cos))
			corners = append(corners, Vertex{centre.Add(normal.Scale(radius)), OnSphere(shade, normal)})
		}
	}
	at := func(i, j int) Vertex { return corners[j*around+i%around] }
	for j := 1; j < rings; j++ {
		for i := range around {
			m.Solids = append(m.Solids, at(i, j), at(i+1, j), at(i+1, j-1), at(i, j), at(i, j+1), at(i+1, j))
		}
	}
}

// OnSphere returns the colour of a [Marks.Sphere] where it faces one way.
func OnSphere(shade *[27]float32, normal geom.Vec3) color.NRGBA {
	const albedo = 0.8
	return picture.Shown(picture.RGB(picture.LightOn(shade, normal)).Scale(albedo), 1)
}
