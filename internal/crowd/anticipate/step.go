package anticipate

import "github.com/throng-crowd/throng/internal/geom"

const (
	// Relaxation is the time in which a velocity comes to the one wanted, in seconds.
	Relaxation = 0.17
	// StuckAfter is how many seconds without progress count as stuck.
	StuckAfter = 10
	// SettleTime is how long a body makes no progress, beside those who fill its goal, until it stops there, in seconds.
	SettleTime = 1.3

	patience = 1.5 // seconds of being held up until wholly impatient
)

// step sets a body's velocity for the coming step.
func step(w *Body, near []neighbour) {
	for i := range near {
		n := &near[i]
		n.to = n.Pos.Sub(w.Pos)
		n.dist, n.width = n.to.Len(), w.Radius+n.Radius
	}
	var way, velocity geom.Vec2
	var speed float32
	going := w.Aim != geom.Vec2{}
	if going {
		way, speed = w.pace(near)
		w.settle(near[:w.Touching])
	} else {
		velocity, w.Manner = w.makeWay(near), Manner{}
	}
	w.measure(near[:w.Close])
	if going && len(near) > 0 && w.Walking != settled {
		velocity = w.steer(way, speed, near)
	} else if velocity = w.relax(velocity); going && len(near) == 0 {
		velocity = w.relax(way.Scale(speed))
	}
	if w.Walking == settled {
		w.Walking = 0
	}
	w.Vel = w.touch(velocity, near[:w.Touching])
}

// relax returns a body's velocity after a step of changing it towards another.
func (w *Body) relax(towards geom.Vec2) geom.Vec2 {
	return w.Vel.Lerp(towards, min(1, w.Dt/Relaxation))
}

// pace returns the direction and the speed that the crowd leaves to a body that is going somewhere.
func (w *Body) pace(near []neighbour) (way geom.Vec2, speed float32) {
	if w.lean -= w.lean * w.Dt / leanTime; w.Bend != 0 || geom.Abs(w.lean) < 0.01 {
		w.lean = w.Bend
	}
	way, speed = w.Aim, w.crowdSpeed(w.Aim, near)
	if speed < 0.9*w.Speed {
		way = w.roomyWay(1-speed/w.Speed, near[:w.Close])
		speed = w.crowdSpeed(way, near)
	}
	w.feel(w.Vel.Dot(way) < 0.3*speed || w.brushes(near[:w.Touching]))
	return way, speed
}

// feel lets a body's impatience grow while it is held up, and fade while it is not.
func (w *Body) feel(heldUp bool) {
	if !heldUp {
		w.Impatience, w.desperation = max(0, w.Impatience-w.Dt/patience), max(0, w.desperation-2*w.Dt/despair)
		if w.Impatience == 0 {
			w.side = 0
		}
	} else if w.Impatience < 1 {
		w.Impatience = min(1, w.Impatience+w.Dt/patience)
	} else if w.Walled != Roomy {
		w.desperation = min(1+grace, w.desperation+w.Dt/patience)
	} else {
		w.desperation = min(1+grace, w.desperation+w.Dt/despair)
	}
}

// brushes reports whether a desperate body is still among those that it has set out to get through.
func (w *Body) brushes(near []neighbour) (still bool) {
	if w.desperation > grace {
		for i := range near {
			n := &near[i]
			still = still || n.dist < w.Radius+n.Radius+0.1 && n.to.Dot(w.Aim) > 0 && w.opposes(n)
		}
	}
	return still
}

// settled is the value of [Body.Walking] during the step in which it stops.
const settled = -1

func (w *Body) settle(near []neighbour) {
	if w.Walking != 0 && w.Stalled > SettleTime {
		for i := range near {
			if n := &near[i]; n.Fills(w.Pos, w.Aim, w.Goal, w.Radius) {
				w.Walking = settled
			}
		}
	}
}

// Fills reports whether somebody holds up a body while they stand on its goal, or have stopped nearer to it.
func (n *Other) Fills(pos, aim, goal geom.Vec2, radius float32) bool {
	room, to := radius+n.Radius, n.Pos.Sub(pos)
	return n.Mode != Going && to.Len() < room+0.3 &&
		(n.Pos.Dist(goal) < room || n.Mode == Settled && n.Goal.Dist(goal) < room && to.Dot(aim) > 0)
}

// steer returns the velocity of a body that is going somewhere among others.
func (w *Body) steer(way geom.Vec2, speed float32, near []neighbour) geom.Vec2 {
	wish := way.Scale(speed)
	var aside geom.Vec2
	for i := range near {
		aside = aside.Add(w.sidestep(wish, &near[i]))
	}
	velocity := w.along(wish.Add(aside.Limit(max(speed, 0.5))).Add(w.goRound(near[:w.Touching]).Scale(speed)))
	near = near[:w.Close]
	bias := w.obstacles(speed, near)
	if length := velocity.Len(); length > 0 {
		velocity = w.findGap(velocity.Scale(1/length), min(length, 1.1*speed), bias, near)
	}
	return w.brake(w.along(w.relax(velocity)), near)
}

// follows reports whether a neighbour goes much the same way.
func (w *Body) follows(n *neighbour) bool { return n.Mode == Going && n.Aim.Dot(w.Aim) > 0.5 }
