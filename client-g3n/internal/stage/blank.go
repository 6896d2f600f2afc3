package stage

import (
	"image"
	"image/color"
	"sync"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// tileRepeat is how many metres the picture of tiles covers.
const tileRepeat = 4

// isBlank reports whether the level's maker gave the mesh no look at all. In one flat
// grey nobody can judge a distance, a slope or their own speed, so it is given tiles.
func isBlank(m *scene.Mesh, material scene.Material) bool {
	plain := scene.Plain()
	return material.Color == plain.Color && material.Texture == nil && material.Emissive == plain.Emissive && len(m.Colors) == 0
}

// dress gives a corner of a blank face its colour, and its place in the tiles.
func dress(v *Vertex, face geom.Vec3, back bool) {
	if back {
		face = face.Scale(-1)
	}
	switch x, y, z := geom.Abs(face.X), geom.Abs(face.Y), geom.Abs(face.Z); {
	case y >= 0.5:
		v.UV = [2]float32{v.At.X / tileRepeat, v.At.Z / tileRepeat}
	case x > z:
		v.UV = [2]float32{v.At.Z / tileRepeat, v.At.Y / tileRepeat}
	default:
		v.UV = [2]float32{v.At.X / tileRepeat, v.At.Y / tileRepeat}
	}
	wall, floor := geom.Vec3{X: 0.72, Y: 0.56, Z: 0.42}, geom.Vec3{X: 0.33, Y: 0.45, Z: 0.24}
	tint := wall.Lerp(floor, min(max((face.Y-0.4)/0.4, 0), 1))
	v.Tint = [4]float32{tint.X, tint.Y, tint.Z, 1}
}

// tiles returns a picture of metre squares, in slightly different shades.
var tiles = sync.OnceValue(func() *image.NRGBA {
	const side = 64 // pixels a tile
	shades := [tileRepeat * tileRepeat]uint8{255, 243, 250, 239, 241, 252, 238, 248, 251, 240, 254, 244, 237, 249, 242, 253}
	tiles := image.NewNRGBA(image.Rect(0, 0, side*tileRepeat, side*tileRepeat))
	for y := range side * tileRepeat {
		for x := range side * tileRepeat {
			shade := shades[y/side*tileRepeat+x/side]
			if x%side == 0 || y%side == 0 {
				shade = 212
			}
			tiles.SetNRGBA(x, y, color.NRGBA{shade, shade, shade, 255})
		}
	}
	return tiles
})
