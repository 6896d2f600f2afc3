package skeleton

import (
	"math"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

// quaternion is a rotation. It need not be of unit length; zero is no rotation.
type quaternion struct {
	v geom.Vec3
	w float32
}

func about(axis geom.Vec3, angle float32) quaternion {
	sin, cos := math.Sincos(float64(angle) / 2)
	return quaternion{axis.Scale(float32(sin)), float32(cos)}
}

// between returns the least rotation from one direction to another.
func between(from, to geom.Vec3) quaternion {
	from, to = from.Unit(), to.Unit()
	return quaternion{from.Cross(to), 1 + from.Dot(to)}
}

// after returns the rotation by p and then by q.
func (q quaternion) after(p quaternion) quaternion {
	return quaternion{p.v.Scale(q.w).Add(q.v.Scale(p.w)).Add(q.v.Cross(p.v)), q.w*p.w - q.v.Dot(p.v)}
}

func (q quaternion) dot(p quaternion) float32 { return q.v.Dot(p.v) + q.w*p.w }

// plus adds a share of p, by whichever of its two signs is nearer.
func (q quaternion) plus(p quaternion, share float32) quaternion {
	if q.dot(p) < 0 {
		share = -share
	}
	return quaternion{q.v.Add(p.v.Scale(share)), q.w + p.w*share}
}

func (q quaternion) matrix() character.Matrix {
	length2 := q.dot(q)
	if length2 < 1e-12 {
		return identity
	}
	s, x, y, z, w := 2/length2, q.v.X, q.v.Y, q.v.Z, q.w
	return character.Matrix{
		{1 - s*(y*y+z*z), s * (x*y - z*w), s * (x*z + y*w)},
		{s * (x*y + z*w), 1 - s*(x*x+z*z), s * (y*z - x*w)},
		{s * (x*z - y*w), s * (y*z + x*w), 1 - s*(x*x+y*y)},
	}
}

// rotationOf returns the unit rotation that takes the axes about where the matrix does.
func rotationOf(m *character.Matrix) quaternion {
	x := column(m, 0).Unit()
	z := x.Cross(column(m, 1)).Unit()
	y := z.Cross(x)
	// Each is the rotation times one of its own components; the longest is the most exact.
	var best quaternion
	for _, q := range [...]quaternion{
		{geom.Vec3{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X}, 1 + x.X + y.Y + z.Z},
		{geom.Vec3{X: 1 + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: x.Z + z.X}, y.Z - z.Y},
		{geom.Vec3{X: x.Y + y.X, Y: 1 - x.X + y.Y - z.Z, Z: y.Z + z.Y}, z.X - x.Z},
		{geom.Vec3{X: x.Z + z.X, Y: y.Z + z.Y, Z: 1 - x.X - y.Y + z.Z}, x.Y - y.X},
	} {
		if q.dot(q) > best.dot(best) {
			best = q
		}
	}
	return quaternion{}.plus(best, 1/geom.Sqrt(best.dot(best)))
}
