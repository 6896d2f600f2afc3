package behavior

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/person"
)

const thenZ = `, "z": {"do": "idle"}`

func TestTimesAreExactToTheTick(t *testing.T) {
	for ways, want := range map[string]float64{
		`"for": 1.3, "then": "z"`:                            1.3,
		`"on": [{"when": "elapsed >= 1.3", "to": "z"}]`:      1.3,
		`"on": [{"when": "elapsed > 1.3", "to": "z"}]`:       1.35,
		`"on": [{"when": "elapsed >= '1m'", "to": "z"}]`:     60,
		`"on": [{"every": 1.7, "to": "z"}]`:                  1.7,
		`"on": [{"when": "age > 3", "every": 2, "to": "z"}]`: 4,
	} {
		s := machine(t, `"a": {"do": "idle", `+ways+`}`+thenZ)
		if got := s.untilIn(70, s.add(0, 0), "b/z"); got != want {
			t.Errorf("%s took %v s, want %v", ways, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		"clock >= '10:30' && clock < '10:31'": true, "clock > '2:00 pm'": false,
		"at('here')": true, "at('there')": false, "at('poi')": true, "distance('there') > 9.9 && distance('there') < 10.1": true,
		"free('there') == 1 && waiting('there') == 0": true, "is('one')": true, "is('tall')": true, "is('other')": false,
		"density > 0.15 && density < 0.17": true, "player.near && player.count == 1": true, "abs(player.distance - 2) < 0.01": true,
		"player.speed > 0": false, "leader.present || leader.distance < 1e9": false, "vars.mood == 'calm' && vars.n * 2 == 6": true,
		"result == 'running' && !done && !failed && !using && queued == 0": true, "random >= 0 && random < 1": true,
	} {
		s := machine(t, fmt.Sprintf(`"a": {"do": "idle", "on": [{"when": %q, "to": "z"}]}`, condition)+thenZ,
			`"places": {"here": {"at": [0, 0, 0]}, "there": {"at": [10, 0, 0]}}`,
			`"npcs": {"one": {"tags": ["tall"], "vars": {"mood": "calm", "n": 3}}, "other": {}}`)
		s.time = 10.5 * 3600
		s.putPlayer(0, -2)
		slot := s.add(0, 0)
		s.add(1, 1)
		s.add(-1, 1)
		s.add(5, 5)
		s.step()
		if got := s.stateOf(slot) == "b/z"; got != want {
			t.Errorf("%s is %v", condition, got)
		}
	}
}

func TestAChanceIsDrawnOnceWhileItsConditionHolds(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "on": [{"when": "clock > 1", "chance": 0.3, "to": "z"}]}`+thenZ)
	s.addBlock(400, -10, -8)
	s.time = 2
	s.run(5)
	between(t, "those who took it", s.count("b/z"), 95, 145)
	s.time = 0
	s.run(1)
	s.time = 2
	s.run(5)
	between(t, "those who took it in two draws", s.count("b/z"), 175, 235)
}

func TestAChanceWithAnIntervalIsDrawnEachTime(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "on": [{"every": 1, "chance": 0.3, "to": "z"}]}`+thenZ)
	s.addBlock(400, -10, -8)
	s.run(3.5)
	between(t, "those who took it in three draws", s.count("b/z"), 235, 290)
}

func TestTransitionsFromAnyState(t *testing.T) {
	s := newStage(t, `{"behaviors": {"b": {"start": "a", "any": [{"when": "clock > 1", "to": "z", "except": ["busy"]}], "states": {
		"a": {"do": "idle", "on": [{"when": "clock > 1", "to": "wander"}], "for": 1, "then": "busy"},
		"busy": {"do": "idle", "for": 2, "then": "a"},
		"z": {"do": "say", "text": "here"}}}}}`)
	early := s.add(0, 0)
	s.run(1.5)
	late := s.add(5, 0)
	s.time = 2
	s.run(1)
	s.expect(early, "b/busy")
	s.expect(late, "b/z")
	s.run(5)
	s.expect(early, "b/z")
	if len(s.said) != 2 {
		t.Errorf("the state was entered %d times by two people", len(s.said))
	}
}

func TestALoopOfInstantStatesDoesNotHang(t *testing.T) {
	s := machine(t, `"a": {"do": "set", "vars": {"n": "vars.n + 1"}, "then": "a"}`, `"npcs": {"one": {"vars": {"n": 0}}}`)
	slot := s.add(0, 0)
	s.step()
	between(t, "the count after one thought", s.variable(slot, "n"), 2, mostHops+1)
}

func TestSetWorksOutEveryValueFirst(t *testing.T) {
	s := machine(t, `"a": {"do": "set", "vars": {"x": "vars.y", "y": "vars.x", "on": true, "mood": "very glad", "word": "vars.x > 1 ? 'big' : 'small'"}}`,
		`"npcs": {"one": {"vars": {"x": 1, "y": 2, "on": false, "mood": "", "word": ""}}}`)
	slot := s.add(0, 0)
	s.run(2)
	for name, want := range map[string]float64{"x": 2, "y": 1, "on": 1, "mood": person.Symbol("very glad"), "word": person.Symbol("small")} {
		if got := s.variable(slot, name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestPlayAndSay(t *testing.T) {
	s := machine(t, `"a": {"do": "play", "clip": "wave", "then": "s"}, "s": {"do": "say", "text": ["Good evening"], "then": "z"}`+thenZ)
	slot := s.add(0, 0)
	s.step()
	waving := s.clipOf(slot)
	between(t, "the wave's length", s.untilIn(5, slot, "b/s"), 1.9, 2)
	talking := s.clipOf(slot)
	between(t, "the line's length", s.untilIn(5, slot, "b/z"), 1.5, 2.5)
	if got := append([]string{waving, talking, s.clipOf(slot)}, s.said...); !slices.Equal(got, []string{"wave", "talk", "move", "Good evening"}) {
		t.Errorf("got %q", got)
	}
}

func TestASignalReachesExactlyThoseInRange(t *testing.T) {
	s := newStage(t, `{"npcs": {"deaf": {}}, "behaviors": {
		"call": {"states": {"a": {"do": "signal", "name": "help", "within": 6, "who": "one"}}},
		"b": {"start": "a", "states": {"a": {"do": "idle", "on": [{"when": "signal('help')", "to": "z"}]}, "z": {"do": "face", "who": "sender"}}}}}`)
	near, far := s.add(-20, -14.2), s.add(-13.8, -20)
	deaf := s.addAs("deaf", "b", s.point(-21, -20), none)
	above := s.addAs("one", "b", meshtest.At(t, s.mesh, -20, 3, -19), none)
	s.addAs("one", "call", s.point(-20, -20), none)
	s.step()
	s.step()
	s.expect(near, "b/z")
	s.run(2)
	for _, slot := range []int32{far, deaf, above} {
		s.expect(slot, "b/a")
	}
	between(t, "its facing towards the sender", s.crowd.Facing(near).Dot(geom.Vec2{Z: -1}), 0.99, 1.01)
}

func TestTheTriggerRadius(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "on": [{"when": "player.entered", "to": "f"}]},
		"f": {"do": "face", "on": [{"when": "player.left", "to": "z"}]}`+thenZ)
	slot := s.add(0, 0)
	s.putPlayer(-3.1, 0)
	s.run(1)
	s.expect(slot, "b/a")
	for _, x := range []float32{-2.9, -3.1, -2.9} { // on its edge
		s.putPlayer(x, 0)
		s.step()
		s.expect(slot, "b/f")
	}
	s.run(1)
	between(t, "its facing towards the player", s.crowd.Facing(slot).X, -1.01, -0.99)
	if s.Look(slot).Watching != playerID {
		t.Error("it is not watching the player")
	}
	s.guests = nil
	s.step()
	s.expect(slot, "b/z")
	if len(s.triggers) != 2 || !s.triggers[0].Entered || s.triggers[1].Entered || s.Look(slot).Watching != 0 {
		t.Errorf("the triggers are %+v", s.triggers)
	}
}

func TestAPlayerIsNoticedPastABenchButNotThroughAWallOrAFloor(t *testing.T) {
	s := machine(t, `"a": {"do": "idle", "on": [{"when": "player.near", "to": "z"}]}`+thenZ)
	walled, benched := s.add(-10, 21), s.add(10, -11)
	above := s.addAs("one", "b", meshtest.At(t, s.mesh, -20, 3, -20), none)
	s.guests = []Player{{ID: 1001, At: s.point(-10, 19)}, {ID: 1002, At: s.point(10, -9)}, {ID: 1003, At: s.point(-20, -20)}}
	s.run(1)
	s.expect(walled, "b/a")
	s.expect(above, "b/a")
	s.expect(benched, "b/z")
}

func TestAMindThatWaitsOnTheTimeIsExpectant(t *testing.T) {
	for when, want := range map[string]bool{
		"elapsed > 100":                      true,
		"elapsed > vars.wait":                true,
		"elapsed > vars.wait && density < 2": true,
		"elapsed > 1 && elapsed > vars.wait": true,
		"elapsed > 1 && density > 2":         false,
	} {
		s := machine(t, `"a": {"do": "idle", "on": [{"when": "`+when+`", "to": "z"}]}`+thenZ, `"npcs": {"one": {"vars": {"wait": 100}}}`)
		s.add(0, 0)
		if s.run(2); s.Expectant() != want {
			t.Errorf("%s: want %v", when, want)
		}
	}
}
