package crowd

import "github.com/throng-crowd/throng/internal/geom"

const (
	turnRate  = 6    // radians a second
	riseTime  = 0.3  // over which vertical speed is averaged, s
	restSpeed = 0.05 // slower than this, one who wants to stand stands, m/s
	dodge     = 1.5  // the speed that anyone may reach to get out of the way, m/s
)

// topSpeed bounds a body's speed in the coming step.
func (w *walker) topSpeed() float32 {
	in := &w.intent
	sum := func(v geom.Vec2) float32 { return geom.Abs(v.X) + geom.Abs(v.Z) }
	return max(1.25*(in.Speed+sum(in.Steer)), sum(w.vel), dodge)
}

// advance moves a body at a velocity for dt seconds, as far as the walls allow, and turns it.
func (c *Crowd) advance(w *walker, velocity geom.Vec2, dt float32) {
	from := w.at
	velocity = velocity.Limit(w.topSpeed())
	if w.aim == (geom.Vec2{}) && velocity.Len2() < restSpeed*restSpeed {
		w.vel, w.rise = geom.Vec2{}, 0
	} else {
		to := from.Pos.Flat().Add(velocity.Scale(dt))
		if w.at = c.mesh.MoveAlong(from, to); w.at.Pos.Flat() != to {
			velocity = w.at.Pos.Flat().Sub(from.Pos.Flat()).Scale(1 / dt).Limit(velocity.Len())
		}
		w.vel = velocity
		if w.rise += ((w.at.Pos.Y-from.Pos.Y)/dt - w.rise) * min(1, dt/riseTime); geom.Abs(w.rise) < 1e-3 {
			w.rise = 0
		}
	}
	c.face(w)
}

// face turns a body the way that it walks. The way that it wants counts too, so that being jostled does not spin it.
func (c *Crowd) face(w *walker) {
	want := w.intent.Face
	if w.aim != (geom.Vec2{}) {
		want = w.vel.Add(w.aim.Scale(0.3 + max(0, -w.vel.Dot(w.aim))))
	}
	if want = want.Unit(); want == (geom.Vec2{}) {
		return
	}
	if want.Dot(w.facing) >= c.turn.X {
		w.facing = want
		return
	}
	sin := c.turn.Z
	if w.facing.Cross(want) < 0 {
		sin = -sin
	}
	w.facing = w.facing.Scale(c.turn.X).Add(w.facing.Perp().Scale(sin)).Unit()
}
