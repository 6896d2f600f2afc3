package avatar

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// Intent is what a player asks for in one tick. It is in integers, as on the wire, so
// that a predicting client and the server start from the very same numbers.
type Intent struct {
	Forward, Right int8   // −127 to 127 of full speed, relative to Yaw; a longer vector is shortened
	Run            bool   // full speed is running, not walking
	Yaw            uint16 // the heading of the view, in 65,536ths of a turn
}

// Heading returns Yaw in radians; see [geom.Vec2.Heading].
func (in Intent) Heading() float32 { return float32(in.Yaw) * (2 * math.Pi / 65536) }

// direction returns where the player wants to go, at length one for full speed.
func (in Intent) direction() geom.Vec2 {
	ahead := geom.Facing(in.Heading())
	return ahead.Scale(float32(in.Forward) / 127).Add(ahead.Perp().Scale(float32(in.Right) / 127)).Limit(1)
}
