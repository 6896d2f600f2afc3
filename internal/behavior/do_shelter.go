package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/place"
)

type shelter struct {
	Place string `json:"place" doc:"The name, tag or kind of the refuges that will do."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *shelter) SetDefaults() { a.Place = place.Refuge }

func (a *shelter) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &sheltering{}
	if c.ponders = true; c.Places != nil {
		task.places = c.Places.FindRefuges(at.In("place"), a.Place)
	}
	return task
}

type sheltering struct{ places []int32 }

// movingIn is memory.index once the thinker walks on from the refuge's edge.
const movingIn = 1

func (s *sheltering) start(t *thought) result {
	if w := &t.aware.of[t.slot]; w.inside && !w.endangered && slices.Contains(s.places, w.refuge-1) && t.place(w.refuge-1).Contains(t.at.Pos) {
		return done
	}
	t.memory.news, t.memory.index = true, 0
	return s.update(t)
}

func (s *sheltering) update(t *thought) result {
	if w := &t.aware.of[t.slot]; w.inside && w.refuge-1 == t.memory.place {
		return t.moveIn()
	}
	if t.memory.index == movingIn { // it has been carried out again
		t.memory.news, t.memory.index = true, 0
	}
	for range 2 { // the end of an advised route is news too
		if t.memory.news {
			if outcome := s.choose(t); outcome != running {
				return outcome
			}
		}
		if t.followAdvice() {
			return t.progress()
		}
	}
	return t.approachRefuge()
}

// choose picks the nearest on foot of the advised refuges, or of all if none of those will do.
func (s *sheltering) choose(t *thought) result {
	var b ballot
	if name, ok := t.aware.library.First(t.person.Knows, knowledge.Advised); ok {
		b = s.poll(t, t.places.Find(name))
	}
	if b.t == nil || b.outcome != running {
		b = s.poll(t, s.places)
	}
	if t.memory.place, t.memory.news = none, false; b.outcome == running {
		t.memory.place = b.place
	}
	return b.outcome
}

func (s *sheltering) poll(t *thought, places []int32) ballot {
	b := (&Choice{}).ballot(t)
	for _, i := range places {
		if !slices.Contains(s.places, i) || !t.knowsRefuge(t.slot, i) {
			continue
		}
		metres, ok := t.distanceFrom(i, t.at)
		if t.place(i).Contains(t.at.Pos) {
			metres = 0
		}
		if ok && (t.state().source.Brave || t.hasSafeSpot(t.slot, t.place(i))) {
			b.offer(i, 0, t.at, metres, 0, t.hopesFor(t.slot, i) || t.aware.of[t.slot].refuge == i+1)
		} else if b.outcome == missing {
			b.outcome = unreachable
		}
	}
	return b
}

// approachRefuge walks to the chosen refuge, and asks to be taken in at its edge.
func (t *thought) approachRefuge() result {
	const doorstep = 1.5 // metres: who is kept this far off by others has come
	t.headFor(t.memory.place)
	metres, ok := t.distanceFrom(t.memory.place, t.at)
	outcome := t.progress()
	switch {
	case t.place(t.memory.place).Contains(t.at.Pos), ok && outcome != running && metres < doorstep:
		t.queue(func(r *Runner, e *effect) { r.admit(e.slot, e.place) }, effect{place: t.memory.place})
		return running
	case !ok:
		return unreachable
	case outcome == done:
		return stuck
	case t.nearsThreshold(metres):
		t.wakeAt(t.tick + 1)
	}
	return outcome
}

// moveIn walks to a spot that is well inside, so that the way in stays free.
func (t *thought) moveIn() result {
	const tries = 4
	if t.memory.index != movingIn {
		pl := t.place(t.memory.place)
		best, deepest := t.at, float32(-1)
		for range tries {
			goal := t.anyGoal(pl)
			if depth, _ := t.distanceFrom(t.memory.place, goal); depth > deepest && !t.fears(t.slot, goal, false) {
				best, deepest = goal, depth
			}
		}
		t.memory.index = movingIn
		t.walkTo(best, place.Arrival)
	}
	if t.progress() == running {
		return running
	}
	return done
}
