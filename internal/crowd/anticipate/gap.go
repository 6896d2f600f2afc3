package anticipate

import "github.com/throng-crowd/throng/internal/geom"

const (
	timeGap  = 0.6  // to whoever is ahead, s
	fileGap  = 1.15 // its factor where there is no room to step aside
	reaction = 0.07 // in which a body slows to that, s
	lane     = 0.6  // those further aside than this share of two bodies' width do not slow a body
	edging   = 0.35 // a wholly impatient body's speed through those who are in its way, m/s

	// What a direction is worth, beside its share of the way wanted.
	sideways = 0.2 // for moving at all
	habit    = 0.3 // for keeping to the present direction
	rightish = 0.3 // for turning right, among those who go other ways
)

// A held-up body tries so many directions to each side, 0.3 radians apart.
const turns, turnCos, turnSin = 5, 0.9553364891, 0.2955202067

// obstacle is a neighbour as it limits a body's speed.
type obstacle struct {
	lane2  float32 // the square of how far aside it must be not to matter; zero if it never does
	width2 float32 // the square of how near their centres may come
	rate   float32 // the speed that each metre of gap allows
	least  float32 // the speed that it allows however near it is
}

// obstacles marks those who limit a body's speed, and says how much it favours turning right.
func (w *Body) obstacles(speed float32, near []neighbour) (bias float32) {
	for i := range near {
		n := &near[i]
		if n.lane2 = 0; n.dist > w.Radius+n.Radius+speed*timeGap*1.5 || n.first != 0 {
			continue
		}
		width, least := n.width, edging*w.Impatience
		if w.follows(n) {
			// Of two who go the same way, just one is behind, and that one waits.
			if n.to.Dot(n.Aim.Add(w.Aim)) <= 0 && n.to.Dot(w.Aim) > 0 {
				continue
			}
			width, least = w.Radius+n.Radius, least*min(1, max(0, w.Stalled/StuckAfter-1))
		} else if n.Mode == Going && n.to.Dot(w.Aim) > 0 {
			bias = rightish
		}
		aside, rate := lane*width, w.haste()/timeGap
		if w.Walled == SingleFile && w.follows(n) {
			aside, rate = 2*width, 1/(timeGap*fileGap)
		}
		n.obstacle = obstacle{aside * aside, width * width, rate, least}
	}
	return bias
}

// findGap returns the velocity along a way, if those ahead allow most of the speed. If not, it turns
// to whichever direction makes the best headway, as in the heuristics of Moussaïd, Helbing and Theraulaz (2011).
func (w *Body) findGap(way geom.Vec2, speed, bias float32, near []neighbour) geom.Vec2 {
	allowed := headway(way, speed, near)
	if allowed >= 0.9*speed {
		return way.Scale(allowed)
	}
	// A direction is worth its product with this, and a little for moving at all.
	favoured := way.Add(w.Vel.Unit().Scale(habit)).Add(way.Perp().Scale(bias))
	best, most := way.Scale(allowed), allowed*(sideways+way.Dot(favoured))
	turn := geom.Vec2{X: 1}
	for range turns {
		turn = turn.Scale(turnCos).Add(turn.Perp().Scale(turnSin))
		for range 2 {
			along := way.Scale(turn.X).Add(way.Perp().Scale(turn.Z))
			value, top := sideways+along.Dot(favoured), speed
			if into := -along.Dot(w.Away); into > 0 {
				top = min(top, w.Clear/(into*Relaxation))
			}
			if turn.Z = -turn.Z; top*value > most {
				if allowed := headway(along, top, near); allowed*value > most {
					best, most = along.Scale(allowed), allowed*value
				}
			}
		}
	}
	return best
}

// headway returns the speed, up to the one given, that the gap ahead allows along a way.
func headway(way geom.Vec2, speed float32, near []neighbour) float32 {
	for i := range near {
		o := &near[i]
		if ahead, beside := o.to.Dot(way), way.Cross(o.to); ahead > 0 && beside*beside < o.lane2 {
			speed = min(speed, max(o.least, (ahead-geom.Sqrt(max(0, o.width2-beside*beside)))*o.rate))
		}
	}
	return speed
}

// brake slows a velocity to what the gap along it allows. Without this, turning left and right by turns
// would add up to walking straight at whoever is ahead.
func (w *Body) brake(velocity geom.Vec2, near []neighbour) geom.Vec2 {
	speed := velocity.Len()
	if speed == 0 {
		return velocity
	}
	excess := 1 - headway(velocity.Scale(1/speed), speed, near)/speed
	return velocity.Scale(1 - excess*min(1, w.Dt/reaction))
}
