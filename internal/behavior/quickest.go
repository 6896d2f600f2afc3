package behavior

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
)

const (
	reconsiderEvery = 2 * TicksPerSecond
	mostSwitches    = 3

	// Another exit must promise to take this share of the time, less these seconds.
	worthShare, worthSeconds = 0.9, 2

	// In people a second: what is assumed of an exit that is not yet busy, and of one that is jammed.
	freshRate, jammedRate = 1.5, 0.3

	glimpses = 8  // how many of those ahead are looked at, to judge them all
	eyesight = 40 // metres
)

// reconsider turns to another exit if that promises to be quicker, even after the thinker's patience.
// Nobody turns back to the exit that they last gave up, so nobody dithers between two.
func (l *leaving) reconsider(t *thought, metres float32) {
	if t.tick < t.memory.review || t.memory.switches == mostSwitches {
		return
	}
	t.memory.review = t.tick + reconsiderEvery
	own := &t.exits.of[t.memory.place]
	ahead, rate := own.ahead(metres), own.ownRate(t)
	r := t.person.Random(person.ForPatience)
	patience := float32(-l.Patience.Seconds() * math.Log(1-r.Float64()))
	if float32(len(ahead))/rate-patience <= metres/t.intent.Speed {
		return // its queue will be gone, or bearable, by the time that the thinker is there
	}
	best, gain := none, float32(0)
	for _, i := range l.places {
		far, ok := t.exits.distance(i, t.at)
		if !ok || i == t.memory.place || i == t.memory.shunned || !l.inRange(t, i) {
			continue
		}
		staying := t.queueIn(ahead, i, far-metres)/rate - patience
		going := far / t.intent.Speed
		if worthShare*staying-worthSeconds <= going {
			continue
		}
		other := &t.exits.of[i]
		going = max(going, t.inSight(other.ahead(far), func(leaver) bool { return true })/max(other.rate, freshRate))
		if g := worthShare*staying - worthSeconds - going; g > gain {
			best, gain = i, g
		}
	}
	if best != none {
		t.memory.shunned = t.memory.place
		t.memory.switches++
		t.headFor(best)
	}
}

// ahead returns those who head for the exit and are nearer to it than so many metres.
func (e *exit) ahead(metres float32) []leaver {
	n, _ := slices.BinarySearchFunc(e.bound, metres, func(l leaver, metres float32) int { return cmp.Compare(l.metres, metres) })
	return e.bound[:n]
}

// ownRate returns how fast the thinker takes their exit's queue to move. Until it has been seen to
// move for a while they give it the benefit of the doubt, since it may be a very wide one.
func (e *exit) ownRate(t *thought) float32 {
	const watched, givenUp = 3 * TicksPerSecond, 30 * TicksPerSecond
	if e.flows(t.tick) && t.tick-e.opened >= watched || !e.flows(t.tick) && t.tick-t.entered >= givenUp {
		return max(e.rate, jammedRate)
	}
	return math.MaxFloat32
}

// queueIn estimates how many of those ahead are held up in sight of the thinker, and are not also
// on the way to another exit, which is so much farther. Those before a door that leads to both are.
func (t *thought) queueIn(ahead []leaver, other int32, farther float32) float32 {
	const heldUp, same = 0.6, 0.3 // of the speed wanted; metres
	return t.inSight(ahead, func(l leaver) bool {
		at := t.crowd.At(l.slot)
		near, _ := t.exits.distance(l.exit, at)
		far, _ := t.exits.distance(other, at)
		return t.crowd.Vel(l.slot).Flat().Len() < heldUp*t.minds[l.slot].speed && geom.Abs(far-near-farther) > same
	})
}

// inSight estimates, from an even sample, how many of some leavers the thinker can see and would count.
func (t *thought) inSight(leavers []leaver, counts func(leaver) bool) float32 {
	looked, seen := min(glimpses, len(leavers)), 0
	for k := range looked {
		l := leavers[(2*k+1)*len(leavers)/(2*looked)]
		if at := t.crowd.At(l.slot); t.minds[l.slot].id != 0 && at.Pos.Dist(t.at.Pos) < eyesight && counts(l) && t.mesh.Sees(t.at, at) {
			seen++
		}
	}
	return float32(seen*len(leavers)) / float32(max(1, looked))
}
