package behavior

import (
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

type use struct {
	Place string `json:"place" required:"true" doc:"The name, tag or kind of the places whose slots will do."`
	Choice
}

func (a *use) compile(c *compiler, at diag.Scope, s *state) task {
	s.slotsOf = c.placesWith(at.In("place"), a.Place, "slots", hasSlots)
	return a
}

func hasSlots(pl *place.Place) bool { return len(pl.Slots) > 0 }

func (a *use) start(t *thought) result { return a.update(t) }

// update claims again if another was first to the slot.
func (a *use) update(t *thought) result {
	if t.holds() {
		return t.occupy()
	}
	b := a.ballot(t)
	for _, i := range t.state().slotsOf {
		for index, holder := range t.board.Holders(i) {
			at := t.place(i).Slots[index].At
			mine := holder == t.slot && len(t.board.Line(i)) == 0 // just given up, and nobody waits for it
			b.offer(i, int32(index), at, at.Pos.Dist(t.at.Pos), 0, holder == place.Nobody || mine)
		}
	}
	if b.outcome == running {
		t.claim(b.place, b.index)
		t.walkTo(t.place(b.place).Slots[b.index].At, onSpot)
	}
	return b.outcome
}
