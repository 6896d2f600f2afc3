package scene

import "math"

// Swatch is a small copy of a picture in linear colour, for asking how bright its parts are.
type Swatch struct {
	Mean [3]float32

	width, height int
	texels        [][3]float32
}

// Swatch samples one of the model's pictures, the first time that it is asked for.
func (s *Source) Swatch(picture *Image) *Swatch {
	if s.swatches == nil {
		s.swatches = map[*Image]*Swatch{}
	}
	if s.swatches[picture] == nil {
		s.swatches[picture] = newSwatch(picture)
	}
	return s.swatches[picture]
}

// newSwatch samples a picture. One that is nil or damaged is black.
func newSwatch(picture *Image) *Swatch {
	const widest = 251 // a prime, so as not to fall in step with a pattern
	s := &Swatch{width: 1, height: 1, texels: make([][3]float32, 1)}
	if picture == nil {
		return s
	}
	pixels, err := picture.Decode()
	if err != nil {
		return s
	}
	s.width, s.height = min(widest, pixels.Bounds().Dx()), min(widest, pixels.Bounds().Dy())
	s.texels = make([][3]float32, s.width*s.height)
	for i := range s.texels {
		s.texels[i] = Texel(pixels, [2]float32{(float32(i%s.width) + 0.5) / float32(s.width), (float32(i/s.width) + 0.5) / float32(s.height)})
		for channel, c := range s.texels[i] {
			s.Mean[channel] += c / float32(len(s.texels))
		}
	}
	return s
}

// Over returns the mean colour inside a triangle of texture coordinates.
func (s *Swatch) Over(a, b, c [2]float32) (mean [3]float32) {
	const samples = 32
	for n := range samples {
		u, v := Spread(n)
		x, y := wrapped(a[0]+u*(b[0]-a[0])+v*(c[0]-a[0]), s.width), wrapped(a[1]+u*(b[1]-a[1])+v*(c[1]-a[1]), s.height)
		for channel, value := range s.texels[y*s.width+x] {
			mean[channel] += value / samples
		}
	}
	return mean
}

// Spread returns the n-th of a sequence of points that cover a triangle evenly, as the weights of
// its second and third corners. It steps by powers of the plastic number.
func Spread(n int) (u, v float32) {
	u, v = float32(math.Mod(0.5+float64(n)*0.7548776662, 1)), float32(math.Mod(0.25+float64(n)*0.5698402910, 1))
	if u+v > 1 {
		return 1 - u, 1 - v
	}
	return u, v
}
