package study

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

func leavingWith(keys string) string {
	return `, "behaviors": {"leave": {"states": {"go": {"do": "leave", ` + keys + `}}}}`
}

func TestAQueueInSightSendsSomeToAnotherExitWithoutDithering(t *testing.T) {
	crowd := guests(`"count": 160, "in": "right"`)
	nearest := collect(t, hall, crowd+leavingWith(`"pick": "nearest"`), Options{})
	quickest := collect(t, hall, crowd+leavingWith(`"patience": 10`), Options{})
	if nearest.Exits["east"] != 160 || quickest.Exits["west"] < 15 || quickest.Exits["east"] <= 80 || quickest.Seconds >= nearest.Seconds {
		t.Errorf("the nearest: %v in %v s; the quickest: %v in %v s", nearest.Exits, nearest.Seconds, quickest.Exits, quickest.Seconds)
	}
	for _, p := range quickest.Persons {
		// To the east door, and then the whole way west, is under 35 m.
		if p.PathLength > 40 || p.Exit == "east" && p.PathLength > 22 {
			t.Errorf("%+v went to and fro", p)
		}
	}
}

func TestAQueueBeforeBothExitsSendsNobodyTheLongWay(t *testing.T) {
	const plan = `POLYGON((0 0, 8 0, 8 3.5, 9 3.5, 9 0, 12 0, 12 20, 9 20, 9 4.5, 8 4.5, 8 8, 0 8, 0 0))`
	r := collect(t, plan, `"places": {"room": {"area": `+box(0, 0, 8, 8)+`},
		"near": {"kind": "exit", "area": `+box(9, 0, 12, 1)+`}, "far": {"kind": "exit", "area": `+box(9, 19, 12, 20)+`}},
		"populations": {"p": {"kind": "placed", "count": 70, "in": "room", "behavior": "leave"}}`+leavingWith(`"patience": 0`), Options{})
	if r.Exits["near"] != 70 {
		t.Errorf("they left by %v", r.Exits)
	}
}

func TestTheNearestExitIsTheNearestOnFoot(t *testing.T) {
	const hairpin = `POLYGON((0 0, 30 0, 30 5, 0 5, 0 3, 28 3, 28 2, 0 2, 0 0))`
	r := collect(t, hairpin, `"places": {"behind": {"kind": "exit", "area": `+box(0, 3, 1, 5)+`}, "along": {"kind": "exit", "area": `+box(10, 0, 11, 2)+`}},
		"populations": {"p": {"kind": "placed", "at": [[1, 0, -1]], "behavior": "leave"}}`, Options{})
	if r.Exits["along"] != 1 {
		t.Errorf("they left by %v", r.Exits)
	}
}

func TestAWideExitIsEnteredStraightAndAtFullSpeed(t *testing.T) {
	r := collect(t, "POLYGON((0 0, 20 0, 20 10, 0 10, 0 0))", steady+`"places": {"end": {"kind": "exit", "area": `+box(19, 0, 20, 10)+`}},
		"measures": {"areas": {"sill": `+box(18.5, 0, 19, 10)+`}},
		"populations": {"p": {"kind": "placed", "at": [[9, 0, -1], [9, 0, -3.3], [9, 0, -6], [9, 0, -9]], "behavior": "leave"}}`, Options{})
	for _, p := range r.Persons {
		if math.Abs(p.EndY-p.StartY) > 0.15 || p.EndX < 19 || p.EndX > 19.1 {
			t.Errorf("%+v", p)
		}
	}
	if speed := r.Areas["sill"].MeanSpeed; speed < 0.98 {
		t.Errorf("they slowed to %v m/s", speed)
	}
}

func TestAnAssignedExitIsTakenWhileItCanBe(t *testing.T) {
	people := guests(`"exit": "west", "at": [[18, 0, -2], {"at": [2, 0, -8], "exit": "east", "delay": 1}]`)
	if p := byOrdinal(collect(t, hall, people, Options{})); p[0].Exit != "west" || p[1].Exit != "east" || p[1].Started != 1 {
		t.Errorf("%+v", p)
	}
	if r := collect(t, hall, people+`, "events": {"e": {"at": "3s", "do": [{"close": "west"}]}}`, Options{}); r.Exits["east"] != 2 {
		t.Errorf("with the west closed they left by %v", r.Exits)
	}
}

func TestAClosedDoorLetsNobodyInAndThoseInsideOut(t *testing.T) {
	for _, model := range []string{"anticipate", "social-force"} {
		inside := map[uint32]bool{}
		r := collect(t, hall, guests(`"count": 30, "in": "right"`)+`, "movement": {"model": "`+model+`"}, "clock": "10:59:55",
			"events": {"alarm": {"at": "11:00", "do": [{"close": "east door"}]}}`,
			Options{FPS: 20, Samples: func(s record.Sample) { inside[s.ID] = inside[s.ID] || s.Frame == 100 && s.X >= 20 }})
		for _, p := range r.Persons {
			if p.Exit == "east" && p.Left > 5 && !inside[p.ID] {
				t.Errorf("%s: %+v went through the closed door", model, p)
			}
		}
		if r.Left != 30 || r.Exits["east"] == 0 || r.Exits["west"] < 15 || len(r.Events) != 1 || r.Events[0] != (record.Event{Name: "alarm", Seconds: 5}) {
			t.Errorf("%s: %+v", model, r.Summary)
		}
	}
}

func TestASignalReachesThoseThatItNames(t *testing.T) {
	var fired []uint32
	r := collect(t, hall, hallPlaces+`, "behaviors": {"sit": {"start": "wait", "states": {
			"wait": {"do": "idle", "on": [{"when": "signal('go')", "to": "leave"}]}}}},
		"populations": {
			"adults": {"kind": "placed", "npc": "adult", "behavior": "sit", "at": [[15, 0, -2], [5, 0, -2]]},
			"seniors": {"kind": "placed", "npc": "senior", "behavior": "sit", "at": [[15, 0, -8]]}},
		"events": {"bell": {"at": "2m", "do": [{"signal": "go", "in": "right", "who": "adult"}]}}`,
		Options{Watch: func(f *sim.Frame) bool {
			if len(f.Fired) > 0 {
				fired = append(fired, f.Tick)
			}
			return false
		}})
	if p := r.Persons[0]; r.Left != 1 || p.StartX != 15 || p.NPC != "adult" || p.Started != 120 || len(fired) != 1 || r.Stuck != 0 {
		t.Errorf("fired at %v: %+v", fired, r.Persons)
	}
}

func TestAnExitAgainstAWallIsEnteredAllAlongItAndWarnedOf(t *testing.T) {
	const room = `POLYGON((0 0, 10 0, 10 10, 0 10, 0 0))`
	keys := `"places": {"out": {"kind": "exit", "area": ` + box(-3, 0, 0, 10) + `}},
		"populations": {"p": {"kind": "placed", "npc": "adult", "behavior": "leave", "at": [[3, 0, -1], [3, 0, -9]]}}`
	r := collect(t, room, keys, Options{})
	for _, p := range r.Persons {
		if p.Exit != "out" || p.PathLength > 3 {
			t.Errorf("%+v", p)
		}
	}
	c := newCase(t, room, keys)
	if got := fmt.Sprint(sim.Check(c.World, c.Level)); !strings.Contains(got, `the exit "out" lies against a wall`) {
		t.Errorf("it said %s", got)
	}
	c = newCase(t, room+`POLYGON Z((0 0 3, 10 0 3, 10 10 3, 0 10 3, 0 0 3)) POLYGON Z((2 4 0, 8 4 3, 8 6 3, 2 6 0, 2 4 0))`, keys)
	if got := fmt.Sprint(sim.Check(c.World, c.Level).Err()); !strings.Contains(got, `"out" spans several floors`) {
		t.Errorf("under a storey, it said %s", got)
	}
}
