package streetmap

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"sync"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/scene"
)

// look is a mesh's material, and what the mesh is for.
type look struct {
	name       string
	color      [3]float32
	texture    func() *scene.Image
	cost       float64 // zero if nobody stands on it
	decoration bool
}

var (
	wallColors = [][3]float32{{0.72, 0.62, 0.44}, {0.74, 0.7, 0.62}, {0.56, 0.3, 0.2}, {0.7, 0.52, 0.3}, {0.55, 0.57, 0.56}, {0.68, 0.5, 0.42}}
	roofColors = [][3]float32{{0.13, 0.13, 0.14}, {0.3, 0.12, 0.08}, {0.2, 0.25, 0.23}}

	doorLook   = look{name: "doors", color: [3]float32{1, 1, 1}, texture: doorTexture, decoration: true}
	trunkLook  = look{name: "trunks", color: [3]float32{0.1, 0.07, 0.045}, decoration: true}
	leavesLook = look{name: "leaves", color: [3]float32{0.1, 0.23, 0.05}, decoration: true}
)

// pane is a rectangle of one colour in a texture of 64 by 64.
type pane struct {
	x0, y0, x1, y1 int
	r, g, b        uint8
}

var (
	// bayTexture is one window of one storey, white where the wall's colour shows.
	bayTexture = texture(pane{0, 0, 64, 64, 255, 255, 255}, pane{0, 0, 64, 2, 225, 225, 225}, pane{17, 12, 47, 46, 205, 205, 205}, pane{15, 45, 49, 48, 180, 180, 180},
		pane{19, 14, 31, 22, 84, 112, 150}, pane{33, 14, 45, 22, 84, 112, 150}, pane{19, 24, 31, 44, 62, 86, 120}, pane{33, 24, 45, 44, 62, 86, 120})
	doorTexture = texture(pane{0, 0, 64, 64, 92, 60, 40}, pane{31, 0, 33, 64, 50, 32, 22}, pane{7, 6, 26, 34, 70, 92, 110}, pane{38, 6, 57, 34, 70, 92, 110},
		pane{7, 40, 26, 58, 76, 48, 32}, pane{38, 40, 57, 58, 76, 48, 32})
)

func texture(panes ...pane) func() *scene.Image {
	return sync.OnceValue(func() *scene.Image {
		picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		for _, p := range panes {
			draw.Draw(picture, image.Rect(p.x0, p.y0, p.x1, p.y1), image.NewUniform(color.NRGBA{p.r, p.g, p.b, 255}), image.Point{}, draw.Src)
		}
		var file bytes.Buffer
		_ = png.Encode(&file, picture) // a buffer cannot fail
		return &scene.Image{MIME: "image/png", Data: file.Bytes()}
	})
}

// mesh adds faces to a part. It holds only until the next call of [town.part].
type mesh struct {
	*scene.Part
	textured bool
}

// part returns the mesh of a look, which has a material of its own.
func (t *town) part(l look) mesh {
	d := t.draft
	i := slices.IndexFunc(d.Materials, func(m scene.Material) bool { return m.Name == l.name && [3]float32(m.Color[:3]) == l.color })
	if i < 0 {
		i = len(d.Parts)
		material := scene.Material{Name: l.name, Color: [4]float32{l.color[0], l.color[1], l.color[2], 1}}
		if l.texture != nil {
			material.Texture = l.texture()
		}
		d.Materials = append(d.Materials, material)
		d.Parts = append(d.Parts, scene.Part{Mesh: scene.Mesh{
			Name: l.name, Material: i, Cost: float32(l.cost), Unwalkable: l.cost == 0 && !l.decoration, Decoration: l.decoration,
		}})
	}
	return mesh{&d.Parts[i], l.texture != nil}
}

// face adds a convex polygon that winds counter-clockwise seen from its front.
func (m mesh) face(corners ...r3.Vec) {
	first := uint32(len(m.Points))
	m.Points = append(m.Points, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		m.Indices = append(m.Indices, first, first+i-1, first+i)
	}
}

// wall adds an upright face whose front is on the left of the way from a to b, with the texture's
// coordinates at the foot of a and at the top of b.
func (m mesh) wall(a, b orb.Point, low, high float64, from, to [2]float32) {
	m.face(upright(a, low), upright(a, high), upright(b, high), upright(b, low))
	if m.textured {
		m.UVs = append(m.UVs, from, [2]float32{from[0], to[1]}, to, [2]float32{to[0], from[1]})
	}
}

// flat adds level faces, which look up or else down.
func (m mesh) flat(pieces []orb.Ring, height float64, up bool) {
	for _, ring := range pieces {
		corners := make([]r3.Vec, len(ring)-1)
		for i := range corners {
			corners[i] = upright(ring[i], height)
		}
		if !up {
			slices.Reverse(corners)
		}
		m.face(corners...)
	}
}
