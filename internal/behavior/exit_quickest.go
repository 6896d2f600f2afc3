package behavior

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
)

const (
	mostSwitches = 3

	// Another exit must promise to take this share of the time, less these seconds.
	worthShare, worthSeconds = 0.9, 2

	jammedRate = 0.3 // people a second: the least that is expected of an exit
	hemmedIn   = 2.5 // people a m², among whom nobody can turn away
	glimpses   = 8   // how many of a queue are looked at, to judge it all
	eyesight   = 40  // metres
)

// People look round at different times, so that each sees who has already turned, and they do not all turn at once.
var reconsiderAfter = Span{1, 7}

// reconsider turns to another exit if that promises to be quicker, even after the thinker's patience.
func (l *leaving) reconsider(t *thought, metres float32) {
	if t.tick < t.memory.review || t.memory.switches == mostSwitches {
		return
	}
	t.memory.review = t.tick + reconsiderAfter.draw(&t.dice.actions)
	r := t.person.Random(person.ForPatience)
	patience := float32(-l.Patience.Seconds() * math.Log(1-r.Float64()))
	best, most := none, float32(0)
	for _, i := range l.places {
		if i == t.memory.place || !l.inRange(t, i) {
			continue
		}
		if gain := t.gainBy(i, metres, patience); gain > most {
			best, most = i, gain
		}
	}
	if best != none && t.density() < hemmedIn {
		t.memory.shunned = t.memory.place
		t.memory.switches++
		t.headFor(best)
	}
}

// gainBy returns the seconds that turning to another exit promises, for one who is so many metres from their own.
// It is judged harshly, and the exit last given up counts only when it is close by, so that nobody dithers.
func (t *thought) gainBy(i int32, metres, patience float32) float32 {
	own, other := &t.exits.of[t.memory.place], &t.exits.of[i]
	far, ok := t.distanceFrom(i, t.at)
	ahead, rate, walk := own.ahead(metres), own.rateAsSeen(t), far/t.intent.Speed
	gain := func(queue, going float32) float32 { return worthShare*(queue/rate-patience) - worthSeconds - going }
	if !ok || i == t.memory.shunned && far > metres/2 || gain(float32(len(ahead)), walk) <= 0 {
		return 0
	}
	otherRate := rate
	if other.flows(t.tick) {
		otherRate = max(rate, other.rate)
	}
	rivals := t.inSight(other.bound, func(leaver) bool { return true })
	return gain(t.queueAvoided(ahead, i, metres, far), max(walk, rivals/otherRate))
}

// ahead returns those who head for the exit and are nearer to it than so many metres.
func (e *exit) ahead(metres float32) []leaver {
	n, _ := slices.BinarySearchFunc(e.bound, metres, func(l leaver, metres float32) int { return cmp.Compare(l.metres, metres) })
	return e.bound[:n]
}

// rateAsSeen returns how fast the thinker takes their exit's queue to move. Until it has been seen to
// move for a while they give it the benefit of the doubt, since it may be a very wide one.
func (e *exit) rateAsSeen(t *thought) float32 {
	const watched, givenUp = 3 * TicksPerSecond, 30 * TicksPerSecond
	if e.flows(t.tick) && t.tick-e.opened >= watched || !e.flows(t.tick) && t.tick-t.entered >= givenUp {
		return max(e.rate, jammedRate)
	}
	return math.MaxFloat32
}

// queueAvoided estimates how many of those ahead are held up in sight of the thinker. It is none if the
// way to another exit, which is so far off, leads through them, or through the door at which they wait.
func (t *thought) queueAvoided(ahead []leaver, other int32, metres, far float32) float32 {
	const heldUp, beside, alike = 0.6, 0.5, 1.2 // of their free speed; metres
	first, shared, inTheWay := true, false, 0
	queue := t.inSight(ahead, func(l leaver) bool {
		if t.crowd.Vel(l.slot).Flat().Len() >= heldUp*t.minds[l.slot].speed {
			return false
		}
		at := t.crowd.At(l.slot)
		onward, _ := t.distanceFrom(other, at)
		if first {
			// Where two routes have yet to part, the one is longer than the other by the same for everybody.
			own, _ := t.distanceFrom(t.memory.place, at)
			first, shared = false, geom.Abs(onward-own-(far-metres)) < alike
		}
		if t.at.Pos.Dist(at.Pos)+onward-far < beside {
			inTheWay++
		}
		return true
	})
	if shared || inTheWay > 1 {
		return 0
	}
	return queue
}

// inSight estimates, from an even sample, how many of some leavers the thinker can see and would count. It asks of the nearest to the exit first.
func (t *thought) inSight(leavers []leaver, counts func(leaver) bool) float32 {
	looked, seen := min(glimpses, len(leavers)), 0
	for k := range looked {
		l := leavers[(2*k+1)*len(leavers)/(2*looked)]
		if at := t.crowd.At(l.slot); t.minds[l.slot].id != 0 && at.Pos.Dist(t.at.Pos) < eyesight && t.mesh.Sees(t.at, at) && counts(l) {
			seen++
		}
	}
	return float32(seen*len(leavers)) / float32(max(1, looked))
}
