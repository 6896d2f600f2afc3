package avatar

import "github.com/throng-crowd/throng/internal/navmesh"

// Step moves a player by one intent, over dt seconds. A body has no momentum and is stopped
// only by walls and closures, so the result depends on nothing that a predicting client does not know.
func Step(m *navmesh.Mesh, at navmesh.Point, in Intent, s Settings, dt float32) navmesh.Point {
	if in.Forward == 0 && in.Right == 0 {
		return at
	}
	return m.For(at).MoveAlong(at, at.Pos.Flat().Add(in.direction().Scale(s.Speed(in.Run)*dt)))
}
