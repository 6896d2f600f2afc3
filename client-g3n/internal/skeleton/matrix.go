package skeleton

import (
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

var identity = character.Matrix{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}

// product returns the transform that applies b and then a.
func product(a, b *character.Matrix) (m character.Matrix) {
	for i := range m {
		for j := range m[i] {
			m[i][j] = a[i][0]*b[0][j] + a[i][1]*b[1][j] + a[i][2]*b[2][j]
		}
		m[i][3] += a[i][3]
	}
	return m
}

func column(m *character.Matrix, j int) geom.Vec3 {
	return geom.Vec3{X: m[0][j], Y: m[1][j], Z: m[2][j]}
}

func shift(m *character.Matrix, by geom.Vec3) {
	m[0][3], m[1][3], m[2][3] = m[0][3]+by.X, m[1][3]+by.Y, m[2][3]+by.Z
}

// inverse returns the identity for a bone that a clip has shrunk to nothing, as is done to hide a prop.
func inverse(m *character.Matrix) (inv character.Matrix) {
	x, y, z := column(m, 0), column(m, 1), column(m, 2)
	volume := x.Dot(y.Cross(z))
	if geom.Abs(volume) < 1e-20 {
		return identity
	}
	for i, row := range [3]geom.Vec3{y.Cross(z), z.Cross(x), x.Cross(y)} {
		row = row.Scale(1 / volume)
		inv[i] = [4]float32{row.X, row.Y, row.Z, -row.Dot(column(m, 3))}
	}
	return inv
}

// carry returns the transform that turns by q about from, and then takes from to to.
func carry(q quaternion, from, to geom.Vec3) character.Matrix {
	m := q.matrix()
	shift(&m, to.Sub(m.Direction(from)))
	return m
}
