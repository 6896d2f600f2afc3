package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// The members of a group that may be asked for.
const (
	theDependents = "dependents"
	everybody     = "all"
)

type fetch struct {
	Who    string  `json:"who" enum:"dependents,all" doc:"Which members of its group to fetch."`
	Search float64 `json:"search" min:"0" max:"1000" doc:"How far round the last known place it searches, in ever wider rounds, metres. At zero it fails as missing if they are not there."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *fetch) SetDefaults() { *a = fetch{Who: theDependents, Search: 60} }

func (a *fetch) compile(*compiler, diag.Scope, *state) task { return a }

func (a *fetch) start(t *thought) result {
	known := t.kinOf(t.slot)
	for i := range known {
		known[i].cutOff = false
	}
	t.memory.other = somebody{}
	return a.update(t)
}

// update is never stuck: whoever goes against a crowd presses on.
func (a *fetch) update(t *thought) result {
	next := a.next(t)
	switch {
	case next == nil:
		return done
	case next.cutOff:
		return unreachable
	case next.somebody != t.memory.other:
		t.memory.other, t.memory.index = next.somebody, 0
	}
	seen := next.inSight && t.isThere(next.somebody)
	t.venture(next.last, seen)
	if seen && !t.mesh.Closed(next.last) {
		t.memory.index, next.cutOff = 0, t.approach(next.somebody, (*Runner).reunite) == unreachable
		return running
	}
	if !next.sought && t.mesh.Reachable(t.at, next.last) {
		if outcome := t.walkTo(next.last, place.Arrival); outcome == running || outcome == stuck && !t.isWithin(next.last, 2*armsLength) {
			return running
		}
		next.sought, t.memory.index = true, 0
	}
	return a.searchRound(t, next)
}

// next returns whom to go for: one in sight, or else one whose last known place is untried, the nearest first.
func (a *fetch) next(t *thought) (best *acquaintance) {
	const (
		outOfSight, tried, cutOff = 1e4, 1e5, 1e6 // handicaps, metres
		loyalty                   = 3             // so that it does not dither between two
	)
	least, known := float32(math.MaxFloat32), t.kinOf(t.slot)
	for i := range known {
		other := &known[i]
		if !t.isAbsent(other, a.Who == theDependents) {
			continue
		}
		cost := other.last.Pos.Dist(t.at.Pos)
		switch {
		case other.cutOff:
			cost += cutOff
		case other.sought:
			cost += tried
		case !other.inSight:
			cost += outOfSight
		}
		if other.somebody == t.memory.other {
			cost -= loyalty
		}
		if cost < least {
			best, least = other, cost
		}
	}
	return best
}

// searchRound walks from point to point round a place, each farther out than the last, and then begins again.
func (a *fetch) searchRound(t *thought, lost *acquaintance) result {
	const step = 6 // metres
	if a.Search == 0 && t.mesh.Reachable(t.at, lost.last) {
		return missing
	}
	if t.memory.index > 0 && t.intent.Go && t.progress() == running && !t.passes() {
		return running
	}
	rounds := int32(math.Ceil(a.Search / step))
	// From a place that a danger has taken, they have fled. One that is only barred, they have hardly left.
	if !t.mesh.Reachable(t.at, lost.last) && !t.mesh.Closed(lost.last) {
		rounds = min(rounds, 2)
	}
	for range rounds {
		t.memory.index = t.memory.index%rounds + 1
		if goal, ok := t.lookout(lost.last, min(float32(a.Search), float32(step*t.memory.index)), t.memory.index == 1); ok {
			t.walkTo(goal, armsLength)
			return running
		}
	}
	lost.cutOff = !t.mesh.Reachable(t.at, lost.last)
	return running
}

// lookout returns a point near a place to which the thinker has a safe way. They look round the place itself first.
// After that, a point that they cannot see from here has most to show.
func (t *thought) lookout(middle navmesh.Point, radius float32, first bool) (goal navmesh.Point, found bool) {
	const tries = 4
	mesh := t.mesh.For(middle)
	for range tries {
		if p, ok := mesh.RandomNear(middle, radius, &t.dice.actions); ok && t.mesh.Reachable(t.at, p) {
			if goal, found = p, true; first && mesh.Sees(middle, p) || !first && !t.isWithin(p, kinSight) {
				break
			}
		}
	}
	return goal, found
}

// reunite has a member of a group follow the one who came for it, unless another was first.
func (r *Runner) reunite(e *effect) {
	if !r.canBeFetched(e.index, e.slot) || r.minds[e.index].leader.id == e.id {
		return
	}
	r.takeAlong(e.index, e.slot)
	kind := "gathered"
	if r.minds[e.slot].person.Relation == person.Family {
		kind = note.Reunited
	}
	r.noteOf(e.slot, note.Note{Kind: kind, Other: r.minds[e.index].id})
}
