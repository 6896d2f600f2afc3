package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/place"
)

// seat is a mind's hold on a slot of a place, or on a spot in its line.
type seat struct {
	held     int32 // the place on whose board it stands, or none
	asked    bool  // it has queued a claim, or holds one, that leaving the state must give up
	vacating bool  // it has given that up, and the board does not show it yet
	settled  bool  // it has come to its slot

	offset, wanted geom.Vec2 // from its body to where it is drawn: now, and in the end
}

// slide moves the drawn body onto or off a seat.
func (s *seat) slide() {
	const step = 1.0 / TicksPerSecond // metres a tick
	if s.offset == s.wanted {
		return
	}
	if left := s.wanted.Sub(s.offset); left.Len() > step {
		s.offset = s.offset.Add(left.Limit(step))
	} else {
		s.offset = s.wanted
	}
}

// claim asks for one slot. Whether it was had shows in held at the next thought, which is soon.
func (t *thought) claim(place, index int32) {
	t.asked = true
	t.wakeAt(t.tick + 1)
	t.queue(func(r *Runner, e *effect) {
		if r.board.Claim(e.place, int(e.index), e.slot) {
			r.minds[e.slot].held = e.place
		}
	}, effect{place: place, index: index})
}

// joinLine is claim for any slot of a place, or else the end of its line.
func (t *thought) joinLine(place int32) {
	t.asked = true
	t.wakeAt(t.tick + 1)
	t.queue(func(r *Runner, e *effect) {
		if r.board.Join(e.place, e.slot) {
			r.minds[e.slot].held = e.place
		}
	}, effect{place: place})
}

// holds reports whether the thinker has a slot or a spot in a line, and has not given it up.
func (t *thought) holds() bool { return t.asked && t.held != none && !t.vacating }

// vacate gives up whatever the thinker holds or has asked for.
func (t *thought) vacate() {
	if t.asked {
		t.unsettle()
		t.asked, t.vacating = false, true
		t.queue(func(r *Runner, e *effect) { r.release(e.slot) }, effect{})
	}
}

func (t *thought) unsettle() { t.settled, t.wanted, t.intent.Pinned = false, geom.Vec2{}, false }

// release takes a body off the board, and wakes those who move up.
func (r *Runner) release(slot int32) {
	m := &r.minds[slot]
	if m.vacating = false; m.held == none {
		return
	}
	for _, waiting := range r.board.Line(m.held) {
		r.minds[waiting].wake = r.tick
	}
	r.board.Release(m.held, slot)
	m.held = none
}

// placeInLine returns how many wait in front of the thinker, or −1 if it is in no line.
func (t *thought) placeInLine() int {
	if !t.holds() {
		return -1
	}
	return slices.Index(t.board.Line(t.held), t.slot)
}

// ownSpot returns the slot, or the spot in a line, that the thinker holds.
func (t *thought) ownSpot() (spot *place.Spot, isSlot bool) {
	pl := t.place(t.held)
	if i := t.placeInLine(); i >= 0 {
		return &pl.Line[i], false
	}
	return &pl.Slots[slices.Index(t.board.Holders(t.held), t.slot)], true
}

// Distances from a spot, in metres.
const (
	onSpot   = 0.12
	nearSpot = 0.9 // one whom others keep this far off uses it from there
)

// occupy walks to the spot that the thinker holds, and settles there if it is a slot.
func (t *thought) occupy() result {
	if t.settled {
		return running
	}
	spot, isSlot := t.ownSpot()
	t.intent.Face = spot.Face
	switch outcome := t.walkTo(spot.At, onSpot); {
	case outcome == running, !isSlot && outcome != unreachable:
	case outcome != unreachable && t.at.Pos.Dist(spot.At.Pos) <= nearSpot:
		t.settle(spot)
	case outcome == done: // others stand in the way
		return stuck
	default:
		return outcome
	}
	return running
}

func (t *thought) settle(spot *place.Spot) {
	t.settled, t.intent.Go, t.intent.Pinned, t.intent.Face = true, false, true, spot.Face
	if t.place(t.held).Kind == place.Seat {
		t.wanted = spot.Body.Sub(t.at.Pos.Flat())
	}
	if t.until == never {
		t.startTimer()
	}
}
