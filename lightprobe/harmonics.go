package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// RGB is a colour, or an amount of light, in linear sRGB.
type RGB struct{ R, G, B float32 }

func (a RGB) plus(b RGB) RGB       { return RGB{a.R + b.R, a.G + b.G, a.B + b.B} }
func (a RGB) times(b RGB) RGB      { return RGB{a.R * b.R, a.G * b.G, a.B * b.B} }
func (a RGB) scaled(k float64) RGB { f := float32(k); return RGB{a.R * f, a.G * f, a.B * f} }
func (a RGB) mean() float64        { return float64(a.R+a.G+a.B) / 3 }

// SH is the radiance that arrives at a point, as nine real spherical harmonics of red, green
// and blue: r, g, b of the first, then of the second, and so on. Their order is 1, y, z, x, xy,
// yz, 3z²−1, xz, x²−y², over the direction that the light comes from. A uniform radiance of one
// has a first coefficient of 3.544908. This is the layout of three.js's SphericalHarmonics3.
type SH [27]float32

func basis(d r3.Vec) [9]float64 {
	return [9]float64{
		0.28209479177,
		0.48860251190 * d.Y, 0.48860251190 * d.Z, 0.48860251190 * d.X,
		1.09254843059 * d.X * d.Y, 1.09254843059 * d.Y * d.Z, 0.31539156525 * (3*d.Z*d.Z - 1),
		1.09254843059 * d.X * d.Z, 0.54627421530 * (d.X*d.X - d.Y*d.Y),
	}
}

// cosineLobe turns radiance into irradiance, harmonic by harmonic (Ramamoorthi and Hanrahan 2001).
var cosineLobe = [9]float64{
	math.Pi,
	2 * math.Pi / 3, 2 * math.Pi / 3, 2 * math.Pi / 3,
	math.Pi / 4, math.Pi / 4, math.Pi / 4, math.Pi / 4, math.Pi / 4,
}

// Irradiance returns the light that falls on a surface with the given unit normal: π under a
// uniform radiance of one. A matt surface shows its albedo times this, over π. Nine harmonics
// dip below zero behind a strong light; that is returned as zero.
func (h SH) Irradiance(normal r3.Vec) RGB {
	var sum RGB
	for i, y := range basis(normal) {
		sum = sum.plus(RGB{h[3*i], h[3*i+1], h[3*i+2]}.scaled(y * cosineLobe[i]))
	}
	return RGB{max(0, sum.R), max(0, sum.G), max(0, sum.B)}
}

// add takes in light from one direction: a radiance times the solid angle that it fills.
func (h *SH) add(from r3.Vec, light RGB) {
	for i, y := range basis(from) {
		k := float32(y)
		h[3*i] += k * light.R
		h[3*i+1] += k * light.G
		h[3*i+2] += k * light.B
	}
}

func (h *SH) addScaled(other *SH, k float64) {
	f := float32(k)
	for i := range h {
		h[i] += f * other[i]
	}
}

// unlike returns how far apart the irradiances of two sets of harmonics are, as a root mean
// square over all normals and relative to the brighter.
func (h *SH) unlike(other *SH) float64 {
	var gap, a, b float64
	for i := range h {
		x, y := float64(h[i])*cosineLobe[i/3], float64(other[i])*cosineLobe[i/3]
		gap, a, b = gap+(x-y)*(x-y), a+x*x, b+y*y
	}
	if gap == 0 {
		return 0
	}
	return math.Sqrt(gap / max(a, b))
}
