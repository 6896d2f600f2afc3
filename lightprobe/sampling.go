package lightprobe

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/spatial/r3"
)

// random is a SplitMix64 generator. Every probe and patch names its own, so that threads cannot matter.
type random uint64

func newRandom(keys ...uint64) random {
	var r random
	for _, key := range keys {
		r ^= random(key)
		r = random(r.bits())
	}
	return r
}

func (r *random) bits() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (r *random) float() float64 { return float64(r.bits()>>11) / (1 << 53) }

// sobol returns the i-th point of a scrambled (0,2)-sequence (Kollig and Keller 2002).
// However many points are taken, they cover the unit square evenly.
func sobol(i uint32, scramble uint64) (u, v float64) {
	x, y := bits.Reverse32(i)^uint32(scramble), uint32(scramble>>32)
	for column := uint32(1 << 31); i != 0; i, column = i>>1, column^column>>1 {
		y ^= column * (i & 1)
	}
	return float64(x) / (1 << 32), float64(y) / (1 << 32)
}

// cosineDirection maps the unit square to the hemisphere round n, with a density of cos θ / π.
func cosineDirection(n r3.Vec, u, v float64) r3.Vec {
	s, t := tangents(n)
	sin, cos := math.Sincos(2 * math.Pi * v)
	r := math.Sqrt(u)
	return along(along(r3.Scale(math.Sqrt(1-u), n), s, r*cos), t, r*sin)
}

// sphere yields n directions that cover the sphere evenly: a Fibonacci lattice, turned at random.
func sphere(n int, r *random) func(yield func(r3.Vec) bool) {
	z := 2*r.float() - 1
	sin, cos := math.Sincos(2 * math.Pi * r.float())
	pole := r3.Vec{X: cos * math.Sqrt(1-z*z), Y: sin * math.Sqrt(1-z*z), Z: z}
	s, t := tangents(pole)
	start := r.float()
	return func(yield func(r3.Vec) bool) {
		for i := range n {
			height := 1 - (2*float64(i)+1)/float64(n)
			sin, cos := math.Sincos(2 * math.Pi * (start + float64(i)/math.Phi))
			ring := math.Sqrt(1 - height*height)
			if !yield(along(along(r3.Scale(height, pole), s, ring*cos), t, ring*sin)) {
				return
			}
		}
	}
}
