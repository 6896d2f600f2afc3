package crowd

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

// turns are the cosines and sines of the directions that a held-up body tries, the least turn first.
var turns = func() (turns [10]geom.Vec2) {
	for i := range turns {
		way := geom.Facing(float32(i/2+1) * 0.3 * float32(1-i%2*2))
		turns[i] = geom.Vec2{X: way.Z, Z: way.X}
	}
	return turns
}()

// obstacle is a neighbour as it limits a body's speed.
type obstacle struct {
	to     geom.Vec2
	lane2  float32 // the square of how far aside it must be not to matter
	width2 float32 // the square of how near their centres may come
	rate   float32 // the speed that each metre of gap allows
	least  float32 // the speed that it allows however near it is
}

// obstacles lists those who limit a body's speed, and says how much it favours turning right.
func (w *walker) obstacles(speed float32, singleFile bool, near []neighbour, s *scratch) (obstacles []obstacle, bias float32) {
	obstacles = s.obstacles[:0]
	for i := range near {
		n := &near[i]
		if n.dist > w.radius+n.radius+speed*timeGap*1.5 || w.goesFirst(n) {
			continue
		}
		width, least := w.width(n), edging*w.impatience
		if w.follows(n) {
			// Of two who go the same way, just one is behind, and that one waits.
			if n.to.Dot(n.aim.Add(w.aim)) <= 0 && n.to.Dot(w.aim) > 0 {
				continue
			}
			width, least = w.radius+n.radius, least*min(1, max(0, w.stalled/stuckAfter-1))
		} else if n.mode == going && n.to.Dot(w.aim) > 0 {
			bias = rightish
		}
		aside, rate := lane*width, w.haste()/timeGap
		if singleFile && w.follows(n) {
			aside, rate = 2*width, 1/(timeGap*fileGap)
		}
		obstacles = append(obstacles, obstacle{n.to, aside * aside, width * width, rate, least})
	}
	return obstacles, bias
}

// findGap returns the velocity along a way, if those ahead allow most of the speed. If not, it turns
// to whichever direction makes the best headway, as in the heuristics of Moussaïd, Helbing and Theraulaz (2011).
func findGap(w *walker, way geom.Vec2, speed float32, obstacles []obstacle, bias float32, rim rim) geom.Vec2 {
	allowed := headway(way, speed, obstacles)
	if allowed >= 0.9*speed {
		return way.Scale(allowed)
	}
	moving := w.vel.Unit()
	worth := func(along geom.Vec2) float32 {
		return sideways + along.Dot(way) + habit*along.Dot(moving) + bias*way.Cross(along)
	}
	best, most := way.Scale(allowed), allowed*worth(way)
	for _, turn := range turns {
		along := way.Scale(turn.X).Add(way.Perp().Scale(turn.Z))
		value, top := worth(along), speed
		if into := -along.Dot(rim.away); into > 0 {
			top = min(top, rim.clear/(into*relaxation))
		}
		if top*value > most {
			if allowed := headway(along, top, obstacles); allowed*value > most {
				best, most = along.Scale(allowed), allowed*value
			}
		}
	}
	return best
}

// headway returns the speed, up to the one given, that the gap ahead allows along a way.
func headway(way geom.Vec2, speed float32, obstacles []obstacle) float32 {
	for _, o := range obstacles {
		if ahead, beside := o.to.Dot(way), way.Cross(o.to); ahead > 0 && beside*beside < o.lane2 {
			speed = min(speed, max(o.least, (ahead-geom.Sqrt(max(0, o.width2-beside*beside)))*o.rate))
		}
	}
	return speed
}

// brake slows a velocity to what the gap along it allows. Without this, turning left and right by turns
// would add up to walking straight at whoever is ahead.
func brake(velocity geom.Vec2, obstacles []obstacle, dt float32) geom.Vec2 {
	speed := velocity.Len()
	if speed == 0 || len(obstacles) == 0 {
		return velocity
	}
	excess := 1 - headway(velocity.Scale(1/speed), speed, obstacles)/speed
	return velocity.Scale(1 - excess*min(1, dt/reaction))
}
