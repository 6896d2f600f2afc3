package crowd

import "github.com/throng-crowd/throng/internal/geom"

// anticipate is the default model. A body sidesteps whoever it would pass too closely in the next
// seconds, as in the anticipation velocity model (Xu, Chraibi and Seyfried 2021), and walks no faster
// than closes the gap ahead in a fixed time, as in the collision-free speed model (Tordeux, Chraibi
// and Seyfried 2016). One who is held up grows impatient, turns sideways and edges through, which
// is what undoes deadlocks. The parts are sidestep.go, gap.go and contact.go.
type anticipate struct {
	*Crowd
	scratch []scratch
	moveAll func(worker, from, to int)
}

// manner is what the model remembers of a body.
type manner struct {
	impatience  float32 // from zero to one
	desperation float32 // grows while it is wholly impatient; see [walker.width]
	side        float32 // on which it goes round those who stand in its way: 1 right, −1 left, 0 undecided
}

const (
	relaxation = 0.25 // of velocity, s
	patience   = 1.5  // seconds of being held up until wholly impatient
	settleTime = 0.8  // without progress beside those who fill its goal, until it stops there, s
)

func newAnticipate(c *Crowd) model {
	a := &anticipate{Crowd: c, scratch: make([]scratch, c.pool.Workers())}
	a.moveAll = func(worker, from, to int) {
		for i := from; i < to; i++ {
			if self := &c.grid.discs[i]; self.slot >= 0 {
				a.move(self, &a.scratch[worker])
			}
		}
	}
	return a
}

func (a *anticipate) step() { a.pool.For(len(a.grid.discs), 256, a.moveAll) }

func (a *anticipate) move(self *disc, s *scratch) {
	w := &a.walkers[self.slot]
	wish := a.wish(w, self.slot)
	if w.intent.Pinned {
		w.aim = geom.Vec2{}
		a.advance(w, geom.Vec2{}, a.dt)
		return
	}
	rim := a.feelWalls(w)
	near := a.look(w, self, rim.clear, s)
	velocity := wish
	if w.aim == (geom.Vec2{}) {
		velocity, w.manner = makeWay(w, near), manner{}
	} else {
		velocity = a.steer(w, wish, near, rim)
	}
	velocity = w.vel.Lerp(velocity, min(1, a.dt/relaxation))
	a.advance(w, touch(w, velocity, near, rim, a.dt), a.dt)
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
	case a.cramped(w):
		w.desperation = min(1+grace, w.desperation+a.dt/patience)
	default:
		w.desperation = min(1+grace, w.desperation+a.dt/despair)
	}
}

// steer returns the velocity of a body that is going somewhere.
func (a *anticipate) steer(w *walker, wish geom.Vec2, near []neighbour, rim rim) geom.Vec2 {
	speed := wish.Dot(w.aim)
	a.feel(w, w.vel.Dot(w.aim) < 0.3*speed)
	if len(near) == 0 {
		return wish
	}
	if w.stage == Walking && w.stalled > settleTime && goalIsFull(w, near) {
		w.arrive(true)
		return geom.Vec2{}
	}
	var aside geom.Vec2
	for i := range near {
		aside = aside.Add(a.sidestep(w, wish, &near[i]))
	}
	velocity := rim.along(wish.Add(aside.Limit(max(speed, 0.5))).Add(goRound(w, near).Scale(speed)), a.dt)
	length := velocity.Len()
	if length == 0 {
		return velocity
	}
	return findGap(w, velocity.Scale(1/length), min(length, 1.1*speed), near, rim)
}

// follows reports whether a neighbour goes much the same way.
func (w *walker) follows(n *neighbour) bool { return n.mode == going && n.aim.Dot(w.aim) > 0.5 }

// goalIsFull reports whether a body stands by someone who is on its goal, or who stopped nearer to it.
func goalIsFull(w *walker, near []neighbour) bool {
	goal := w.goal.Pos.Flat()
	for i := range near {
		n := &near[i]
		room := w.radius + n.radius
		if n.mode != going && n.dist < room+0.3 &&
			(n.pos.Dist(goal) < room || n.mode == settled && n.goal.Dist(goal) < room && n.to.Dot(w.aim) > 0) {
			return true
		}
	}
	return false
}
