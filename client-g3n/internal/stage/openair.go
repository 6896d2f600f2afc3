package stage

import (
	"image"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/internal/geom"
)

// A level with no baked light is drawn by the same shader as one that has it: its lightmap
// is a table of open-air light by normal, with straight up in the middle and straight down at the rim.
const openAirSide = 64

// openAirUV returns the place of a normal in the table.
func openAirUV(normal geom.Vec3) [2]float32 {
	bearing := normal.Flat().Unit()
	if bearing == (geom.Vec2{}) {
		bearing.X = 1
	}
	at := bearing.Scale(geom.Sqrt(max(1-normal.Y, 0)/2) / 2) // Lambert's equal-area projection
	return [2]float32{0.5 + at.X, 0.5 + at.Z}
}

// openAir returns the table for the light that [lighting.Baked.Shade] gives, encoded as a lightmap is.
func openAir(shade [27]float32) *image.NRGBA {
	table := image.NewNRGBA(image.Rect(0, 0, openAirSide, openAirSide))
	for y := range openAirSide {
		for x := range openAirSide {
			at := geom.Vec2{X: (float32(x)+0.5)*2/openAirSide - 1, Z: (float32(y)+0.5)*2/openAirSide - 1}.Limit(1)
			up := max(1-2*at.Len2(), -1)
			pixel := table.Pix[table.PixOffset(x, y):]
			for c, light := range picture.LightOn(&shade, at.Unit().Scale(geom.Sqrt(1-up*up)).At(up)) {
				pixel[c] = uint8(min(255, 255*geom.Sqrt(1.004*light/(1+light))+0.5))
			}
			pixel[3] = 255
		}
	}
	return table
}
