package spawn

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// Viewer is a player or a camera.
type Viewer struct {
	Key  uint64  // the same at every step; a new key is a join
	Eye  r3.Vec  // a jump of more than ten metres, beyond what 30 m/s explains, is a teleport
	Look r3.Vec  // the direction of view, of any length
	FOV  float64 // from corner to corner of the view; zero is 120°
}

// Sight says what counts as being seen.
type Sight struct {
	Distance      float64 // metres; nobody is seen farther off, so fade people out by then
	Margin        float64 // added all round the view, for a sudden turn
	Near          float64 // metres; so close, someone is seen whichever way the viewer faces
	Height, Width float64 // metres, of the largest person
}

// DefaultSight returns values that suit a first-person game.
func DefaultSight() Sight {
	return Sight{Distance: 60, Margin: 35 * math.Pi / 180, Near: 6, Height: 2, Width: 1}
}

// Occluder is whatever blocks the view.
type Occluder interface {
	// Blocked reports whether something opaque lies between the points.
	Blocked(from, to r3.Vec) bool
}

const (
	lead       = 0.3 // seconds for which a viewer is taken to keep moving and turning: what they see lags the server
	leeway     = 2   // metres added to the sight distance, for a step and for the edge of a body
	teleport   = 10  // metres
	topSpeed   = 30  // m/s
	defaultFOV = 2 * math.Pi / 3
)

// Lookout follows the viewers, and says what they could see now or in a moment.
type Lookout struct {
	sight    Sight
	occluder Occluder
	eyes     []eye
	before   []eye // the last step's
	rays     int   // cast so far
}

// eye is a viewer, with what follows from their last steps.
type eye struct {
	Viewer            // with Look at length one
	ahead   orb.Point // Look in plan, at length one
	drift   r3.Vec    // how far the eye will move in the lead time
	spin    float64   // radians a second; dies away slowly, since who has just turned may turn back
	view    float64   // cosine of half the FOV
	cone    float64   // the same with the margins
	far     float64   // sight distance with the margins
	arrived bool      // joined or teleported in this step

	grace float64 // seconds of the first fill that are left; the spawner's, like the rest
	owed  float64 // people, and parts of one, due to the new ground round the party that this viewer leads
	party int
}

// NewLookout returns a lookout with no viewers.
func NewLookout(sight Sight, occluder Occluder) *Lookout {
	return &Lookout{sight: sight, occluder: occluder}
}

// Track gives the viewers as they are after that many more seconds. It is quickest if they keep
// their order. One whose eye is not a finite point is left out.
func (l *Lookout) Track(seconds float64, viewers []Viewer) {
	l.eyes, l.before = l.before[:0], l.eyes
	at := 0
	for _, v := range viewers {
		if !finite(r3.Norm2(v.Eye)) {
			continue
		}
		e := eye{Viewer: Viewer{Look: r3.Vec{Z: -1}}, ahead: orb.Point{0, 1}, arrived: true}
		for range l.before {
			if at = (at + 1) % len(l.before); l.before[at].Key == v.Key {
				e = l.before[at]
				e.arrived = r3.Norm(r3.Sub(v.Eye, e.Eye)) > teleport+topSpeed*seconds
				break
			}
		}
		e.move(v, seconds, &l.sight)
		l.eyes = append(l.eyes, e)
	}
	l.before = slices.Grow(l.before[:0], len(l.eyes)) // so that the step after a join allocates nothing
}

func finite(x float64) bool { return x-x == 0 }

func (e *eye) move(v Viewer, seconds float64, sight *Sight) {
	const spinMemory = 0.5 // seconds
	if length := r3.Norm(v.Look); length > 0 && finite(length) {
		v.Look = r3.Scale(1/length, v.Look)
	} else {
		v.Look = e.Look
	}
	if !(v.FOV > 0) {
		v.FOV = defaultFOV
	}
	if e.arrived {
		e.drift, e.spin = r3.Vec{}, 0
	} else if seconds > 0 {
		e.drift = r3.Scale(lead/seconds, r3.Sub(v.Eye, e.Eye))
		e.spin = max(math.Acos(max(-1, min(1, r3.Dot(v.Look, e.Look))))/seconds, e.spin*math.Exp(-seconds/spinMemory))
	}
	if flat := math.Hypot(v.Look.X, v.Look.Z); flat > 1e-6 {
		e.ahead = orb.Point{v.Look.X / flat, -v.Look.Z / flat}
	}
	e.Viewer = v
	e.view = math.Cos(min(math.Pi, v.FOV/2))
	e.cone = math.Cos(min(math.Pi, v.FOV/2+sight.Margin+e.spin*lead))
	e.far = sight.Distance + leeway + r3.Norm(e.drift)
}

// covers reports whether the area, carried by this viewer, holds the point.
func (e *eye) covers(s *shape, p r3.Vec) bool {
	east, north := p.X-e.Eye.X, e.Eye.Z-p.Z
	return (s.Vertical == 0 || math.Abs(p.Y-e.Eye.Y) <= s.Vertical) &&
		s.contains(orb.Point{east*e.ahead[1] - north*e.ahead[0], east*e.ahead[0] + north*e.ahead[1]})
}

// Sees reports whether any viewer could see any part of someone who stands there.
func (l *Lookout) Sees(feet r3.Vec) bool { return l.sees(feet, false) }

func (l *Lookout) sees(feet r3.Vec, duringFirstFill bool) bool {
	for i := range l.eyes {
		e := &l.eyes[i]
		if !(duringFirstFill && e.grace > 0) && l.faces(e, feet) && l.hasLine(e, feet) {
			return true
		}
	}
	return false
}

// faces reports whether the ball round a body reaches into the viewer's cone.
func (l *Lookout) faces(e *eye, feet r3.Vec) bool {
	to := r3.Sub(lifted(feet, l.sight.Height/2), e.Eye)
	if r3.Norm2(to) > e.far*e.far {
		return false
	}
	distance, ball := r3.Norm(to), math.Hypot(l.sight.Height, l.sight.Width)/2
	if distance <= max(l.sight.Near, ball) {
		return true
	}
	bearing := math.Acos(max(-1, min(1, r3.Dot(to, e.Look)/distance)))
	return math.Cos(max(0, bearing-math.Asin(ball/distance))) >= e.cone
}

func (l *Lookout) clear(from, to r3.Vec) bool {
	l.rays++
	return !l.occluder.Blocked(from, to)
}

// within reports whether some viewer's eye is that near to the point.
func (l *Lookout) within(p r3.Vec, distance float64) bool {
	for i := range l.eyes {
		if apart2(l.eyes[i].Eye, p) < distance*distance {
			return true
		}
	}
	return false
}
