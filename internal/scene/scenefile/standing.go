package scenefile

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// standingRoom estimates the area of floor that has head room: as the level is, and with every face turned.
func standingRoom(s *scene.Scene, v *survey) (asItIs, turned float64) {
	const samples, level, knee, headRoom = 2000, 0.7, 0.05, 1.75
	solids := scene.NewBVH(s, scene.Solid)
	share, due, count := v.seen[axisY]/samples, 0.0, 0
	for f := range solidFaces(s) {
		if math.Abs(r3.Unit(f.front).Y) < level {
			continue
		}
		for due += math.Abs(f.front.Y); due >= share && share > 0; due -= share {
			count++
			if at := spotOn(f, count); solids.Blocked(at.Add(geom.Vec3{Y: knee}), at.Add(geom.Vec3{Y: headRoom})) {
				continue
			}
			if f.front.Y > 0 || twoSided(s, f.mesh) {
				asItIs += share
			}
			if f.front.Y < 0 || twoSided(s, f.mesh) {
				turned += share
			}
		}
	}
	return asItIs, turned
}

func spotOn(f face, n int) geom.Vec3 {
	u, v := scene.Spread(n)
	return f.corners[0].Lerp(f.corners[1], u).Add(f.corners[2].Sub(f.corners[0]).Scale(v))
}

// opposesNormals reports whether most of the area has normals that point out of its back.
func opposesNormals(s *scene.Scene) bool {
	opposed, all := 0.0, 0.0
	for f := range solidFaces(s) {
		m, area := &s.Meshes[f.mesh], r3.Norm(f.front)
		if all += area; m.Normals != nil && r3.Dot(f.front, widen(m.Normals[m.Indices[3*f.index]])) < 0 {
			opposed += area
		}
	}
	return opposed > 0.8*all
}
