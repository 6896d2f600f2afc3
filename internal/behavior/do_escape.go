package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

type escape struct{}

func (a *escape) compile(c *compiler, _ diag.Scope, s *state) task {
	c.ponders, s.pace = true, 1.5
	return a
}

func (a *escape) start(t *thought) result { return a.update(t) }

func (a *escape) update(t *thought) result {
	if !t.aware.of[t.slot].endangered {
		return t.makeWay()
	}
	t.memory.resume = 0
	if t.intent.Go && t.progress() == running && !t.fears(t.slot, t.intent.Goal, true) {
		return running
	}
	goal, ok := t.wayOut()
	if !ok {
		t.intent.Go = false
		return unreachable
	}
	t.walkTo(goal, 0.3)
	return running
}

// makeWay walks on a little, so that whoever is out of danger does not stop in front of those who are not.
func (t *thought) makeWay() result {
	const longest = 2 * TicksPerSecond
	if t.memory.resume == 0 {
		t.memory.resume = t.tick + longest
	}
	if t.intent.Go && t.progress() == running && t.tick < t.memory.resume {
		return running
	}
	return done
}

// wayOut looks ever further off for a spot that is out of danger. Failing that it takes one that lies beyond a hazard,
// or else the one that is furthest from any, if that is better than where the thinker stands.
func (t *thought) wayOut() (goal navmesh.Point, ok bool) {
	const (
		rays, elsewhere = 12, 8
		farthest        = 256 // metres
		choosy          = 16  // metres within which somebody who knows the way to safety looks for a spot on it
		clear           = 2   // metres beyond a margin, which are worth a longer walk
		beyond          = 1e4 // the handicap of a spot to which there is no safe way
	)
	least, most, ahead := nowhereNear, t.clearance(t.slot, t.at, true)+1, nowhereNear
	if !t.isDependent(t.slot) {
		ahead = t.wayToSafety(t.at)
	}
	consider := func(p navmesh.Point, handicap float32) {
		room := t.clearance(t.slot, p, true)
		if t.fears(t.slot, p, true) {
			if least == nowhereNear && room > most {
				goal, most, ok = p, room, true
			}
			return
		}
		if !t.mesh.Reachable(t.at, p) {
			handicap += beyond
		}
		if cost := handicap + t.detour(p, ahead) - 2*min(room, clear); cost < least {
			goal, least, ok = p, cost, true
		}
	}
	for reach := float32(4); reach <= farthest && (least > beyond/2 || ahead != nowhereNear && reach <= choosy); reach *= 2 {
		for i := range rays {
			end, _ := t.mesh.Ray(t.at, t.at.Pos.Flat().Add(geom.Facing(float32(i)*2*math.Pi/rays).Scale(reach)))
			consider(end, 0)
		}
		for range elsewhere { // round a corner or through a door
			if p, ok := t.mesh.RandomNear(t.at, reach, &t.dice.actions); ok {
				consider(p, reach/3)
			}
		}
	}
	return goal, ok
}

// detour weighs the walk to a spot for a thinker who has so far to go to safety, so that they flee towards it, and not into a dead end.
func (t *thought) detour(p navmesh.Point, ahead float32) float32 {
	const pull = 0.8 // below one, so that the nearer of two spots on the way is better
	metres := t.at.Pos.Dist(p.Pos)
	if ahead == nowhereNear {
		return metres
	}
	lost := t.wayToSafety(p) - ahead
	if lost == nowhereNear {
		return (1 + pull) * metres
	}
	return max(metres, geom.Abs(lost)) + pull*lost
}
