package behavior

import (
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

type leave struct {
	Place string `json:"place" doc:"The name, tag or kind of the places to leave by."`
	Choice
	Wait Span `json:"wait" doc:"How long it waits there for players to look away, before it fails as seen: seconds, or [least, most]."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *leave) SetDefaults() { *a = leave{Place: place.Exit, Wait: Span{3, 6}} }

func (a *leave) compile(c *compiler, at diag.Scope, _ *state) task {
	return &leaving{a, c.placesAt(at.In("place"), a.Place)}
}

type leaving struct {
	*leave
	places []int32
}

func (l *leaving) start(t *thought) result {
	if outcome := t.choosePlace(&l.Choice, l.places); outcome != running {
		return outcome
	}
	goal, _ := t.nearestGoal(t.place(t.memory.place))
	t.walkTo(goal, place.Arrival)
	return l.update(t)
}

func (l *leaving) update(t *thought) result {
	const closing = 4 // metres from its goal, within which it looks for the threshold at every tick
	progress := t.progress()
	if progress != done && !t.place(t.memory.place).Contains(t.at.Pos) {
		if t.at.Pos.Dist(t.intent.Goal.Pos) < closing {
			t.wakeAt(t.tick + 1)
		}
		return progress
	}
	if t.memory.resume == 0 {
		t.memory.resume = t.tick + 1 + l.Wait.draw(&t.dice.actions)
	} else if t.tick >= t.memory.resume {
		return seen
	}
	t.depart()
	return running
}

// depart asks to be taken out of the level. If the body is still there at its next thought, it was seen.
func (t *thought) depart() {
	t.leaving = true
	t.queue(func(r *Runner, e *effect) { r.report.Leavers = append(r.report.Leavers, e.slot) }, effect{})
}
