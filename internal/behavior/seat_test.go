package behavior

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/place"
)

const furniture = `"places": {
	"bench": {"kind": "seat", "slots": [{"at": [9.5, 0, -10], "face": [9.5, 0, 0]}, {"at": [10.5, 0, -10], "face": [10.5, 0, 0]}]},
	"stall": {"slots": [{"at": [0, 0, 0], "face": [0, 0, -1]}], "queue": 6}}`

// checkBoard fails unless the board and the minds agree on who holds what.
func (s *stage) checkBoard(t interface{ Fatalf(string, ...any) }) {
	on := map[int32]int32{}
	for i := range s.places.Places {
		pl := int32(i)
		if s.board.Free(pl) > 0 && len(s.board.Line(pl)) > 0 {
			t.Fatalf("people wait at place %d, which has a free slot", pl)
		}
		for _, slot := range slices.Concat(s.board.Holders(pl), s.board.Line(pl)) {
			if _, twice := on[slot]; twice {
				t.Fatalf("slot %d is on the board twice", slot)
			} else if slot != place.Nobody {
				on[slot] = pl
			}
		}
	}
	for slot := range s.added {
		m := &s.minds[slot]
		pl, listed := on[slot]
		if m.id == 0 && listed || m.id != 0 && (listed != (m.held != none) || listed && pl != m.held || m.settled && !listed) {
			t.Fatalf("slot %d: listed %v at %d, but its mind has %+v", slot, listed, pl, m.seat)
		}
		if listed && s.states[m.current].slotsOf == nil && !s.states[m.current].source.Keep {
			t.Fatalf("slot %d holds a place in %s", slot, s.stateOf(slot))
		}
	}
}

func TestABenchSeatsTwoAndTheThirdFindsItFull(t *testing.T) {
	s := machine(t, `"a": {"do": "use", "place": "seat", "for": 10, "then": "z", "on": [{"when": "result == 'full'", "to": "no"}]},
		"no": {"do": "idle"}`+thenZ, furniture)
	s.addBlock(3, 8, -4)
	s.run(0.2)
	s.expect(2, "b/no")
	s.until(8, "sitting down", func() bool { return s.clipOf(0) == "sit" })
	s.run(3)
	for slot, x := range []float32{9.5, 10.5} {
		drawn := s.pos(int32(slot)).Add(s.Look(int32(slot)).Offset)
		between(t, "the distance from the seat", drawn.Dist(geom.Vec2{X: x, Z: -10}), 0, 0.001)
		between(t, "the facing", s.crowd.Facing(int32(slot)).Z, 0.99, 1.01)
	}
	between(t, "the rest of its time", s.untilIn(10, 0, "b/z"), 6.9, 7.1)
	s.run(3)
	if s.board.Free(0) != 2 || s.clipOf(0) != "move" || s.Look(0).Offset != (geom.Vec2{}) {
		t.Errorf("%d seats are free, and the first user looks like %+v", s.board.Free(0), s.Look(0))
	}
}

func TestKeepStaysInTheSeat(t *testing.T) {
	s := machine(t, `"a": {"do": "use", "place": "bench", "for": 1, "then": "s"}, "s": {"do": "say", "text": "Ah.", "keep": true, "then": "a"}`, furniture)
	slot := s.add(10, -8)
	s.until(5, "sitting down", func() bool { return s.clipOf(slot) == "sit" })
	s.each = func() {
		if s.checkBoard(t); s.clipOf(slot) != "sit" || s.board.Free(0) != 1 {
			t.Fatalf("it got up in %s", s.stateOf(slot))
		}
	}
	s.run(10)
	between(t, "the lines said", len(s.said), 4, 4)
}

func TestAQueueStandsInLineAndIsServedInOrder(t *testing.T) {
	s := machine(t, `"a": {"do": "queue", "place": "stall", "for": 8, "then": "off", "else": "off"}, "off": {"do": "go_to", "at": [-20, 0, 0]}`, furniture)
	for i := range 9 { // the last to be added is the nearest
		s.add(geom.Facing(float32(i)-4).X*float32(14-i), geom.Facing(float32(i)-4).Z*float32(14-i))
	}
	var joined, served []int32
	s.each = func() {
		s.checkBoard(t)
		for _, slot := range slices.Concat(s.board.Holders(1), s.board.Line(1)) {
			if slot != place.Nobody && !slices.Contains(joined, slot) {
				joined = append(joined, slot)
			}
		}
		holder := s.board.Holders(1)[0]
		if holder == place.Nobody || !s.minds[holder].settled {
			return
		}
		if !slices.Contains(served, holder) {
			served = append(served, holder)
			between(t, "the distance from the counter", s.from(holder, 0, 0), 0, 0.3)
		}
		if s.minds[holder].until == s.now+1 && len(served) > 1 {
			for i, slot := range s.board.Line(1) {
				between(t, "the distance from a spot in the line", s.from(slot, 0, 0.85*float32(i+1)), 0, 0.3)
				between(t, "the facing in the line", s.crowd.Facing(slot).Z, -1.01, -0.99)
			}
		}
	}
	s.run(90)
	if !slices.Equal(joined, served) || len(served) < 7 || len(served) > 8 || served[0] != 8 {
		t.Errorf("they joined as %v, and were served as %v", joined, served)
	}
}

func TestNoSlotHasTwoUsersOrLeaks(t *testing.T) {
	const states = `
		"a": {"do": "use", "place": "bench", "pick": "random", "for": [0, 2], "then": "k", "else": "q", "on": [{"every": 1, "chance": 0.2, "to": "a"}]},
		"k": {"do": "idle", "keep": true, "for": [0, 1], "on": [{"when": "done && random < 0.5", "to": "a"}], "then": "q"},
		"q": {"do": "queue", "place": "stall", "for": [0, 2], "then": "k", "else": "w", "on": [{"every": 2, "chance": 0.1, "to": "q"}]},
		"w": {"do": "wander", "radius": 3, "for": [0, 3], "then": "a"}`
	const smaller = `"places": {"bench": {"slots": [[5, 0, -5]]}, "a-stall": {"at": [3, 0, 3]}, "stall": {"at": [0, 0, 0], "queue": 2}}`
	programs := []*Program{mustBuild(t, machineText(states, furniture)), mustBuild(t, machineText(states, smaller))}
	rapid.Check(t, func(rt *rapid.T) {
		s := machine(t, states, furniture)
		s.each = func() { s.checkBoard(rt) }
		s.addBlock(rapid.IntRange(3, 14).Draw(rt, "people"), 3, -6)
		for range 8 {
			s.run(rapid.Float64Range(0.05, 5).Draw(rt, "seconds"))
			switch slot := rapid.Int32Range(-4, s.added-1).Draw(rt, "event"); {
			case slot < 0:
				s.reload(programs[-slot%2])
			case s.minds[slot].id != 0:
				s.Remove(slot)
			}
		}
		for slot := range s.added {
			if s.minds[slot].id != 0 {
				s.Remove(slot)
			}
		}
		s.checkBoard(rt)
	})
}
