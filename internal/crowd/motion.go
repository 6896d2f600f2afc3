package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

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

// advance moves a body at a velocity for a whole step.
func (c *Crowd) advance(w *walker, velocity geom.Vec2) {
	from := w.at
	c.shift(w, velocity.Limit(w.top), w.dt)
	c.moved(w, from)
}

// shift moves a body at a velocity for dt seconds, as far as the walls allow.
func (c *Crowd) shift(w *walker, velocity geom.Vec2, dt float32) {
	if w.aim == (geom.Vec2{}) && velocity.Len2() < restSpeed*restSpeed*dt/w.dt*dt/w.dt {
		w.vel = geom.Vec2{}
		return
	}
	from := w.at.Pos.Flat()
	to := from.Add(velocity.Scale(dt))
	if w.at, w.vel = c.meshOf(w).MoveAlong(w.at, to), velocity; w.at.Pos.Flat() != to {
		// The wall takes the part that runs into it.
		into := to.Sub(w.at.Pos.Flat()).Unit()
		w.vel = velocity.Sub(into.Scale(max(0, velocity.Dot(into))))
	}
}

// moved ends a body's step, which began at from.
func (c *Crowd) moved(w *walker, from navmesh.Point) {
	step := w.at.Pos.Sub(from.Pos)
	if step.Y != 0 || w.rise != 0 {
		if w.rise += (step.Y/w.dt - w.rise) * min(1, w.dt/riseTime); geom.Abs(w.rise) < 1e-3 || step == (geom.Vec3{}) {
			w.rise = 0
		}
	}
	if w.far && step.Flat().Len2() > gradeSpan*gradeSpan {
		w.grade = step.Y / step.Flat().Len()
	} else if step.Y != 0 || w.grade != 0 {
		if w.grade += (step.Y - w.grade*min(step.Flat().Len(), gradeSpan)) / gradeSpan; geom.Abs(w.grade) < 1e-4 {
			w.grade = 0
		}
	}
	if from.Poly != w.at.Poly && (leaves(c.mesh, from, w.at) || w.view != nil && leaves(w.view.mesh, from, w.at)) {
		w.reconsider()
	}
	if c.face(w); c.ended[w.slot] != w.progress() {
		c.ended[w.slot] = w.progress()
	}
	if now := squareOf(w.at.Pos.Flat()); now != squareOf(from.Pos.Flat()) {
		c.census.squares[w.slot] = now
	}
	if c.detail != nil {
		c.review(w)
	}
}

// leaves reports whether a step went out of a closed zone.
func leaves(m *navmesh.Mesh, from, to navmesh.Point) bool { return m.Closed(from) && !m.Closed(to) }

// face turns a body the way that it walks. The way that it wants counts too, so that being jostled does not spin it.
func (c *Crowd) face(w *walker) {
	want := w.intent.Face
	if w.aim != (geom.Vec2{}) {
		want = w.vel.Add(w.aim.Scale(0.3 + geom.Max(0, -w.vel.Dot(w.aim))))
	}
	if want = want.Unit(); want == (geom.Vec2{}) {
		return
	}
	if want.Dot(w.facing) >= c.turn.X || w.far {
		w.facing = want
		return
	}
	sin := c.turn.Z
	if w.facing.Cross(want) < 0 {
		sin = -sin
	}
	w.facing = w.facing.Scale(c.turn.X).Add(w.facing.Perp().Scale(sin)).Unit()
}
