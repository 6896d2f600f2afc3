package protocol

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	history = 40 // ticks before the last delta that can still be drawn
	coast   = 20 // ticks after it that people walk on for

	easeSpeed    = 0.5 // m/s at which a correction is worked off, within these bounds:
	shortestEase = 0.2 // seconds
	longestEase  = 0.6 // seconds
	fastestEase  = 1.5 // m/s; a long correction takes longer still, so as not to pass this
	riseSpeed    = 3.0 // m/s at which a correction of height is, so that they do not pile up on a stair
	teleport     = 4.0 // metres; a longer correction is a jump
)

// figure is one person's recent past, by which they can be drawn a little behind the last delta.
type figure struct {
	id            uint32
	body          Body
	config        *Config
	entered, left float64 // ticks; left is infinite while they are in view
	legs          []leg   // oldest first
	acts          []act   // oldest first
}

// leg is a track, and how far off it the person was being drawn when it took over.
type leg struct {
	start   float64 // tick
	at, vel r3.Vec
	heading float64

	from, ease  float64 // the tick at which it takes over, and the ticks in which these fade:
	off, offVel r3.Vec
	offHeading  float64
	rise        float64 // the ticks in which off.Y does
}

// act is a state with its names looked up, so that it outlives a reload.
type act struct {
	from                        float64 // tick
	state, clip, mood, relation string
	watching, link              uint32
}

func (f *figure) inView() bool { return math.IsInf(f.left, 1) }

func (l *leg) position(tick, tickSeconds float64) r3.Vec {
	return r3.Add(l.at, r3.Scale((tick-l.start)*tickSeconds, l.vel))
}

// follow makes the leg the person's track, from no earlier than the given tick.
func (f *figure) follow(l leg, from, tickSeconds float64) {
	l.from = max(from, l.start-1)
	if len(f.legs) > 0 && len(f.acts) > 0 {
		l.from = max(l.from, f.legs[len(f.legs)-1].from)
		was := f.eased(l.from, tickSeconds)
		off := r3.Sub(was.Position, l.position(l.from, tickSeconds))
		if size := r3.Norm(off); size <= teleport {
			l.ease = max(min(max(size/easeSpeed, shortestEase), longestEase), size/fastestEase) / tickSeconds
			l.off, l.offVel = off, r3.Sub(was.Velocity, l.vel)
			l.rise = min(max(1, math.Abs(off.Y)/riseSpeed/tickSeconds), l.ease)
			l.offHeading = math.Remainder(was.Heading-l.heading, 2*math.Pi)
		}
	}
	// A paused world sends deltas without the tick moving on; these must not pile up.
	if last := len(f.legs) - 1; last > 0 && f.legs[last].from == l.from {
		f.legs = f.legs[:last]
	}
	f.legs = append(f.legs, l)
}

// begin makes the act the person's state, in place of any other of the same tick.
func (f *figure) begin(a act) {
	if last := len(f.acts) - 1; last >= 0 && f.acts[last].from == a.from {
		f.acts = f.acts[:last]
	}
	f.acts = append(f.acts, a)
}

func (f *figure) forget(before float64) {
	for len(f.legs) > 1 && f.legs[1].from <= before {
		f.legs = slices.Delete(f.legs, 0, 1)
	}
	for len(f.acts) > 1 && f.acts[1].from <= before {
		f.acts = slices.Delete(f.acts, 0, 1)
	}
}

func (f *figure) exact(tick, tickSeconds float64) Pose {
	return f.pose(&f.legs[len(f.legs)-1], &f.acts[len(f.acts)-1], tick, tickSeconds)
}

func (f *figure) eased(tick, tickSeconds float64) Pose {
	i, j := len(f.legs)-1, len(f.acts)-1
	for i > 0 && f.legs[i].from > tick {
		i--
	}
	for j > 0 && f.acts[j].from > tick {
		j--
	}
	l := &f.legs[i]
	p := f.pose(l, &f.acts[j], tick, tickSeconds)
	if l.ease > 0 && tick < l.from+l.ease {
		rest := 1 - max(0, tick-l.from)/l.ease
		height := max(0, 1-max(0, tick-l.from)/l.rise)
		p.Position = r3.Add(p.Position, r3.Vec{X: rest * l.off.X, Y: height * l.off.Y, Z: rest * l.off.Z})
		p.Velocity = r3.Add(p.Velocity, r3.Scale(rest, l.offVel))
		p.Heading += rest * l.offHeading
	}
	return p
}

func (f *figure) pose(l *leg, a *act, tick, tickSeconds float64) Pose {
	return Pose{
		ID: f.id, Position: l.position(tick, tickSeconds), Velocity: l.vel, Heading: l.heading,
		Config: f.config, State: a.state, Clip: a.clip, Mood: a.mood, Watching: a.watching, Link: a.link, Relation: a.relation,
		Appearance: f.body.Appearance, Player: f.body.Player != 0, Key: f.body.Key,
	}
}
