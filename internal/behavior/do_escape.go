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
		return done
	}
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

// wayOut looks ever further off for a spot that is out of danger. Failing that it takes the one
// that is furthest from any hazard, if that is better than where the thinker stands.
func (t *thought) wayOut() (goal navmesh.Point, ok bool) {
	const (
		rays, elsewhere = 12, 8
		farthest        = 256 // metres
		clear           = 2   // metres beyond a margin, which are worth a longer walk
	)
	least, most, found := float32(math.MaxFloat32), t.clearance(t.slot, t.at, true)+1, false
	consider := func(p navmesh.Point, handicap float32) {
		room := t.clearance(t.slot, p, true)
		if cost := handicap + t.at.Pos.Dist(p.Pos) - 2*min(room, clear); !t.fears(t.slot, p, true) && cost < least {
			goal, least, found, ok = p, cost, true, true
		} else if !found && room > most {
			goal, most, ok = p, room, true
		}
	}
	for reach := float32(4); !found && reach <= farthest; reach *= 2 {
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
