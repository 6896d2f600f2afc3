package paint

import (
	"image/color"
	"math"
)

// Color is an sRGB colour written 0xRRGGBB.
type Color uint32

// White leaves a texture or a tint as it is.
const White Color = 0xffffff

// Linear returns the colour in linear RGB.
func (c Color) Linear() (linear [3]float32) {
	for i := range linear {
		v := float64(c>>(16-8*i)&0xff) / 255
		if v <= 0.04045 {
			linear[i] = float32(v / 12.92)
		} else {
			linear[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return linear
}

// Shade returns the colour at a percentage of its brightness.
func (c Color) Shade(percent int) (shaded Color) {
	for shift := 0; shift < 24; shift += 8 {
		shaded |= Color(min(255, int(c>>shift&0xff)*percent/100)) << shift
	}
	return shaded
}

func (c Color) withAlpha(alpha uint8) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: alpha}
}
