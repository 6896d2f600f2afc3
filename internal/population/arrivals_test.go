package population

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/throng-crowd/throng/internal/navmesh"
)

func (s *stage) Taken(at navmesh.Point, radius float32) bool {
	return s.count(func(a actor) bool { return a.At.Pos.Dist(at.Pos) < radius+0.22 }) > 0
}

const households = `"npcs": {"adult": {}, "child": {"chance": 0}, "parent": {"group": {"with": [{"npc": "child", "min": 1, "max": 3}]}}}, `

func arriving(keys string) string {
	return `"populations": {"in": {"kind": "arrivals", "behavior": "idle", "at": ["west", "corner"], ` + keys + `}}`
}

// pass runs for a time, and takes everybody out in the tick in which they come. It returns those of each tick.
func (s *stage) pass(seconds float64) (ticks [][]actor) {
	for range int(math.Round(seconds / s.tick.Seconds)) {
		s.Step(s.tick)
		s.tick.Clock = math.Mod(s.tick.Clock+s.tick.Seconds, 24*3600)
		came := slices.SortedFunc(maps.Values(s.cast), func(a, b actor) int { return int(a.Ordinal) - int(b.Ordinal) })
		for _, a := range came {
			s.Remove(a.Slot)
		}
		ticks = append(ticks, came)
	}
	return ticks
}

func TestBothModesGiveTheirRate(t *testing.T) {
	for _, c := range []struct {
		mode           string
		rate, variance float64 // of the number in 10 s
	}{{"accumulator", 0.7, 0}, {"accumulator", 33, 0}, {"bernoulli", 2, 200 * 0.1 * 0.9}, {"bernoulli", 30, 200 * 0.5 * 0.5}} {
		var counts []float64
		s := newStage(t, plan(t, arriving(fmt.Sprintf(`"mode": %q, "rate": %v`, c.mode, c.rate))))
		for range 300 {
			counts = append(counts, float64(len(slices.Concat(s.pass(10)...))))
		}
		mean, variance := stat.MeanVariance(counts, nil)
		if math.Abs(mean-10*c.rate) > 3*math.Sqrt(c.variance/300) || math.Abs(variance-c.variance) > 0.25*c.variance {
			t.Errorf("%+v: mean %.2f and variance %.2f in 10 s", c, mean, variance)
		}
	}
}

func TestTheRateFollowsTheClock(t *testing.T) {
	for keys, want := range map[string][4]int{
		`"by_clock": {"23:59": 1, "00:00": 3, "00:02": 0}`:        {60, 180, 180, 0},
		`"by_clock": {"11:59 pm": 0, "00:03": 4}, "smooth": true`: {30, 90, 150, 210},
		`"rate": 1, "until": "90s"`:                               {60, 30, 0, 0},
		`"rate": 1, "count": 130`:                                 {60, 60, 10, 0},
	} {
		s := newStage(t, plan(t, households+arriving(keys)))
		s.tick.Clock = 24*3600 - 60
		total, wanted := 0, 0
		for minute, n := range want {
			total, wanted = total+len(slices.Concat(s.pass(60)...)), wanted+n
			if slack := min(n, 4); total > wanted || total < wanted-max(slack, 1) { // a family is due when its last member is
				t.Errorf("%s: %d came by the end of minute %d, want %d", keys, total, minute, wanted)
			}
		}
		if finished := !strings.Contains(keys, "by_clock"); finished != (s.Outlook() == Finished) {
			t.Errorf("%s: the outlook is %v", keys, s.Outlook())
		}
	}
}

func TestWithoutFamiliesTheSamePeopleComeSingly(t *testing.T) {
	const keys = `"rate": 2, "count": 400, "weights": {"west": 3}`
	together := slices.Concat(newStage(t, plan(t, households+arriving(keys))).pass(201)...)
	ticks := newStage(t, plan(t, households+arriving(keys+`, "families": false`))).pass(201)
	singly := slices.Concat(ticks...)
	if len(together) != 400 || len(singly) != 400 || slices.ContainsFunc(ticks, func(came []actor) bool { return len(came) > 1 }) {
		t.Fatalf("%d came as families and %d singly, or several at once", len(together), len(singly))
	}
	var leader actor
	west := 0
	for i, a := range together {
		if b := singly[i]; a.Identity != b.Identity || a.npc != b.npc || inWest(a) != inWest(b) || b.Leader >= 0 || b.Behavior != "idle" {
			t.Fatalf("%+v became %+v", a, b)
		}
		if a.npc != "child" {
			leader = a
		} else if leader.npc != "parent" || a.Leader != leader.Slot || a.At.Pos.Dist(leader.At.Pos) > 1.2 {
			t.Fatalf("%+v is not with %+v", a, leader)
		}
		if inWest(a) {
			west++
		}
	}
	if west < 260 || west > 340 {
		t.Errorf("%d of 400 came in the west, which has three shares of four", west)
	}
}

func TestABlockedEntranceDelaysAndLosesNone(t *testing.T) {
	const keys = `"rate": 20, "count": 2000, "at": "corner"`
	text := strings.Replace(arriving(keys), `"at": ["west", "corner"], `, "", 1)
	for name, block := range map[string]func(*stage){
		"closed": func(s *stage) { s.SetClosed([]int32{0}, baked.Mesh) },
		"full":   func(*stage) {}, // nobody moves on
	} {
		s := newStage(t, plan(t, households+text))
		block(s)
		s.run(20)
		s.Reload(plan(t, households+text))
		s.run(81)
		inside := len(s.cast)
		if inside+s.Waiting() != 2000 || s.Waiting() < 1000 || s.Outlook() == Finished || name == "closed" && inside > 0 {
			t.Fatalf("%s: %d are in and %d wait, with the outlook %v", name, inside, s.Waiting(), s.Outlook())
		}
		s.SetClosed(nil, nil)
		all := slices.Concat(s.pass(30)...)
		for i, a := range all {
			if a.Ordinal != uint64(i) {
				t.Fatalf("%s: number %d came in place %d", name, a.Ordinal, i)
			}
		}
		if len(all) != 2000 || s.Outlook() != Finished {
			t.Errorf("%s: %d came in the end", name, len(all))
		}
	}
}

func TestThoseOverTheirMaxWait(t *testing.T) {
	s := newStage(t, plan(t, `"npcs": {"adult": {"max": 5}}, `+arriving(`"rate": 1`)))
	if s.run(12.01); len(s.cast) != 5 || s.Waiting() != 7 {
		t.Errorf("%d are in, and %d wait", len(s.cast), s.Waiting())
	}
}

func TestMistakesInArrivals(t *testing.T) {
	for keys, want := range map[string]string{
		arriving(`"mode": "bernoulli"`):                              "does not say how fast",
		arriving(`"rate": 1, "by_clock": {"10:00": 1}`):              "remove one of the two",
		arriving(`"by_clock": {"ten": 1}`):                           "not a time of day",
		arriving(`"by_clock": {"14:00": 1, "2:00 pm": 2}`):           "two rates",
		arriving(`"rate": 1, "smooth": true`):                        "there are none",
		arriving(`"rate": 1, "weights": {"wset": 2}`):                `did you mean "west"`,
		arriving(`"rate": 1, "weights": {"west": 0, "corner": 0}`):   "raise one",
		arriving(`"rate": 1, "npc": "adlt"`):                         `did you mean "adult"`,
		`"npcs": {"adult": {"max": 0}}, ` + arriving(`"rate": 1`):    `"max" of 0`,
		`"npcs": {"adult": {"chance": 0}}, ` + arriving(`"rate": 1`): "all chances are zero",
		`"populations": {"in": {"kind": "arrivals", "rate": 1}}`:     "no entrance",
	} {
		if _, problems := tryPlan(t, keys, true); len(problems.Sorted()) != 1 || !strings.Contains(fmt.Sprint(problems[0]), want) {
			t.Errorf("%s: got %v, want %q", keys, problems, want)
		}
	}
}
