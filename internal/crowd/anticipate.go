package crowd

import "github.com/throng-crowd/throng/internal/geom"

// anticipate is the default model. A body sidesteps whoever it would pass too closely in the next
// seconds, as in the anticipation velocity model (Xu, Chraibi and Seyfried 2021), and walks no faster
// than closes the gap ahead in a fixed time, as in the collision-free speed model (Tordeux, Chraibi
// and Seyfried 2016). One who is held up grows impatient, turns sideways and edges through, which
// is what undoes deadlocks. The parts are sidestep.go, gap.go and contact.go.
type anticipate struct{ *Crowd }

// manner is what the model remembers of a body.
type manner struct {
	impatience  float32 // from zero to one
	desperation float32 // grows while it is wholly impatient; see [walker.width]
	lean        float32 // follows the route's bend, and fades after it
	side        float32 // on which it goes round those who stand in its way: 1 right, −1 left, 0 undecided
}

const (
	relaxation = 0.17 // of velocity, s
	patience   = 1.5  // seconds of being held up until wholly impatient
)

func newAnticipate(c *Crowd) model { return &stepper{c, c.forBodies((&anticipate{c}).move)} }

func (a *anticipate) move(w *walker, index int, s *scratch) {
	self := &a.grid.discs[index]
	wish := a.wish(w, self.slot)
	if w.intent.Pinned {
		a.advance(w, wish)
		return
	}
	rim := a.feelWalls(w)
	near := a.look(w, self, rim.clear, s)
	var velocity geom.Vec2
	if w.aim == (geom.Vec2{}) {
		velocity, w.manner = a.relax(w, makeWay(w, near)), manner{}
	} else {
		velocity = a.steer(w, wish, near, rim, s)
	}
	a.advance(w, touch(w, velocity, near, rim, a.dt))
}

// relax returns a body's velocity after a step of changing it towards another.
func (c *Crowd) relax(w *walker, towards geom.Vec2) geom.Vec2 {
	return w.vel.Lerp(towards, min(1, c.dt/relaxation))
}

// feel lets a body's impatience grow while it is held up, and fade while it is not.
func (a *anticipate) feel(w *walker, heldUp bool) {
	switch {
	case !heldUp:
		w.impatience, w.desperation = max(0, w.impatience-a.dt/patience), max(0, w.desperation-2*a.dt/despair)
		if w.impatience == 0 {
			w.side = 0
		}
	case w.impatience < 1:
		w.impatience = min(1, w.impatience+a.dt/patience)
	case a.cramped(w, 2*w.radius):
		w.desperation = min(1+grace, w.desperation+a.dt/patience)
	default:
		w.desperation = min(1+grace, w.desperation+a.dt/despair)
	}
}

// steer returns the velocity of a body that is going somewhere.
func (a *anticipate) steer(w *walker, wish geom.Vec2, near []neighbour, rim rim, s *scratch) geom.Vec2 {
	if w.lean -= w.lean * a.dt / leanTime; w.bend != 0 || geom.Abs(w.lean) < 0.01 {
		w.lean = w.bend
	}
	way, wished := w.aim, wish.Dot(w.aim)
	speed := crowdSpeed(w, way, wished, near)
	if speed < 0.9*wished {
		way = roomyWay(w, 1-speed/wished, near, rim)
		speed = crowdSpeed(w, way, wished, near)
	}
	wish = way.Scale(speed)
	a.feel(w, w.vel.Dot(way) < 0.3*speed || w.desperation > grace && w.brushes(near))
	if len(near) == 0 {
		return a.relax(w, wish)
	}
	if w.settle(near) {
		return a.relax(w, geom.Vec2{})
	}
	var aside geom.Vec2
	for i := range near {
		aside = aside.Add(a.sidestep(w, wish, &near[i]))
	}
	velocity := rim.along(wish.Add(aside.Limit(max(speed, 0.5))).Add(goRound(w, near).Scale(speed)), a.dt)
	singleFile := rim.clear < w.radius && a.cramped(w, w.radius)
	obstacles, bias := w.obstacles(speed, singleFile, near, s)
	if length := velocity.Len(); length > 0 {
		velocity = findGap(w, velocity.Scale(1/length), min(length, 1.1*speed), obstacles, bias, rim)
	}
	return brake(rim.along(a.relax(w, velocity), a.dt), obstacles, a.dt)
}

// brushes reports whether a body is still among those that it has set out to get through.
func (w *walker) brushes(near []neighbour) bool {
	for i := range near {
		if n := &near[i]; n.dist < w.radius+n.radius+0.1 && n.to.Dot(w.aim) > 0 && w.opposes(n) {
			return true
		}
	}
	return false
}

// follows reports whether a neighbour goes much the same way.
func (w *walker) follows(n *neighbour) bool { return n.mode == going && n.aim.Dot(w.aim) > 0.5 }
