package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/place"
)

// HeadStart may put someone who entered in this tick, and has set out for a slot or a line, there
// already and part of the way through their stay. The chance is the stay's share of the whole
// errand, so a street that has just filled looks like one that has run for a while.
// Call it after [Runner.Act]. It asks allow last, with where they would be drawn.
func (r *Runner) HeadStart(slot int32, allow func(feet geom.Vec3) bool) {
	if m := &r.minds[slot]; m.id == 0 || m.result != running || m.led > 0 || m.leader.exists() {
		return // a group walks there together
	}
	t := r.serially(slot)
	if _, uses := t.state().task.(*use); uses && !t.holds() {
		t.perform() // another was first to its slot
		r.Act()
	}
	at := t.held
	if _, queues := t.state().task.(*queue); queues && !t.holds() {
		at = t.memory.place
	} else if !t.holds() {
		return
	}
	if at == none || t.settled || !t.isPastWalking(at) {
		return
	}
	joins := !t.holds()
	if joins {
		if !t.board.Join(at, slot) {
			t.restart() // others have filled the line since it chose
			return
		}
		t.held, t.asked = at, true
	}
	spot, isSlot := t.ownSpot()
	if t.isClear(spot) && allow(spot.Body.At(spot.At.Pos.Y)) {
		t.appearAt(spot, isSlot)
	} else if joins {
		t.board.Release(at, slot)
		t.held, t.asked = none, false
	}
}

// isPastWalking draws whether a moment taken at random from an errand to a place falls after the walk.
func (t *thought) isPastWalking(at int32) bool {
	span := t.state().span
	if span == nil {
		return true
	}
	walk := float64(t.at.Pos.Dist(t.intent.Goal.Pos) / t.cruise())
	stay := (span.Least + span.Most) / 2 * float64(1+len(t.board.Line(at)))
	return t.dice.actions.Float64()*(walk+stay) >= walk
}

// isClear reports whether there is room for the thinker's body, which at a seat is not where it is drawn.
func (t *thought) isClear(spot *place.Spot) bool {
	const gap, widest = 0.15, 2 // metres
	radius := t.crowd.Radius(t.slot)
	t.near = t.crowd.Near(spot.At, radius+gap+widest, t.near[:0])
	return !slices.ContainsFunc(t.near, func(other int32) bool {
		return other != t.slot && t.crowd.At(other).Pos.Dist(spot.At.Pos) < radius+gap+t.crowd.Radius(other)
	})
}

func (t *thought) appearAt(spot *place.Spot, isSlot bool) {
	body := crowd.Body{ID: t.id, At: spot.At, Heading: t.crowd.Heading(t.slot), Radius: t.crowd.Radius(t.slot)}
	if spot.Face != (geom.Vec2{}) {
		body.Heading = spot.Face.Heading()
	}
	t.crowd.Remove(t.slot)
	t.crowd.Add(t.slot, body)
	t.turnTo(t.slot)
	if t.wake = 0; !isSlot {
		return
	}
	t.settle(spot)
	if t.offset = t.wanted; t.until != never {
		t.until = t.tick + 1 + uint32(t.dice.actions.Float64()*float64(t.until-t.tick))
	}
}
