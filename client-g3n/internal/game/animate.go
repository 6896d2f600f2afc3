package game

import (
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/protocol"
)

// cameraRoom is in metres. The crowd makes way for the player and not for the camera behind them, whose view a head would fill.
const cameraRoom = 1.1

// animate moves the crowd, and chooses what to draw of it.
func (g *Game) animate(in Input) {
	conn, level := g.state.Conn, g.state.Level
	before := g.tick
	g.poses, g.tick = conn.Poses(g.poses[:0])
	step := people.Step{Poses: g.poses, Real: in.Seconds, World: float32(min(g.tick-before, 100) * conn.Welcome().TickSeconds)}
	viewer := people.Viewer{Camera: g.frame.Camera, Detail: g.options.Detail, Sight: g.sight()}
	viewer.Detail.Whole = in.OneByOne
	if g.rig.Mode == view.ThirdPerson {
		viewer.Room = cameraRoom
	}

	// The replica has the player's body a round trip late.
	if own := slices.IndexFunc(g.poses, func(p protocol.Pose) bool { return p.ID == g.body.id }); own >= 0 && g.body.player != nil {
		feet := g.body.player.Feet()
		g.poses[own].Position, g.poses[own].Heading = feet.World(level.World.Origin), float64(g.body.heading)
		step.Own, step.OwnSeconds = g.body.id, in.Seconds*float32(min(g.news.pace.Speed, 1))
		if g.rig.Mode == view.FirstPerson {
			viewer.Hide = g.body.id
		}
	}
	g.crowd.Advance(level.People, step)
	g.crowd.Draw(viewer, &g.frame.People)
	if !g.news.pace.Paused {
		g.speech.hear(conn.Events(), g.tick, in.Seconds)
	}
	g.arrival.note(g.news.tick, conn.Welcome().TickSeconds, len(g.crowd.People()))
}

// sight returns the distance by which people fade out, so that none is seen to appear. A free camera is for seeing all.
func (g *Game) sight() float32 {
	w := g.state.Level.World
	switch {
	case g.rig.Mode == view.Free:
		return 0
	case w.Sight > 0 && w.Range > 0:
		return float32(min(w.Sight, w.Range))
	}
	return float32(max(w.Sight, w.Range))
}
