package behavior

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

const benchAndStall = `"places": {
	"bench": {"kind": "seat", "slots": [[0, 0, 10], [2, 0, 10], [4, 0, 10]]},
	"stall": {"at": [20, 0, 0], "queue": 4}}`

// firstFill adds ten people, and offers each a head start.
func firstFill(t *testing.T, state string, allowed bool) *stage {
	s := machine(t, `"a": {`+state+`, "then": "z", "else": "z"}`+thenZ, benchAndStall)
	s.addBlock(10, 8, 2)
	s.step()
	for slot := range s.added {
		s.HeadStart(slot, func(geom.Vec3) bool { return allowed })
	}
	return s
}

func (s *stage) holding() (n int) {
	for i := range s.places.Places {
		n += len(s.board.Holders(int32(i))) - s.board.Free(int32(i)) + len(s.board.Line(int32(i)))
	}
	return n
}

func TestAHeadStartFillsEachSlotOnceAndLeaksNone(t *testing.T) {
	for state, want := range map[string]int{`"do": "use", "place": "bench", "for": 200`: 3, `"do": "queue", "place": "stall", "for": 60`: 5} {
		s := firstFill(t, state, true)
		s.run(0.5)
		there := 0
		for slot := range s.added {
			if s.minds[slot].held != none && s.crowd.Vel(slot).Len() < 0.1 {
				there++
			}
		}
		between(t, state+": those who are there", there, want, want)
		between(t, state+": the spots held", s.holding(), want, want)
		s.until(400, "everyone to finish", func() bool { return s.count("b/z") == 10 })
		s.step()
		between(t, state+": the spots held in the end", s.holding(), 0, 0)
	}
}

func TestARefusedHeadStartLeavesNobodyInALine(t *testing.T) {
	s := firstFill(t, `"do": "queue", "place": "stall", "for": 60`, false)
	between(t, "the spots held", s.holding(), 0, 0)
	s.until(20, "the line to fill on foot", func() bool { return s.holding() == 5 })
}
