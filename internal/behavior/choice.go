package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// Choice is the settings by which an action chooses one of several places.
type Choice struct {
	Pick   string   `json:"pick" enum:"nearest,random" doc:"Which to take when several fit: the nearest in a straight line, or any. Default: nearest."`
	Within *float64 `json:"within" above:"0" doc:"Consider only those this near in a straight line, metres. Default: any distance."`
}

// ballot picks one of the candidates that are offered to it, or learns why there is none.
type ballot struct {
	t      *thought
	random bool
	within float32

	outcome      result // running, once there is a winner
	place, index int32
	least        float32
}

func (c *Choice) ballot(t *thought) ballot {
	b := ballot{t: t, random: c.Pick == "random", within: math.MaxFloat32, outcome: missing, least: math.MaxFloat32}
	if c.Within != nil {
		b.within = float32(*c.Within)
	}
	return b
}

// offer enters a goal that lies at some distance. The handicap, in metres, counts against it
// when the nearest is wanted; at random, any handicap puts it behind all that have none.
func (b *ballot) offer(place, index int32, goal navmesh.Point, distance, handicap float32, free bool) {
	switch {
	case distance > b.within:
	case !b.t.mesh.Reachable(b.t.at, goal):
		if b.outcome == missing {
			b.outcome = unreachable
		}
	case !free:
		if b.outcome != running {
			b.outcome = full
		}
	default:
		if b.random {
			distance, handicap = b.t.dice.actions.Float32(), min(handicap, 1)
		}
		if distance+handicap < b.least {
			b.outcome, b.place, b.index, b.least = running, place, index, distance+handicap
		}
	}
}

// choosePlace picks a place to walk to, and remembers it. At random it avoids the one that the thinker is in.
func (t *thought) choosePlace(c *Choice, places []int32) result {
	b := c.ballot(t)
	for _, i := range places {
		goal, distance := t.nearestGoal(t.place(i))
		var handicap float32
		if t.place(i).Contains(t.at.Pos) {
			if distance = 0; b.random {
				handicap = 1
			}
		}
		b.offer(i, 0, goal, distance, handicap, true)
	}
	if b.outcome == running {
		t.memory.place = b.place
	}
	return b.outcome
}

// nearestGoal returns the nearest goal of a place that there is a way to, or else its first.
func (t *thought) nearestGoal(pl *place.Place) (navmesh.Point, float32) {
	nearest, least := pl.Goals[0], float32(math.MaxFloat32)
	for _, goal := range pl.Goals {
		if d := goal.Pos.Sub(t.at.Pos).Len2(); d < least && t.mesh.Reachable(t.at, goal) {
			nearest, least = goal, d
		}
	}
	return nearest, nearest.Pos.Dist(t.at.Pos)
}

// anyGoal returns a goal of a place at random, so that people spread over it.
func (t *thought) anyGoal(pl *place.Place) navmesh.Point {
	goal := pl.Goals[t.dice.actions.IntN(len(pl.Goals))]
	if !t.mesh.Reachable(t.at, goal) {
		goal, _ = t.nearestGoal(pl)
	}
	return goal
}
