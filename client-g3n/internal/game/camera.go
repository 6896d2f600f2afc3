package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

// place puts the camera in the level, once it is known where the player stands.
func (g *Game) place() {
	o, level := g.options, g.state.Level
	if g.placed || g.body.player == nil && !o.Spectate {
		return
	}
	g.placed = true
	feet := level.Baked.Start.Pos
	if g.body.player != nil {
		feet = g.body.player.Feet()
	}
	g.rig.Pose = view.Pose{Eye: feet.Add(geom.Vec3{Y: avatar.EyeHeight}), Heading: firstHeading(level), Pitch: -0.03}
	if o.Eye != nil || o.Spectate {
		g.rig.Mode = view.Free
	}
	g.body.heading = g.rig.Heading
	if o.Eye != nil {
		g.rig.Pose = view.Towards(geom.Local(*o.Eye, level.World.Origin), g.rig.Eye)
	}
	if o.LookAt != nil {
		g.rig.Pose = view.Towards(g.rig.Eye, geom.Local(*o.LookAt, level.World.Origin))
	}
	if o.Mode != nil {
		g.switchMode(o.Mode)
	}
}

// enter follows a change of level. A free camera stays where it was in the level's own coordinates.
func (g *Game) enter(before, level *link.Level) {
	if before != nil {
		g.rig.Eye = geom.Local(g.rig.Eye.World(before.World.Origin), level.World.Origin)
	}
	if before != nil && before.World.Origin != level.World.Origin {
		g.body.player = nil
	}
	for _, warning := range level.Warnings {
		g.warn(warning)
	}
}

// aim moves the camera, and tells the server of it when it is not at the player's eyes.
func (g *Game) aim(dt float32) {
	level, camera := g.state.Level, &g.frame.Camera
	if g.body.player != nil {
		g.rig.Follow(dt, g.body.player.Feet(), level.Cast)
	}
	camera.Pose, camera.FOV, camera.Far = g.rig.Pose, g.options.FOV, level.Stage.Far(g.rig.Eye)
	g.frame.Stage = level.Stage

	told := protocol.Camera{Off: true}
	if g.rig.Mode != view.FirstPerson {
		told = protocol.Camera{Eye: camera.Eye.World(level.World.Origin), Heading: camera.Heading, Pitch: camera.Pitch, FOV: camera.Diagonal()}
	}
	if told != g.body.told {
		g.body.told = told
		g.state.Conn.Look(told)
	}
}
