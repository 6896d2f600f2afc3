package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// length is r3.Norm without its guard against overflow, which costs ten times as much.
func length(v r3.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }

func distance2(a, b r3.Vec) float64 { return r3.Norm2(r3.Sub(a, b)) }

// unit returns v at length one, or zero for zero.
func unit(v r3.Vec) r3.Vec {
	if l := length(v); l > 0 {
		return r3.Scale(1/l, v)
	}
	return r3.Vec{}
}

// along returns the point t times dir away from p.
func along(p, dir r3.Vec, t float64) r3.Vec {
	return r3.Vec{X: p.X + t*dir.X, Y: p.Y + t*dir.Y, Z: p.Z + t*dir.Z}
}

// blend interpolates between a triangle's three values.
func blend(v *[3]r3.Vec, u, w float64) r3.Vec {
	return along(along(r3.Scale(1-u-w, v[0]), v[1], u), v[2], w)
}

// tangents completes a unit normal to a right-handed frame (Duff and others 2017).
func tangents(n r3.Vec) (s, t r3.Vec) {
	sign := math.Copysign(1, n.Z)
	a := -1 / (sign + n.Z)
	b := n.X * n.Y * a
	return r3.Vec{X: 1 + sign*n.X*n.X*a, Y: sign * b, Z: -sign * n.X}, r3.Vec{X: b, Y: sign + n.Y*n.Y*a, Z: -n.Y}
}

func component(v r3.Vec, axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

func finite(v r3.Vec) bool { return v.X-v.X == 0 && v.Y-v.Y == 0 && v.Z-v.Z == 0 }

// bounds is an axis-aligned box. Unlike an r3.Box it may be flat.
type bounds struct{ low, high r3.Vec }

func noBounds() bounds {
	far := r3.Vec{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	return bounds{far, r3.Scale(-1, far)}
}

func (b bounds) with(p r3.Vec) bounds {
	return bounds{
		r3.Vec{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y), Z: min(b.low.Z, p.Z)},
		r3.Vec{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y), Z: max(b.high.Z, p.Z)},
	}
}

func (b bounds) longestAxis() int {
	switch size := r3.Sub(b.high, b.low); {
	case size.X >= size.Y && size.X >= size.Z:
		return 0
	case size.Y >= size.Z:
		return 1
	}
	return 2
}

// clamp limits x to [0, 1]. The built-in min and max are slower, as they must pass NaN on.
func clamp(x float64) float64 {
	if x > 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0
}

// ease rises smoothly from 0 where x is low to 1 where x is high.
func ease(low, high, x float64) float64 {
	t := clamp((x - low) / (high - low))
	return t * t * (3 - 2*t)
}

// cell names a cube of a grid.
type cell [3]int32

func cellOf(p r3.Vec, side float64) cell {
	return cell{int32(math.Floor(p.X / side)), int32(math.Floor(p.Y / side)), int32(math.Floor(p.Z / side))}
}

// around yields the cell and its 26 neighbours.
func (c cell) around(yield func(cell) bool) {
	for i := range int32(27) {
		if !yield(cell{c[0] + i%3 - 1, c[1] + i/3%3 - 1, c[2] + i/9 - 1}) {
			return
		}
	}
}
