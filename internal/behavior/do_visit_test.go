package behavior

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
)

const fair = `"places": {
	"east": {"at": [15, 0, 0], "attraction": 3}, "hidden": {"at": [-6, 0, 21.2]}, "island": {"at": [45, 0, 0], "isolated": true},
	"foul": {"at": [0, 0, -15], "attraction": -1}}`

// visitsOf returns the names in the notes of visits since the last call, by body.
func (s *stage) visitsOf() map[uint32][]string {
	names := map[uint32][]string{}
	for _, n := range s.TakeNotes(nil) {
		if n.Kind == note.Visited {
			names[n.ID] = append(names[n.ID], n.Name)
		}
	}
	return names
}

func TestTheFirstPointIsPickedByWeight(t *testing.T) {
	s := machine(t, `"a": {"do": "visit"}`, fair)
	s.addBlock(400, -25, -10)
	s.step()
	picks := map[string]int{}
	for slot := range s.added {
		picks[s.serially(slot).landmarkPlace(s.visitors.of[slot].goal).Name]++
	}
	between(t, "those bound for the east", picks["east"], 275, 325)
	if picks["east"]+picks["hidden"] != 400 {
		t.Errorf("the picks are %v", picks)
	}
}

func TestAVisitorGoesRoundAndStaysAtEach(t *testing.T) {
	s := machine(t, `"a": {"do": "visit", "distance": 3, "dwell": 6, "then": "z"}, "z": {"do": "idle"}`, fair)
	slot := s.add(-6, 19.3) // within the threshold of a point, but only through the wall
	s.until(60, "a visit", func() bool { return s.visitors.of[slot].visits == 1 })
	between(t, "the distance at a visit", min(s.from(slot, 15, 0), s.from(slot, -6, 21.2)), 2, 3)
	between(t, "the seconds before it", seconds(s.now), 5, 25)
	s.run(2.5)
	stood := s.pos(slot)
	between(t, "the rest of the visit", s.until(9, "going on", func() bool { return s.pos(slot) != stood }), 3.4, 3.7)
	s.untilIn(60, slot, "b/z")
	if got := s.visitsOf()[1]; !slices.Equal(slices.Sorted(slices.Values(got)), []string{"east", "hidden"}) {
		t.Errorf("the visits are %v", got)
	}
}

func TestWithNoGoalThePullAloneBringsVisits(t *testing.T) {
	s := machine(t, `"a": {"do": "visit", "goal": false, "dwell": 1, "steer": {"points": 400}, "then": "z"}, "z": {"do": "idle"}`, fair)
	slot := s.add(5, 5)
	s.each = func() {
		if s.crowd.Intent(slot).Go && s.now >= s.visitors.of[slot].ended {
			t.Fatal("it has a goal")
		}
	}
	if s.untilIn(120, slot, "b/z"); len(s.visitsOf()[1]) != 2 {
		t.Error("it did not visit both")
	}
}

func TestEverybodyGetsToVisitACrowdedPoint(t *testing.T) {
	s := machine(t, `"a": {"do": "visit", "distance": 0.5, "dwell": "1h"}`, `"places": {"one": {"at": [0, 0, 0]}}`)
	s.addBlock(30, 5, 5)
	if s.run(40); len(s.visitsOf()) != 30 {
		t.Error("some are still pressing in")
	}
}

func TestTheUrgeIsContinuousAndCompanionsShareIt(t *testing.T) {
	s := newStage(t, `{"behaviors": {"b": {"stay": {"mean": "100h", "per_visit": 0.3}, "states": {"a": {"do": "visit", "dwell": 5}}}}, `+fair+`}`)
	leader := s.add(0, 0)
	child := s.addAs("one", "accompany", s.point(1, 0), leader)
	s.visitors.of[leader].patience = 1
	var last float32
	s.each = func() {
		urge := s.visitors.of[leader].urge
		between(t, "a step of the urge", urge-last, 0, 0.01)
		last = urge
	}
	s.until(90, "two visits", func() bool { return s.visitors.of[leader].visits == 2 })
	s.run(5.5)
	for _, slot := range []int32{leader, child} {
		between(t, "the sampled urge", s.Sample(slot, nil)[0].Value, 0.6, 0.61)
	}
	if visits := s.visitsOf(); !slices.Equal(visits[1], visits[2]) {
		t.Errorf("the visits are %v", visits)
	}
}

// The test is Kolmogorov and Smirnov's, at the 5% level, on the times at which people turn to leave.
func TestStaysAreExponential(t *testing.T) {
	const people, mean = 500, 20
	s := newStage(t, `{"behaviors": {"b": {"start": "a", "stay": 20, "states": {"a": {"do": "idle", "on": [{"when": "urge >= 1", "to": "z"}]}, "z": {"do": "idle"}}}}}`)
	s.addBlock(people, -12, -9)
	var stays []float64
	for len(stays) < people && seconds(s.now) < 20*mean {
		s.steerOf(0)
		for slot := range s.added {
			if m := &s.minds[slot]; m.id != 0 && s.stateOf(slot) == "b/z" {
				stays = append(stays, seconds(m.entered))
				s.Remove(slot)
			}
		}
	}
	slices.Sort(stays)
	var gap float64
	for i, stay := range stays {
		p := distuv.Exponential{Rate: 1.0 / mean}.CDF(stay)
		gap = max(gap, p-float64(i)/people, float64(i+1)/people-p)
	}
	between(t, "the number who turned", len(stays), people, people)
	between(t, "the statistic", gap, 0, 1.358/math.Sqrt(people))
}

func TestVisitorsOutliveAReload(t *testing.T) {
	const states = `"a": {"do": "visit", "dwell": 4, "steer": {"noise": 0.1}, "then": "z"}, "z": {"do": "idle"}`
	s := machine(t, `"a": {"do": "wander"}`, fair)
	reload := func(text string) {
		s.Reload(Change{Program: mustBuild(t, text), Crowd: s.crowd, Behavior: func(int32) string { return "b" },
			Carry: func(p navmesh.Point) (navmesh.Point, bool) { return p, true }})
	}
	slot := s.add(12, 0)
	s.step()
	reload(machineText(states, fair))
	s.until(60, "a visit", func() bool { return s.visitors.of[slot].visits == 1 })
	reload(machineText(states, fair[:len(fair)-1]+`, "annex": {"at": [20, 0, 10]}}`))
	s.untilIn(120, slot, "b/z")
	if got := s.visitsOf()[1]; !slices.Equal(slices.Sorted(slices.Values(got)), []string{"annex", "east", "hidden"}) {
		t.Errorf("the visits are %v", got)
	}
	reload(machineText(drifter(`"noise": 1`)))
	s.run(1)
	reload(machineText(`"a": {"do": "idle"}`))
	if s.run(2); s.crowd.Vel(slot).Len() > 0 {
		t.Error("it still drifts")
	}
}
