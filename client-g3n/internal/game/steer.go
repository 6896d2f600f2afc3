package game

import (
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/predict"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

const (
	keyTurn  = 2.0 // radians a second
	flySpeed = 8.0 // m/s
	flyBoost = 4.0
)

// steer turns the keys that are held, and the script, into movement of the player or of the free camera.
func (g *Game) steer(in Input) {
	keys, dt := &g.controls.keys, in.Seconds
	g.rig.Look(in.Script.Turn+keyTurn*dt*keys.Axis(input.Right, input.Left), keyTurn/2*dt*keys.Axis(input.PageUp, input.PageDown))
	wish := predict.Wish{
		Forward: keys.Axis('W', 'S') + keys.Axis(input.Up, input.Down) + in.Script.Forward,
		Right:   keys.Axis('D', 'A') + in.Script.Right,
		Run:     keys.Held(input.LeftShift, input.RightShift) || in.Script.Run,
		Heading: g.rig.Heading,
	}
	if g.rig.Mode == view.Free {
		far := flySpeed * dt
		if wish.Run {
			far *= flyBoost
		}
		g.rig.Fly(far*wish.Forward, far*wish.Right, far*(keys.Axis('E', 'Q')+keys.Axis(input.Space, 'C')))
		wish = predict.Wish{Heading: g.body.heading}
	}
	camera := g.frame.Camera
	camera.Pose, camera.FOV = g.rig.Pose, g.options.FOV
	g.body.move(dt, wish, camera, g.news.pace, g.state.Conn)
}
