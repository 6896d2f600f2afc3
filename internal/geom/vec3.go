package geom

import "gonum.org/v1/gonum/spatial/r3"

// Vec3 is a local point or a direction.
type Vec3 struct{ X, Y, Z float32 }

// Local converts a point in the level's own coordinates, given the level's centre.
func Local(p, origin r3.Vec) Vec3 {
	return Vec3{float32(p.X - origin.X), float32(p.Y - origin.Y), float32(p.Z - origin.Z)}
}

// World is the inverse of [Local].
func (a Vec3) World(origin r3.Vec) r3.Vec {
	return r3.Vec{X: float64(a.X) + origin.X, Y: float64(a.Y) + origin.Y, Z: float64(a.Z) + origin.Z}
}

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec3) Scale(s float32) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the right-handed vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len2 returns the squared length.
func (a Vec3) Len2() float32 { return a.Dot(a) }

// Len returns the length.
func (a Vec3) Len() float32 { return Sqrt(a.Len2()) }

// Dist returns the distance from a to b.
func (a Vec3) Dist(b Vec3) float32 { return a.Sub(b).Len() }

// Unit returns a at length one, or zero for zero.
func (a Vec3) Unit() Vec3 {
	if l := a.Len(); l > 0 {
		return a.Scale(1 / l)
	}
	return Vec3{}
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float32) Vec3 { return a.Add(b.Sub(a).Scale(t)) }

// Flat drops the height.
func (a Vec3) Flat() Vec2 { return Vec2{a.X, a.Z} }
