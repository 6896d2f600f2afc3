// Package picture turns stored images and linear colours into the pixels that are drawn.
package picture

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// mostSide is in pixels. Every OpenGL 3.3 driver takes textures of this size.
const mostSide = 2048

// Decode returns a stored image's pixels, shrunk if it is very large.
func Decode(stored *scene.Image) (*image.NRGBA, error) {
	decoded, err := stored.Decode()
	if err != nil {
		return nil, err
	}
	from := decoded.Bounds()
	pixels := image.NewNRGBA(image.Rect(0, 0, min(max(from.Dx(), 1), mostSide), min(max(from.Dy(), 1), mostSide)))
	if pixels.Rect.Size() == from.Size() {
		draw.Draw(pixels, pixels.Rect, decoded, from.Min, draw.Src)
	} else {
		draw.ApproxBiLinear.Scale(pixels, pixels.Rect, decoded, from, draw.Src, nil)
	}
	return pixels, nil
}

// Linear returns the linear RGB of an sRGB colour.
func Linear(r, g, b uint8) geom.Vec3 {
	one := func(c uint8) float32 { return float32(math.Pow(float64(c)/255, 2.2)) }
	return geom.Vec3{X: one(r), Y: one(g), Z: one(b)}
}

// RGB returns a linear colour as a vector.
func RGB(c [3]float32) geom.Vec3 { return geom.Vec3{X: c[0], Y: c[1], Z: c[2]} }

// Shown returns how display light appears on the screen. It is tone in the shaders' common.glsl.
func Shown(light geom.Vec3, alpha float32) color.NRGBA {
	one := func(c float32) uint8 {
		x := 1.5 * max(c, 0)
		p := x * (1 + x*(0.45+0.27*x))
		s := geom.Sqrt(p / (1 + p))
		return uint8(255*s*(1.15-0.15*s) + 0.5)
	}
	return color.NRGBA{one(light.X), one(light.Y), one(light.Z), uint8(255*min(max(alpha, 0), 1) + 0.5)}
}

// LightOn returns the display light on a surface with the given normal, from what lighting.Baked.Shade gives.
func LightOn(shade *[27]float32, n geom.Vec3) (light [3]float32) {
	for i, weight := range [9]float32{1, n.Y, n.Z, n.X, n.X * n.Y, n.Y * n.Z, 3*n.Z*n.Z - 1, n.X * n.Z, n.X*n.X - n.Y*n.Y} {
		for c := range light {
			light[c] += shade[3*i+c] * weight
		}
	}
	return [3]float32{max(light[0], 0), max(light[1], 0), max(light[2], 0)}
}
