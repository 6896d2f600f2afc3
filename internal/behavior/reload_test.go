package behavior

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/navmesh"
)

func (s *stage) reload(p *Program) {
	s.Reload(Change{
		Program: p, Crowd: s.crowd,
		Behavior: func(slot int32) string { return s.minds[slot].first.Value() },
		Carry:    func(p navmesh.Point) (navmesh.Point, bool) { return p, true },
	})
}

func TestAReloadKeepsStateTimeAndVariablesByName(t *testing.T) {
	const states = `"a": {"do": "set", "vars": {"n": 5}, "then": "m"}, "m": {"do": "say", "text": "Once.", "for": 4, "then": "z"}` + thenZ
	s := machine(t, states, `"npcs": {"one": {"vars": {"n": 0, "untouched": 1}}}`)
	slot := s.add(0, 0)
	s.run(1)
	s.reload(mustBuild(t, machineText(`"added": {"do": "idle"}, `+states,
		`"npcs": {"another": {}, "one": {"speed": {"mean": 2}, "vars": {"fresh": 7, "n": 1, "untouched": 2}}}`)))
	s.expect(slot, "b/m")
	between(t, "the time left", s.untilIn(5, slot, "b/z"), 3, 3.1)
	got := []float64{s.variable(slot, "fresh"), s.variable(slot, "n"), s.variable(slot, "untouched"), float64(s.minds[slot].speed), float64(len(s.said))}
	if !slices.Equal(got, []float64{7, 5, 2, 2, 1}) {
		t.Errorf("the variables, the speed and the count of lines are %v", got)
	}
}

func TestAReloadRestartsWhatChanged(t *testing.T) {
	const before = `"a": {"do": "idle", "for": 0, "then": "m"}, "m": {"do": "go_to", "place": "goal"}`
	const goal = `"places": {"goal": {"at": [25, 0, 0]}, "other": {"at": [-5, 0, 0]}}`
	for name, after := range map[string]string{
		"action": machineText(strings.Replace(before, "goal", "other", 1), goal),
		"place":  machineText(before, strings.Replace(goal, "25", "-5", 1)),
		"state":  machineText(`"a": {"do": "go_to", "place": "other"}`, goal),
	} {
		s := machine(t, before, goal)
		slot := s.add(0, 0)
		s.run(1)
		s.reload(mustBuild(t, after))
		s.until(8, "following the changed "+name, func() bool { return s.from(slot, -5, 0) < 0.6 })
	}
}

func TestAReloadKeepsSeatsAndTheOrderOfALine(t *testing.T) {
	const states = `"a": {"do": "use", "place": "bench", "else": "q"}, "q": {"do": "queue", "place": "stall", "for": 100}`
	s := machine(t, states, furniture)
	s.addBlock(7, 4, -5)
	s.run(15)
	before := slices.Concat(s.board.Holders(0), s.board.Holders(1), s.board.Line(1))
	s.reload(mustBuild(t, machineText(states, strings.Replace(furniture, `"bench"`, `"arch": {"at": [1, 0, 1]}, "bench"`, 1))))
	s.run(1)
	s.checkBoard(t)
	if after := slices.Concat(s.board.Holders(1), s.board.Holders(2), s.board.Line(2)); !slices.Equal(before, after) || len(after) != 7 || s.clipOf(0) != "sit" {
		t.Errorf("the board went from %v to %v, and the first shows %q", before, after, s.clipOf(0))
	}
}

func TestAReloadRenumbersTheExitThatWasGivenUp(t *testing.T) {
	const leave, exits = `"a": {"do": "leave"}`, `"x": {"kind": "exit", "at": [20, 0, 0]}, "y": {"kind": "exit", "at": [-25, 0, 0]}}`
	s := machine(t, leave, `"places": {"a": {"at": [5, 0, 5]}, `+exits)
	slot := s.add(0, 0)
	s.run(1)
	memory := &s.minds[slot].memory
	memory.shunned, _ = s.places.Index("y")
	s.crowd.Intent(slot).To = nil // as on an advised route
	s.reload(mustBuild(t, machineText(leave, `"places": {`+exits)))
	if want, _ := s.places.Index("y"); memory.shunned != want {
		t.Errorf("it shuns place %d, want %d", memory.shunned, want)
	}
}
