// Package geom holds the float32 vectors of the hot loops.
//
// Space is glTF's: metres, right-handed, Y up. Values are local: relative to the
// level's centre, so that float32 keeps sub-millimetre precision in a level that
// lies far from its own origin. [Local] and [Vec3.World] convert.
package geom

import "math"

// Vec2 is a horizontal vector. It is not in plan coordinates, where north is −Z.
type Vec2 struct{ X, Z float32 }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec2) Scale(s float32) Vec2 { return Vec2{a.X * s, a.Z * s} }

// Dot returns the scalar product.
func (a Vec2) Dot(b Vec2) float32 { return a.X*b.X + a.Z*b.Z }

// Cross is positive when b points to the side of a that [Vec2.Perp] does.
func (a Vec2) Cross(b Vec2) float32 { return a.X*b.Z - a.Z*b.X }

// Perp returns a turned a quarter from +X towards +Z: to the right of someone walking along a.
func (a Vec2) Perp() Vec2 { return Vec2{-a.Z, a.X} }

// Len2 returns the squared length.
func (a Vec2) Len2() float32 { return a.Dot(a) }

// Len returns the length.
func (a Vec2) Len() float32 { return Sqrt(a.Len2()) }

// Dist returns the distance from a to b.
func (a Vec2) Dist(b Vec2) float32 { return a.Sub(b).Len() }

// Unit returns a at length one, or zero for zero.
func (a Vec2) Unit() Vec2 {
	if l := a.Len(); l > 0 {
		return a.Scale(1 / l)
	}
	return Vec2{}
}

// Limit returns a, shortened to the length most if it is longer.
func (a Vec2) Limit(most float32) Vec2 {
	if l2 := a.Len2(); l2 > most*most {
		return a.Scale(most / Sqrt(l2))
	}
	return a
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Vec2) Lerp(b Vec2, t float32) Vec2 { return Vec2{a.X + (b.X-a.X)*t, a.Z + (b.Z-a.Z)*t} }

// At lifts a to the height y.
func (a Vec2) At(y float32) Vec3 { return Vec3{a.X, y, a.Z} }

// OnSegment returns the point of the segment from p to q that is nearest to a.
func (a Vec2) OnSegment(p, q Vec2) Vec2 {
	d := q.Sub(p)
	t, l2 := a.Sub(p).Dot(d), d.Len2()
	if t <= 0 {
		return p
	}
	if t >= l2 {
		return q
	}
	return p.Add(d.Scale(t / l2))
}

// Heading returns the angle of a about +Y in radians: 0 faces +Z, as a glTF model does, and π/2 faces +X.
// It is good to a millionth, by the polynomial 4.4.49 of Abramowitz and Stegun.
func (a Vec2) Heading() float32 {
	x, z := Abs(a.X), Abs(a.Z)
	if x == 0 && a.Z >= 0 {
		return 0
	}
	// The angle is a quarter turn's half, and what lies between that and a.
	t := (x - z) / (x + z)
	s := t * t
	s2 := s * s
	low := 1 + s*-0.3333314528 + s2*(0.1999355085+s*-0.1420889944)
	high := 0.1065626393 + s*-0.0752896400 + s2*(0.0429096138+s*-0.0161657367+s2*0.0028662257)
	angle := math.Pi/4 + t*(low+s2*s2*high)
	const sign = 1 << 31
	signed := func(v, as float32) float32 {
		return math.Float32frombits(math.Float32bits(v)&^sign | math.Float32bits(as)&sign)
	}
	return signed(math.Pi/2-signed(math.Pi/2-angle, a.Z), a.X)
}

// Facing returns the unit vector with the given [Vec2.Heading].
func Facing(heading float32) Vec2 {
	sin, cos := math.Sincos(float64(heading))
	return Vec2{float32(sin), float32(cos)}
}

// Sqrt is the float32 square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs is the float32 absolute value.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Floor returns the greatest integer that is not above x.
func Floor(x float32) int {
	i := int(x)
	if float32(i) > x {
		i--
	}
	return i
}

// Min is the built-in min without its care for NaN and −0, which makes that one several times as slow.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max is to the built-in max as [Min] is to min.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
