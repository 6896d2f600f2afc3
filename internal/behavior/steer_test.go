package behavior

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
)

// steerOf holds everybody where they are until all terms have been summed, and returns one person's.
func (s *stage) steerOf(slot int32) geom.Vec2 {
	for range pullEvery + steerEvery {
		s.now++
		s.Sense(s.now, s.time, nil)
		s.Think()
		s.Act()
	}
	return s.crowd.Intent(slot).Steer
}

func drifter(terms string) string {
	return `"a": {"do": "idle", "steer": {"limit": 10, ` + terms + `}}`
}

func expectSteer(t *testing.T, what string, got, want geom.Vec2, tolerance float32) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestFlockingOnTheGridIsTheSumOverEverybody(t *testing.T) {
	s := machine(t, drifter(`"flocking": {"radius": 2.5, "separation": 0.3, "alignment": {"weight": 0.5, "range": 1}, "cohesion": {"range": 4}}`))
	dice := rng.New(3)
	for range 200 {
		s.add(dice.Between(-8, 8), dice.Between(-8, 8))
	}
	s.run(1) // they gain velocities, and the grid is a step old
	s.steerOf(0)
	wide := func(v geom.Vec2) complex128 { return complex(float64(v.X), float64(v.Z)) }
	for i := range s.added {
		var away, along, towards complex128
		for j := range s.added {
			if to := wide(s.pos(j)) - wide(s.pos(i)); j != i && cmplx.Abs(to) <= 2.5 {
				weight := func(reach float64) complex128 { return complex(math.Exp(-cmplx.Abs(to)/reach), 0) }
				away -= weight(0.6) * cmplx.Rect(1, cmplx.Phase(to))
				along += weight(1) * wide(s.crowd.Vel(j).Sub(s.crowd.Vel(i)).Flat())
				towards += weight(4) * to
			}
		}
		want := cmplx.Rect(0.3, cmplx.Phase(away)) + cmplx.Rect(0.5, cmplx.Phase(along)) + cmplx.Rect(0.1, cmplx.Phase(towards))
		if got := wide(s.crowd.Intent(i).Steer); towards != 0 && !(cmplx.Abs(got-want) < 2e-3) {
			t.Fatalf("slot %d steers by %v, want %v", i, got, want)
		}
	}
}

func TestNobodyIsFeltThroughAWallOrAFloor(t *testing.T) {
	s := machine(t, drifter(`"flocking": {}, "repulsion": {"weight": 2, "range": 1, "behind": 1}`))
	byWall, below, open := s.add(-10, 19.3), s.add(-20, -20), s.add(10, 10)
	s.add(-10, 21)
	s.addAs("one", "b", meshtest.At(t, s.mesh, -20.5, 3, -20), none)
	s.add(11.44, 10)
	expectSteer(t, "the steering by the wall", s.steerOf(byWall), geom.Vec2{}, 0)
	expectSteer(t, "the steering under the deck", s.steerOf(below), geom.Vec2{}, 0)
	expectSteer(t, "the steering in the open", s.steerOf(open), geom.Vec2{X: -0.2 + 0.1 - 2/math.E}, 1e-3)
}

func TestTwoOnOneSpotPart(t *testing.T) {
	s := machine(t, drifter(`"repulsion": {}`))
	a, b := s.add(5, 5), s.add(5, 5)
	if west, east := s.steerOf(a), s.steerOf(b); !(west.X < 0 && east.X > 0) {
		t.Errorf("they steer by %v and %v", west, east)
	}
}

func TestPointsAddUp(t *testing.T) {
	s := machine(t, drifter(`"points": {"weight": 10, "core": 3}`),
		`"places": {"fair": {"at": [4, 0, 0], "attraction": 2}, "foul": {"at": [0, 0, 4], "attraction": -1}, "door": {"kind": "exit", "at": [0, 0, -4]}}`)
	expectSteer(t, "the steering", s.steerOf(s.add(0, 0)), geom.Vec2{X: 10 * 2 * 4.0 / 125, Z: -10 * 4.0 / 125}, 1e-3)
}

func TestAPullLeadsRoundAWall(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "steer": {"points": {"weight": 300, "core": 1}}}`, `"places": {"behind": {"at": [-6, 0, 22]}}`)
	slot := s.add(-6, 18.5)
	if pull := s.steerOf(slot).Unit(); pull.X < 0.95 {
		t.Errorf("the pull is towards %v, not the wall's end", pull)
	}
	s.until(30, "coming to the point", func() bool { return s.from(slot, -6, 22) < 1 })
}

func TestExitsPullByTheUrge(t *testing.T) {
	s := newStage(t, `{"behaviors": {"b": {"stay": "1h", "states": {`+drifter(`"exit": 2`)+`}}},
		"places": {"near": {"kind": "exit", "at": [0, 0, -5]}, "far": {"kind": "exit", "at": [9, 0, 0]}}}`)
	slot := s.add(0, 0)
	s.visitors.of[slot].patience, s.now = 1, 900*TicksPerSecond
	expectSteer(t, "the steering after a quarter of the stay", s.steerOf(slot), geom.Vec2{Z: -0.5}, 2e-3)
}

func TestWithNoExitNothingPulls(t *testing.T) {
	s := newStage(t, `{"behaviors": {"b": {"stay": 1, "states": {`+drifter(`"exit": 2`)+`}}}}`)
	expectSteer(t, "the steering", s.steerOf(s.add(0, 0)), geom.Vec2{}, 0)
}

const pen = `"places": {"pen": {"area": "POLYGON((0 -10, 10 -10, 10 0, 0 0, 0 -10))"}, "door": {"kind": "exit", "at": [20, 0, 5]}}`

func TestABoundaryKeepsDriftersIn(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "steer": {"noise": 0.3, "boundary": {"place": "pen", "weight": 1.5}}}`, pen)
	s.addBlock(9, 4, 4)
	outsider := s.add(-10, 22)
	s.until(60, "coming in from behind the wall", func() bool { return s.from(outsider, 5, 5) < 4.5 })
	s.each = func() {
		for slot := range s.added {
			if p := s.pos(slot); max(geom.Abs(p.X-5), geom.Abs(p.Z-5)) > 5 {
				t.Fatalf("slot %d is out, at %v", slot, p)
			}
		}
	}
	s.run(120)
}

func TestSteeringStopsNoWalker(t *testing.T) {
	s := newStage(t, `{"behaviors": {"b": {"start": "a", "steer": {"boundary": {"place": "pen", "weight": 50}, "noise": 1}, "states": {
		"a": {"do": "go_to", "at": [14, 0, 5], "then": "wait"}, "wait": {"do": "idle", "for": 5, "then": "go"}, "go": {"do": "leave"}}}}, `+pen+`}`)
	slot := s.add(5, 5)
	s.untilIn(60, slot, "b/wait")
	s.run(2)
	stood := s.pos(slot)
	if s.run(2); s.pos(slot) != stood {
		t.Error("the behaviour's terms move somebody who stands")
	}
	between(t, "the time to leave, which no boundary hinders", s.untilIn(30, slot, "gone"), 2, 12)
}

func TestAPullMakesNoWalkerRun(t *testing.T) {
	for haste, want := range map[string]float32{``: 1.3, `, "haste": 0`: 1, `, "haste": 5`: 1.8} {
		s := machine(t, `"a": {"do": "go_to", "at": [20, 0, 0], "steer": {"points": 5000`+haste+`}}`, `"places": {"far": {"at": [25, 0, 0]}}`)
		slot := s.add(-5, 0)
		s.run(5)
		between(t, "the speed, as a multiple of their own"+haste, s.crowd.Vel(slot).Len()/s.minds[slot].speed, want-0.02, want+0.02)
	}
}

func TestAWorldThatDoesNotSteerKeepsNothingForIt(t *testing.T) {
	s := machine(t, `"a": {"do": "wander", "steer": {"noise": 0}, "on": [{"when": "urge > 0 || visits > 0", "to": "b"}]}, "b": {"do": "idle"}`)
	slot := s.add(0, 0)
	if s.run(1); s.visitors != nil || s.crowd.Status(slot) != crowd.Walking {
		t.Errorf("it has %+v, and is %v", s.visitors, s.crowd.Status(slot))
	}
}

func TestMistakesInSteering(t *testing.T) {
	for state, want := range map[string]string{
		`"do": "wander", "steer": {"boundary": 1}`:                "a boundary is the edge of a place",
		`"do": "wander", "steer": {"boundary": {"place": "pan"}}`: `did you mean "pen"`,
		`"do": "wander", "steer": {"points": 1}`:                  "no points of interest",
		`"do": "wander", "steer": {"exit": 1}`:                    `add "stay"`,
		`"do": "wander", "steer": {"noise": {"time": 0}}`:         "0.05",
		`"do": "wander", "steer": {"flocking": {"cohesion": -1}}`: "-1",
		`"do": "idle", "keep": true, "steer": {"noise": 1}`:       "cannot keep a slot",
		`"do": "idle", "on": [{"when": "urge >= 1", "to": "a"}]`:  "always 0",
		`"do": "visit"`: "no point to visit",
		`"do": "visit", "place": "pen", "goal": false`:        "nobody will move",
		`"do": "visit", "place": ["pen", "dor"], "steer": {}`: `did you mean "door"`,
	} {
		_, problems := build(t, machineText(`"a": {`+state+`}`, pen))
		if len(problems) != 1 || !strings.Contains(fmt.Sprint(problems[0]), want) {
			t.Errorf("%s: got %v, want %q", state, problems, want)
		}
	}
}
