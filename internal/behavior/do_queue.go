package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

type queue struct {
	Place string `json:"place" required:"true" doc:"The name, tag or kind of the places that will do. A line counts against the nearest, 3 m for each who waits."`
	Choice
}

func (a *queue) compile(c *compiler, at diag.Scope, s *state) task {
	s.slotsOf = c.placesWith(at.In("place"), a.Place, "slots", hasSlots)
	if s.span == nil {
		s.span = &Span{4, 8}
	}
	return a
}

func (a *queue) start(t *thought) result {
	const perPerson = 3 // metres
	if !t.holds() {
		b := a.ballot(t)
		for _, i := range t.state().slotsOf {
			tail, handicap := t.tailOf(i), perPerson*float32(len(t.board.Line(i)))
			if b.random {
				handicap = 0
			}
			b.offer(i, 0, tail, tail.Pos.Dist(t.at.Pos), handicap, t.board.HasRoom(i))
		}
		if b.outcome != running {
			return b.outcome
		}
		t.memory.place = b.place
	}
	return a.update(t)
}

// update joins the line only on coming to its end, so that people are served in the order of arriving.
func (a *queue) update(t *thought) result {
	const joining = 2 // metres from the end
	if t.holds() {
		return t.occupy()
	}
	if t.memory.place == none {
		return a.start(t)
	}
	tail := t.tailOf(t.memory.place)
	progress := t.walkTo(tail, joining/2)
	if progress != done && !t.isWithin(tail, joining) {
		return progress
	}
	if !t.board.HasRoom(t.memory.place) {
		return full
	}
	t.joinLine(t.memory.place)
	return running
}

// tailOf returns where the next to come to a place will stand.
func (t *thought) tailOf(i int32) navmesh.Point {
	pl := t.place(i)
	free := slices.Index(t.board.Holders(i), place.Nobody)
	if free >= 0 || len(pl.Line) == 0 {
		return pl.Slots[max(free, 0)].At
	}
	return pl.Line[min(len(t.board.Line(i)), len(pl.Line)-1)].At
}
