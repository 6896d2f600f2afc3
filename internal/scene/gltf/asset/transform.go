package asset

import "gonum.org/v1/gonum/spatial/r3"

// Transform is an affine transform: where it takes the three axes, and the origin.
type Transform struct{ X, Y, Z, At r3.Vec }

// Identity changes nothing.
var Identity = Transform{X: r3.Vec{X: 1}, Y: r3.Vec{Y: 1}, Z: r3.Vec{Z: 1}}

// Vec makes a vector of the first three numbers.
func Vec(v []float64) r3.Vec { return r3.Vec{X: v[0], Y: v[1], Z: v[2]} }

// fromColumns takes the sixteen numbers of a glTF matrix.
func fromColumns(m []float64) Transform {
	return Transform{Vec(m), Vec(m[4:]), Vec(m[8:]), Vec(m[12:])}
}

// Compose scales, then turns by the quaternion x, y, z, w of any length, then moves.
func Compose(move [3]float64, turn [4]float64, scale [3]float64) Transform {
	x, y, z, w := turn[0], turn[1], turn[2], turn[3]
	s := 0.0
	if length2 := x*x + y*y + z*z + w*w; length2 > 0 {
		s = 2 / length2
	}
	return Transform{
		X:  r3.Scale(scale[0], r3.Vec{X: 1 - s*(y*y+z*z), Y: s * (x*y + z*w), Z: s * (x*z - y*w)}),
		Y:  r3.Scale(scale[1], r3.Vec{X: s * (x*y - z*w), Y: 1 - s*(x*x+z*z), Z: s * (y*z + x*w)}),
		Z:  r3.Scale(scale[2], r3.Vec{X: s * (x*z + y*w), Y: s * (y*z - x*w), Z: 1 - s*(x*x+y*y)}),
		At: Vec(move[:]),
	}
}

// Direction transforms a vector.
func (t Transform) Direction(v r3.Vec) r3.Vec {
	return r3.Add(r3.Add(r3.Scale(v.X, t.X), r3.Scale(v.Y, t.Y)), r3.Scale(v.Z, t.Z))
}

// Point transforms a position.
func (t Transform) Point(p r3.Vec) r3.Vec { return r3.Add(t.Direction(p), t.At) }

// Times returns the transform that applies u, then t.
func (t Transform) Times(u Transform) Transform {
	return Transform{t.Direction(u.X), t.Direction(u.Y), t.Direction(u.Z), t.Point(u.At)}
}

// Plus returns t + weight × u, for blending.
func (t Transform) Plus(weight float64, u Transform) Transform {
	add := func(a, b r3.Vec) r3.Vec { return r3.Add(a, r3.Scale(weight, b)) }
	return Transform{add(t.X, u.X), add(t.Y, u.Y), add(t.Z, u.Z), add(t.At, u.At)}
}

// Determinant is negative for a transform that mirrors, and zero for one that flattens.
func (t Transform) Determinant() float64 { return r3.Dot(t.X, r3.Cross(t.Y, t.Z)) }

func (t Transform) cofactors() Transform {
	return Transform{X: r3.Cross(t.Y, t.Z), Y: r3.Cross(t.Z, t.X), Z: r3.Cross(t.X, t.Y)}
}

// Normal transforms a surface's normal. The result is a unit vector, or zero.
func (t Transform) Normal(n r3.Vec) r3.Vec {
	n = t.cofactors().Direction(n)
	length := r3.Norm(n)
	if !(length > 0) {
		return r3.Vec{}
	}
	if t.Determinant() < 0 {
		length = -length
	}
	return r3.Scale(1/length, n)
}

// Inverse returns the transform that undoes t, whose determinant must not be zero.
func (t Transform) Inverse() Transform {
	c := Transform{}.Plus(1/t.Determinant(), t.cofactors())
	u := Transform{
		X: r3.Vec{X: c.X.X, Y: c.Y.X, Z: c.Z.X},
		Y: r3.Vec{X: c.X.Y, Y: c.Y.Y, Z: c.Z.Y},
		Z: r3.Vec{X: c.X.Z, Y: c.Y.Z, Z: c.Z.Z},
	}
	u.At = r3.Scale(-1, u.Direction(t.At))
	return u
}
