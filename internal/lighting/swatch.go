package lighting

import (
	"image/color"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

const swatchSide = 64

// swatch is a texture shrunk to what reflected light can show of it: linear RGB, with alpha.
type swatch [swatchSide * swatchSide][4]float32

// newSwatch returns nil for a picture that cannot be read; a client draws without it too.
func newSwatch(stored *scene.Image) *swatch {
	const taps = 3 // along each side of a texel
	pixels, err := stored.Decode()
	if err != nil {
		return nil
	}
	var table [256]float32
	for i := range table {
		table[i] = linear(byte(i))
	}
	s, area := new(swatch), pixels.Bounds()
	source := func(tap, size int) int { return (2*tap + 1) * size / (2 * swatchSide * taps) }
	for y := range swatchSide * taps {
		for x := range swatchSide * taps {
			c := color.NRGBAModel.Convert(pixels.At(area.Min.X+source(x, area.Dx()), area.Min.Y+source(y, area.Dy()))).(color.NRGBA)
			for channel, value := range [4]float32{table[c.R], table[c.G], table[c.B], float32(c.A) / 255} {
				s[y/taps*swatchSide+x/taps][channel] += value / (taps * taps)
			}
		}
	}
	return s
}

// at returns the texel at a texture coordinate. The picture repeats.
func (s *swatch) at(u, v float32) [4]float32 {
	return s[geom.Floor(v*swatchSide)&(swatchSide-1)*swatchSide+geom.Floor(u*swatchSide)&(swatchSide-1)]
}
