// Package predict moves the player at once, and mends the guess when the server answers.
//
// The server takes one intent a tick, but keys go down between ticks. So the player's wish is
// summed frame by frame, the body is shown where the sum so far would take it, and the whole
// sum is the tick's intent. The view answers a key on the next frame, and never has to wait
// for a tick or be drawn back to one.
package predict

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	teleport = 3   // metres: a larger correction is taken at once
	mendLag  = 0.1 // seconds in which a correction fades by a factor of e
)

// Wish is what the player's hands ask for.
type Wish struct {
	Forward, Right float32 // −1 to 1
	Heading        float32
	Run            bool
	Slow           float32 // above one, it divides the speed
}

// Send sends one tick's intent, and reports whether it could.
type Send func(avatar.Intent) bool

// Player is the predicted body.
type Player struct {
	// Settings are the server's; a reload may change them.
	Settings avatar.Settings

	mesh *navmesh.Mesh
	tick float32       // seconds
	at   navmesh.Point // after the last intent sent

	elapsed float32   // seconds into this tick
	sum     geom.Vec2 // metres wished in this tick
	ran     bool      // in this tick
	shown   geom.Vec3
	mend    geom.Vec3 // what is left of past corrections
}

// New returns a player standing at a point that the server gave. A tick lasts the given seconds.
func New(mesh *navmesh.Mesh, s avatar.Settings, tick float32, at navmesh.Point) *Player {
	return &Player{Settings: s, mesh: mesh, tick: tick, at: at, shown: at.Pos}
}

// Close makes those zones of the navmesh the closed ones. It passes over any that the navmesh lacks.
func (p *Player) Close(zones []int) {
	p.mesh = p.mesh.Closing(slices.DeleteFunc(zones, func(zone int) bool { return zone < 0 || zone >= p.mesh.Zones() }))
}

// Feet returns where to show the player.
func (p *Player) Feet() geom.Vec3 { return p.shown.Add(p.mend) }

// Advance lets dt seconds of the world's time pass, and sends an intent for each tick that ends.
func (p *Player) Advance(dt float32, w Wish, send Send) {
	p.mend = p.mend.Scale(1 - view.Ease(dt, mendLag))
	velocity := p.velocity(w)
	for dt > 0 {
		part := min(dt, p.tick-p.elapsed)
		p.sum, p.ran = p.sum.Add(velocity.Scale(part)), p.ran || w.Run
		ended := part == p.tick-p.elapsed
		p.elapsed, dt = p.elapsed+part, dt-part
		if ended {
			p.commit(p.intent(w.Heading), send)
		}
	}
	p.shown = avatar.Step(p.mesh, p.at, p.intent(w.Heading), p.Settings, p.tick).Pos
}

func (p *Player) velocity(w Wish) geom.Vec2 {
	ahead := geom.Facing(w.Heading)
	return ahead.Scale(w.Forward).Add(ahead.Perp().Scale(w.Right)).Limit(1).Scale(p.Settings.Speed(w.Run) / max(w.Slow, 1))
}

// intent returns the intent that covers this tick's sum so far in one whole tick.
func (p *Player) intent(heading float32) avatar.Intent {
	in := avatar.Intent{Run: p.ran, Yaw: uint16(int32(math.Round(float64(view.Turn(0, heading)) * 65536 / (2 * math.Pi))))}
	ahead := geom.Facing(in.Heading())
	share := p.sum.Scale(1 / (p.Settings.Speed(p.ran) * p.tick)).Limit(1)
	in.Forward = int8(math.Round(float64(127 * share.Dot(ahead))))
	in.Right = int8(math.Round(float64(127 * share.Dot(ahead.Perp()))))
	return in
}

func (p *Player) commit(in avatar.Intent, send Send) {
	if send(in) {
		p.at = avatar.Step(p.mesh, p.at, in, p.Settings, p.tick)
	}
	p.elapsed, p.sum, p.ran = 0, geom.Vec2{}, false
}

// Reconcile takes the server's word for where the player is, with the intents that it has yet to apply.
// It returns how far that moved the guess, which is zero when the two agree.
func (p *Player) Reconcile(at navmesh.Point, unapplied []avatar.Intent) float32 {
	for _, in := range unapplied {
		at = avatar.Step(p.mesh, at, in, p.Settings, p.tick)
	}
	moved := at.Pos.Sub(p.at.Pos)
	p.at, p.shown, p.mend = at, p.shown.Add(moved), p.mend.Sub(moved)
	if p.mend.Len() > teleport {
		p.mend = geom.Vec3{}
	}
	return moved.Len()
}
