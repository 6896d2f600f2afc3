// Package anticipate is the arithmetic of the default movement model: from a body and its neighbours, its next velocity.
//
// A body sidesteps whoever it would pass too closely in the next seconds, as in the anticipation velocity model
// (Xu, Chraibi and Seyfried 2021), and walks no faster than closes the gap ahead in a fixed time, as in the
// collision-free speed model (Tordeux, Chraibi and Seyfried 2016). One who is held up grows impatient, turns
// sideways and edges through, which is what undoes deadlocks.
//
// Fill a [Batch], and step it. All that [step] calls keeps to the part of Go that internal/widen turns into
// vector instructions; run go generate after changing any of it.
package anticipate

import "github.com/throng-crowd/throng/internal/geom"

//go:generate go run ../../widen step step_amd64.s

// Body is somebody who is to move. A step changes its first eight numbers.
type Body struct {
	Vel geom.Vec2
	Manner
	Walking Flag    // along a route; a step clears it if the body stops beside those who fill its goal
	Stalled float32 // seconds since it last got nearer

	Pos    geom.Vec2
	Aim    geom.Vec2 // the unit direction that it wants, or zero
	Target geom.Vec2 // its route's next corner
	Goal   geom.Vec2
	Speed  float32 // that it wants along Aim
	Liking float32 // the speed at which it likes to walk
	Rest   float32 // metres from Target to Goal
	Bend   float32 // the way that the route turns at Target: 1 right, −1 left, 0 not at all
	Radius float32

	Rim
	Walled Walled
	// Its neighbours come in order: so many are within [Touching] of it, and so many within [Closeness].
	Touching, Close int32
	Apart           geom.Vec2 // the unit vector to anybody on the very same spot
	Dt              float32   // the step, s
}

func (w *Body) left() float32 { return w.Rest + w.Target.Dist(w.Pos) }

// Touching is the gap between two bodies within which they may count as in contact, in metres.
const Touching = 0.5

// Closeness returns how near somebody's centre must be for them to slow a body, given their two radii and its speed.
func Closeness(radii, speed float32) float32 {
	return max(crowdingRange, radii+max(Touching, speed*timeGap*1.5))
}

// Walled says how near the walls are on both sides of a body.
type Walled int32

// The degrees.
const (
	Roomy      Walled = iota
	Cramped           // within two radii; it need not be told until it is wholly impatient
	SingleFile        // within one
)

// Flag is a bool as wide as a number.
type Flag int32

// Manner is what the model remembers of a body.
type Manner struct {
	Impatience  float32 // from zero to one
	desperation float32 // grows while it is wholly impatient; see [Body.width]
	lean        float32 // follows the route's bend, and fades after it
	side        float32 // on which it goes round those who stand in its way: 1 right, −1 left, 0 undecided
}

// Rim is how a body lies to the edge of the mesh.
type Rim struct {
	Clear float32   // no wall is nearer, m
	Away  geom.Vec2 // unit, from the nearest wall; zero if none is known
	Push  geom.Vec2 // the move that would take a body wider than the mesh's inset out of the real walls, m
}

// along takes from a velocity what would carry a body into the nearest wall within the step.
func (w *Body) along(velocity geom.Vec2) geom.Vec2 {
	return velocity.Sub(w.Away.Scale(min(0, velocity.Dot(w.Away)+w.Clear/w.Dt)))
}

// Other is what a body sees of somebody else.
type Other struct {
	Pos, Vel geom.Vec2
	Aim      geom.Vec2 // the unit direction that they want, if they are going
	Goal     geom.Vec2 // where they are going, or have settled
	Left     float32   // metres to walk, if they are going
	Radius   float32
	Mode     Mode
	Room     float32 // for one who stands with a wall on one side of them, the other side: 1 right, −1 left
}

// Mode is what somebody is doing.
type Mode int32

// The modes.
const (
	Going    Mode = iota
	Standing      // and may be pushed
	Settled       // standing, at the goal that they last had
	Pinned
	Guest // moved by something else
	Ghost // nobody's neighbour
)

// neighbour is somebody whom a body heeds, and what it has worked out about them.
type neighbour struct {
	Other
	to    geom.Vec2 // from the body to them
	dist  float32
	width float32 // how near the body likes their centres to come
	first Flag    // the body goes first
	obstacle
	contact
}

// These stand in for the built-in functions, which are slower and differ from the vector instructions at NaN and −0.

func min(a, b float32) float32 { return geom.Min(a, b) }
func max(a, b float32) float32 { return geom.Max(a, b) }
