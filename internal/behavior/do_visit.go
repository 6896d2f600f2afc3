package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
)

type visit struct {
	Place    config.Names `json:"place" doc:"The points, by name, tag or kind. Default: every poi and stall, and any place with an attraction. Only those that attract are visited."`
	Distance float64      `json:"distance" min:"0.3" max:"1000" doc:"Whoever comes this near to a point on foot has visited it, metres."`
	Dwell    Span         `json:"dwell" doc:"How long a visit lasts: seconds, or [least, most]."`
	Goal     bool         `json:"goal" doc:"Pick a point by its attraction and walk to it. If false, only the steering terms move people."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *visit) SetDefaults() { *a = visit{Distance: 2, Dwell: Span{10, 30}, Goal: true} }

func (a *visit) compile(c *compiler, at diag.Scope, s *state) task {
	all := c.pointsOfInterest(at.In("place"), a.Place)
	found := len(all)
	places := slices.DeleteFunc(all, func(i int32) bool { return c.Places.Places[i].Attraction <= 0 })
	if c.Places != nil && len(places) == 0 && (found > 0 || a.Place == nil) {
		at.In("place").Errorf(`there is no point to visit; add a place with "kind": "poi" and an "attraction" above 0, or name one`)
	}
	if !a.Goal && s.source.Steer.Over(c.Behaviors[s.behavior].Steer).Off() {
		at.In("goal").Warnf(`with no goal and no steering terms, nobody will move; add "steer"`)
	}
	return &visiting{a, c.landmarksAt(places)}
}

type visiting struct {
	*visit
	marks []int32
}

// start takes up a visit that was interrupted, if the thinker is still there, and begins a new round if the last is complete.
func (a *visiting) start(t *thought) result {
	if v := t.visitor(); t.tick < v.ended && !t.isBy(v.browsing, 2*float32(a.Distance)) {
		v.ended = t.tick
	}
	if t.tick >= t.visitor().ended && a.pick(t) == none {
		for _, mark := range a.marks {
			t.visitors.bits(t.slot)[mark/64] &^= 1 << (mark % 64)
		}
		if a.pick(t) == none {
			return unreachable
		}
	}
	return a.update(t)
}

func (a *visiting) update(t *thought) result {
	v := t.visitor()
	if t.tick >= v.ended {
		if mark := a.reached(t); mark != none {
			a.arrive(t, mark)
		}
	}
	if t.tick < v.ended {
		a.browse(t)
		return running
	}
	if v.goal != none && t.intent.Go && t.progress().failed() {
		t.visitors.markVisited(t.slot, v.goal) // it gives that one up
	}
	if v.goal == none || t.visitors.hasVisited(t.slot, v.goal) || !slices.Contains(a.marks, v.goal) {
		if v.goal = a.pick(t); v.goal == none {
			return done
		}
	}
	if t.intent.Go, t.intent.Face = false, (geom.Vec2{}); a.Goal {
		a.walk(t, v.goal)
	}
	return running
}

func (a *visiting) walk(t *thought, mark int32) {
	t.intent.Go, t.intent.Pinned, t.intent.Within = true, false, float32(a.Distance)/4
	t.intent.Goal, t.intent.To = t.dispersal.landmarks[mark].points[0], t.destination(mark)
}

// pick draws by attraction among the points that the thinker has not visited, and knows a way to.
func (a *visiting) pick(t *thought) int32 {
	picked, total := none, float32(0)
	for _, mark := range a.marks {
		if t.visitors.hasVisited(t.slot, mark) {
			continue
		}
		if !t.isBy(mark, anyDistance) {
			continue
		}
		weight := t.landmarkPlace(mark).Attraction
		if total += weight; t.dice.actions.Float32()*total <= weight {
			picked = mark
		}
	}
	return picked
}

// reached returns the nearest point within the threshold that is not yet visited, be it the goal or one on the way.
// The goal also counts once the thinker is as near as those who stand there allow.
func (a *visiting) reached(t *thought) int32 {
	nearest, least := none, float32(a.Distance)
	if goal := t.visitor().goal; goal != none && !t.visitors.hasVisited(t.slot, goal) && t.intent.To == t.destination(goal) && t.progress() == done {
		nearest = goal
	}
	for _, mark := range a.marks {
		if t.visitors.hasVisited(t.slot, mark) {
			continue
		}
		if _, metres, ok := t.bearing(mark, least); ok {
			nearest, least = mark, metres
		}
	}
	return nearest
}

func (a *visiting) arrive(t *thought, mark int32) {
	v := t.visitor()
	v.browsing, v.began, v.ended = mark, t.tick, t.tick+max(1, a.Dwell.draw(&t.dice.actions))
	a.walk(t, mark)
	t.queue(countVisit, effect{index: mark})
	t.visitors.markVisited(t.slot, mark)
	v.visits++
}

// countVisit notes a visit, and shares it with the companions who follow the visitor.
func countVisit(r *Runner, e *effect) {
	visited := note.Note{Kind: note.Visited, Name: r.places.Places[r.dispersal.landmarks[e.index].place].Name}
	r.noteOf(e.slot, visited)
	for c := r.minds[e.slot].eldest; c.exists(); c = r.minds[c.slot].next {
		if r.accompanies(&r.minds[c.slot]) {
			r.visitors.markVisited(c.slot, e.index)
			r.visitors.of[c.slot].visits++
			r.noteOf(c.slot, visited)
		}
	}
}

// browse steps up to the point for a moment, as far as there is room, and then stands and looks at it.
func (a *visiting) browse(t *thought) {
	const stepUp = 3 * TicksPerSecond / 2
	v := t.visitor()
	t.memory.resume = v.ended
	if t.tick >= v.began+stepUp || t.progress() != running {
		t.intent.Go = false
	}
	pl := t.landmarkPlace(v.browsing)
	if len(pl.Slots) == 1 {
		t.lookAt(pl.Middle.Add(pl.Slots[0].Face.At(0))) // a marker stands where its user does, and faces the thing
	} else {
		t.lookAt(pl.Middle)
	}
}
