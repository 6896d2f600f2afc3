package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
)

type wander struct {
	Place       string   `json:"place" doc:"Go to the nearest place with this name, tag or kind, and keep to it. Default: anywhere."`
	Radius      *float64 `json:"radius" min:"1" max:"10000" doc:"Or keep this near to where the state began, metres."`
	Leg         float64  `json:"leg" min:"1" max:"1000" doc:"How far off each goal may be, metres."`
	Pause       Span     `json:"pause" doc:"How long a pause lasts: seconds, or [least, most]."`
	PauseChance float64  `json:"pause_chance" min:"0" max:"1" doc:"The share of goals at which it pauses."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *wander) SetDefaults() { *a = wander{Leg: 35, Pause: Span{2, 6}, PauseChance: 0.2} }

func (a *wander) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &wandering{wander: a}
	if a.Place != "" {
		task.places = c.placesAt(at.In("place"), a.Place)
	}
	if a.Place != "" && a.Radius != nil {
		at.Errorf(`give only one of "place" and "radius"`)
	}
	return task
}

type wandering struct {
	*wander
	places []int32 // nil for anywhere
}

// sentToGoal, in [memory.index] before the first thought, says that the intent holds the goal of a [Birth].
const sentToGoal = -1

func (w *wandering) start(t *thought) result {
	t.memory.anchor = t.at.Pos
	if w.places != nil {
		if outcome := t.choosePlace(&Choice{}, w.places); outcome != running {
			return outcome
		}
	} else if t.memory.index == sentToGoal && w.Radius == nil {
		if t.memory.index = 0; t.walkTo(t.intent.Goal, 1) == running {
			return running
		}
	}
	return w.setOut(t)
}

func (w *wandering) update(t *thought) result {
	switch {
	case t.tick < t.memory.resume:
	case !t.intent.Go || t.progress().failed():
		return w.setOut(t)
	case t.progress() == done || t.passes():
		if t.dice.actions.Float64() >= w.PauseChance {
			return w.setOut(t)
		}
		t.pause(w.Pause)
	}
	return running
}

// setOut walks to the best of a few goals. Far ones ahead are best, as people seldom turn on their heel.
func (w *wandering) setOut(t *thought) result {
	const tries, shortest = 3, 1.5
	var best navmesh.Point
	most := float32(math.Inf(-1))
	for range tries {
		goal, ok := w.candidate(t)
		way := goal.Pos.Sub(t.at.Pos).Flat()
		if score := way.Dot(t.crowd.Facing(t.slot)) + 0.3*way.Len(); ok && score > most && way.Len() > min(shortest, float32(w.Leg)/2) {
			best, most = goal, score
		}
	}
	if math.IsInf(float64(most), -1) {
		t.pause(retryAfter)
	} else {
		t.walkTo(best, 0.5)
	}
	return running
}

func (w *wandering) candidate(t *thought) (navmesh.Point, bool) {
	switch {
	case w.places != nil:
		return t.anyGoal(t.place(t.memory.place)), true
	case w.Radius != nil:
		centre, ok := t.mesh.NearestIn(t.mesh.Component(t.at), t.memory.anchor, navmesh.Reach{Across: 1, Vertical: 1})
		if !ok {
			centre = t.at
		}
		return t.mesh.RandomNear(centre, float32(*w.Radius), &t.dice.actions)
	}
	return t.mesh.RandomNear(t.at, float32(w.Leg), &t.dice.actions)
}
