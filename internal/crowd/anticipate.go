package crowd

import "github.com/throng-crowd/throng/internal/geom"

// anticipate is the default model. A body sidesteps whoever it would pass too closely in the next
// seconds, as in the anticipation velocity model (Xu, Chraibi and Seyfried 2021), and walks no faster
// than closes the gap ahead in a fixed time, as in the collision-free speed model (Tordeux, Chraibi
// and Seyfried 2016). One who is held up grows impatient, turns sideways and edges through, which
// is what undoes deadlocks.
type anticipate struct {
	*Crowd
	scratch []scratch
	moveAll func(worker, from, to int)
}

// manner is what the model remembers of a body.
type manner struct {
	impatience float32 // from zero to one
	side       float32 // on which it goes round those who stand in its way: 1 right, −1 left, 0 undecided
}

const (
	horizon    = 2.5  // how far ahead collisions are foreseen, s
	soonest    = 0.35 // the least time that a sidestep is spread over, s
	elbowRoom  = 0.15 // kept between bodies in passing, m
	keepRight  = 0.05 // those who would miss by less than this on the wrong side pass on the right, m
	timeGap    = 0.7  // to whoever is ahead, s
	relaxation = 0.25 // of velocity, s
	patience   = 1.5  // seconds of being held up until wholly impatient
	edging     = 0.35 // a wholly impatient body's speed through those who are in its way, m/s
	circling   = 1.5  // its turn to the right of those who come at it, as a tangent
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

// steer returns the velocity of a body that is going somewhere.
func (a *anticipate) steer(w *walker, wish geom.Vec2, near []neighbour, rim rim) geom.Vec2 {
	speed := wish.Dot(w.aim)
	if w.vel.Dot(w.aim) < 0.3*speed {
		w.impatience = min(1, w.impatience+a.dt/patience)
	} else if w.impatience = max(0, w.impatience-a.dt/patience); w.impatience == 0 {
		w.side = 0
	}
	if len(near) == 0 {
		return wish
	}
	if w.stage == Walking && (w.stalled > settleTime || w.impatience > 0.1) && goalIsFull(w, near) {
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
	way := velocity.Scale(1 / length)
	return way.Scale(min(length, 1.1*speed, headway(w, way, near)))
}

// sidestep returns the change of velocity with which a body would pass a neighbour with room to spare.
func (a *anticipate) sidestep(w *walker, wish geom.Vec2, n *neighbour) geom.Vec2 {
	closing := wish.Sub(n.vel)
	rate2, ahead := closing.Len2(), n.to.Dot(closing)
	if ahead <= 0 || rate2 < 0.01 || ahead > horizon*rate2 {
		return geom.Vec2{}
	}
	when := ahead / rate2
	if w.stage == Walking && w.rest == 0 && n.mode != going && n.dist > w.left()+w.width(n) {
		return geom.Vec2{} // they stand beyond the goal
	}
	right := closing.Perp().Scale(1 / geom.Sqrt(rate2))
	room, miss := w.width(n)+elbowRoom*(1-w.impatience), n.to.Dot(right)
	if geom.Abs(miss) >= room {
		return geom.Vec2{}
	}
	side := a.side(w, n, right, miss)
	weight := min(1, 2*(1-when/horizon))
	if w.follows(n) {
		// Behind someone who is held up too, there is nothing to gain by weaving.
		weight *= min(1, max(0.15, n.vel.Dot(n.aim)))
	}
	return right.Scale(side * weight * min(room+side*miss, 3*(room-geom.Abs(miss))) / max(when, soonest))
}

// side chooses whether to pass a neighbour on the right (1) or the left (−1).
func (a *anticipate) side(w *walker, n *neighbour, right geom.Vec2, miss float32) float32 {
	// Both judge by how they really move, which gives them the same answer.
	if closing := w.vel.Sub(n.vel); n.mode == going && closing.Len2() > 0.04 && closing.Dot(n.to) > 0 {
		miss = closing.Cross(n.to) / closing.Len()
	}
	side := float32(1)
	if miss > keepRight {
		side = -1
	}
	if n.mode == going {
		return side
	}
	open := func(side float32) bool {
		_, reached := a.mesh.Ray(n.point(), n.pos.Add(right.Scale(side*(w.radius+n.radius))))
		return reached
	}
	if !open(side) && open(-side) {
		return -side
	}
	return side
}

// goRound returns the push, as a share of its speed, that takes a held-up body along a row of people who
// cannot make way, or to the right of those who come at it. In a knot, that sets everybody circling one way.
func goRound(w *walker, near []neighbour) geom.Vec2 {
	if w.impatience == 0 {
		return geom.Vec2{}
	}
	var fixed geom.Vec2
	var oncoming float32
	for i := range near {
		n := &near[i]
		if n.dist > w.radius+n.radius+0.5 || n.to.Dot(w.aim) <= 0 {
			continue
		}
		if n.mode > settled {
			fixed = fixed.Add(n.to)
		} else if n.mode == going {
			oncoming = max(oncoming, 0.5-n.aim.Dot(w.aim))
		}
	}
	if fixed == (geom.Vec2{}) {
		return w.aim.Perp().Scale(w.impatience * min(oncoming, 1) * circling)
	}
	if w.side == 0 {
		if w.side = 1; w.aim.Cross(fixed) > 0 {
			w.side = -1
		}
	}
	fixed = fixed.Unit()
	return fixed.Perp().Scale(2 * w.side).Sub(fixed).Scale(w.impatience)
}

// headway returns the speed that the gap ahead allows along a way.
func headway(w *walker, way geom.Vec2, near []neighbour) float32 {
	most := float32(1e9)
	for i := range near {
		n := &near[i]
		ahead, beside, width := n.to.Dot(way), way.Cross(n.to), w.width(n)
		if ahead <= 0 || geom.Abs(beside) >= 0.9*width {
			continue
		}
		least := edging * w.impatience
		if w.follows(n) {
			// Of two who go the same way, just one is behind, and that one waits.
			if n.to.Dot(n.aim.Add(w.aim)) <= 0 {
				continue
			}
			width, least = w.radius+n.radius, least*w.desperation()
		}
		gap := ahead - geom.Sqrt(width*width-beside*beside)
		most = min(most, max(least, gap/timeGap))
	}
	return most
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
			(n.pos.Dist(goal) < room || n.mode == settled && n.aim.Dist(goal) < room && n.to.Dot(w.aim) > 0) {
			return true
		}
	}
	return false
}

// makeWay returns the velocity of a body that stands: zero, unless a player is about to walk into it.
func makeWay(w *walker, near []neighbour) (velocity geom.Vec2) {
	const warning = 0.8 // s
	for i := range near {
		n := &near[i]
		rate2, ahead := n.vel.Len2(), -n.to.Dot(n.vel)
		if n.mode != guest || ahead <= 0 || ahead > warning*rate2 {
			continue
		}
		right := n.vel.Unit().Perp()
		miss := n.to.Dot(right)
		if short := w.radius + n.radius + 0.05 - geom.Abs(miss); short > 0 {
			if miss > 0 {
				short = -short
			}
			velocity = velocity.Add(right.Scale(short / max(ahead/rate2, 0.2)))
		}
	}
	return velocity
}
