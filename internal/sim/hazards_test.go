package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
)

// parted is a room of 20 by 10 m, with a thin wall up its middle that leaves 2 m free in the north.
const parted = "POLYGON((0 0, 9.9 0, 9.9 8, 10.1 8, 10.1 0, 20 0, 20 10, 0 10, 0 0))"

func TestAHazardSpreadsRoundAWallAndNotThroughIt(t *testing.T) {
	d := startDrill(t, parted, `"places": {"stove": {`+rect(7, 0, 9, 2)+`}},
		"hazards": {"fire": {"in": "stove", "at": 2, "spread": 1, "reach": 15, "damage": 1000}},
		"behaviors": {"still": {"states": {"s": {"do": "idle"}}}}, "populations": {"p": `+standing("still", 3, 1, 11, 2, 19, 1)+`}`)
	if d.run(2); len(d.Hazards) > 0 || !d.Expectant(1) {
		t.Fatalf("before its time, the frame has %v", d.Hazards)
	}
	fell, spots := map[uint32]float64{}, 0
	d.run(20, func() {
		for _, n := range d.Notes {
			if n.Kind == note.Fell && n.Name == "fire" {
				fell[n.ID] = float64(d.Tick)*TickSeconds - 2
			}
		}
		if len(d.Hazards[0].Spots) < spots || d.Hazards[0].Look != "fire" {
			t.Fatalf("the fire has shrunk to %+v", d.Hazards)
		}
		spots = len(d.Hazards[0].Spots)
	})
	// The second stands 2 m from the stove, and 6.2 + 0.5 + 6.2 m round the wall; the third, 18 m.
	if len(fell) != 2 || math.Abs(fell[1]-4.25) > 0.5 || math.Abs(fell[2]-13.1) > 0.7 {
		t.Errorf("people fell at %v s", fell)
	}
	if area := float32(spots) * d.Hazards[0].Size * d.Hazards[0].Size; area < 150 || area > 185 || d.Expectant(100) {
		t.Errorf("in the end it covers %v m² of 200, and the run would wait: %v", area, d.Expectant(100))
	}
}

func TestAHazardIsSeenAndAvoidedUnlessOneIsBrave(t *testing.T) {
	const fire = `"hazards": {"fire": {"in": "site", "damage": 1000, "known": %v}}`
	for _, c := range []struct {
		action     string
		known      bool
		from, to   float64 // how far east it gets in the south way
		falls, log int
	}{
		{errands[0], false, 27.5, 33, 0, 1}, {errands[1], false, 27.5, 33, 0, 1}, {errands[2], true, 0, 11, 0, 0},
		{errands[0] + `, "brave": true`, false, 38, 42, 1, 0},
	} {
		d := startDrill(t, ring, errand(c.action, fmt.Sprintf(fire, c.known)))
		east, _ := d.extent(70)
		if east < c.from || east > c.to || len(d.noted(note.Fell)) != c.falls || len(d.noted(note.Rerouted)) != c.log || d.gotEast() == (c.falls > 0) {
			t.Errorf("%+v: got to %.1f m, and noted %v", c, east, d.notes)
		}
	}
}

func TestPeopleKeepAheadOfAHazardUntilAnEventStopsIt(t *testing.T) {
	d := startDrill(t, parted, `"places": {"stove": {"at": [3, 0, -3]}}, "hazards": {"fire": {"in": "stove", "spread": 0.4, "reach": 12}},
		"events": {"a": {"at": 1, "do": [{"start": "fire"}]}, "b": {"at": 10, "do": [{"start": "fire"}]}, "c": {"at": 40, "do": [{"stop": "fire"}]}},
		"behaviors": {"b": {"start": "stand", "any": [{"when": "danger.here", "to": "run"}], "states": {
			"stand": {"do": "idle", "on": [{"when": "danger.known", "to": "wary"}]}, "wary": {"do": "idle", "on": [{"when": "!danger.known", "to": "stand"}]},
			"run": {"do": "escape", "then": "wary"}}}},
		"populations": {"p": `+standing("b", 6, 3, 8, 6, 6, 8)+`}`)
	spots := 0
	d.run(39, func() {
		if len(d.Hazards) == 0 {
			return
		}
		if len(d.Hazards[0].Spots) < spots {
			t.Fatal("starting it again has put it back")
		}
		spots = len(d.Hazards[0].Spots)
		for _, p := range d.People {
			if slices.ContainsFunc(d.Hazards[0].Spots, func(s geom.Vec3) bool { return s.Dist(p.Pos) < 0.25 }) {
				t.Fatalf("at tick %d the fire has caught %d", d.Tick, p.ID)
			}
		}
	})
	if east, _ := d.where(0); east < 10 || d.state(0) != "wary" {
		t.Errorf("the first is at %.1f m, in %s", east, d.state(0))
	}
	if d.run(2); len(d.Hazards) > 0 || d.state(0) != "stand" {
		t.Errorf("after it was stopped there is %v, and the first is in %s", d.Hazards, d.state(0))
	}
}

func TestWhoeverIsCorneredWaitsAndThenRunsThrough(t *testing.T) {
	d := startDrill(t, "POLYGON((0 0, 30 0, 30 2, 0 2, 0 0))", `"populations": {"p": `+standing("leave", 2, 1)+`},
		"places": {"stove": {`+rect(10, -1, 11, 3)+`}, "out": {"kind": "exit", `+rect(29, 0, 30, 2)+`}},
		"hazards": {"smoke": {"in": "stove", "spread": 1, "reach": 9, "damage": 0}}`)
	if east, _ := d.extent(7); east > 3 {
		t.Fatalf("walked towards it, to %.1f m", east)
	}
	if d.run(40); len(d.People) > 0 {
		t.Error("stayed in it")
	}
}

func TestAFullRefugeTurnsPeopleToTheNextThatTheyKnow(t *testing.T) {
	for far, want := range map[string]map[string]int{
		`"capacity": 4`:   {"near": 3, "far": 4, "full": 1},
		`"known": false`:  {"near": 3, "full": 5},
		`"tags": ["any"]`: {"near": 3, "far": 5},
	} {
		d := startDrill(t, ring, `"places": {"near": {"kind": "refuge", "capacity": 3, `+rect(0, 24, 6, 30)+`}, "far": {"kind": "refuge", `+far+`, `+rect(54, 0, 60, 6)+`}},
			"behaviors": {"b": {"start": "go", "states": {"go": {"do": "shelter", "pace": 2, "then": "safe", "on": [{"when": "result == 'full'", "to": "full"}]},
				"safe": {"do": "idle"}, "full": {"do": "idle"}}}},
			"populations": {"p": `+standing("b", 2, 12, 3, 12, 4, 12, 5, 12, 2, 13, 3, 13, 4, 13, 5, 13)+`}`)
		d.run(20)
		d.reloadTo(must(d.world.Reload()))
		d.run(40)
		got := map[string]int{}
		for _, n := range d.noted(note.Sheltered) {
			if i := int(n.ID - 1); d.state(i) == "safe" && d.places.Places[d.places.Find(n.Name)[0]].Contains(d.People[i].Pos) {
				got[n.Name]++
			}
		}
		for i := range d.People {
			if d.state(i) != "safe" {
				got[d.state(i)]++
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("with %s: %v, not %v", far, got, want)
		}
	}
}

func TestAnUnknownRefugeIsFoundAndRoomIsFreedByWalkingOut(t *testing.T) {
	d := startDrill(t, ring, `"knowledge": {"sight": 10}, "places": {"hut": {"kind": "refuge", "known": false, "capacity": 1, `+rect(30, 0, 34, 4)+`}},
		"behaviors": {"b": {"start": "go", "states": {
			"go": {"do": "shelter", "then": "rest", "on": [{"when": "result == 'missing'", "to": "seek"}]},
			"seek": {"do": "go_to", "at": [58, 0, -2], "on": [{"when": "refuge.known", "to": "go"}]},
			"rest": {"do": "idle", "for": 10, "then": "on"}, "on": {"do": "go_to", "at": [58, 0, -2]}}}},
		"populations": {"p": `+standing("b", 16, 2, 12, 2)+`}`)
	if d.run(0.5); d.state(0) != "seek" {
		t.Fatalf("with no refuge in sight, the first is in %s", d.state(0))
	}
	d.run(60)
	var story []string
	for _, n := range d.notes {
		story = append(story, fmt.Sprint(n.ID, " ", n.Kind))
	}
	if len(story) < 3 || !slices.Equal(story[:3], []string{"1 sheltered", "1 unsheltered", "2 sheltered"}) {
		t.Errorf("%q", story)
	}
}

func TestARefugeTakesAPartyWholeOrNotAtAll(t *testing.T) {
	d := startDrill(t, ring, `"places": {"home": {`+rect(2, 12, 8, 18)+`}, "small": {"kind": "refuge", "capacity": 2, `+rect(0, 24, 6, 30)+`}, "large": {"kind": "refuge", "capacity": 3, `+rect(30, 0, 36, 4)+`}},
		"behaviors": {"b": {"states": {"go": {"do": "shelter"}}}},
		"populations": {"p": {"kind": "placed", "npc": "adult", "behavior": "b", "count": 1, "in": "home", "group": {"with": [{"npc": "child", "min": 2, "max": 2}]}}}`)
	d.run(70)
	if notes := d.noted(note.Sheltered); len(d.People) != 3 || len(notes) != 3 || slices.ContainsFunc(notes, func(n note.Note) bool { return n.Name != "large" }) {
		t.Errorf("of %d people: %v", len(d.People), notes)
	}
}

func TestPeopleQuitARefugeThatAHazardReaches(t *testing.T) {
	d := startDrill(t, ring, `"places": {"near": {"kind": "refuge", `+rect(0, 10, 4, 14)+`}, "far": {"kind": "refuge", `+rect(20, 0, 24, 4)+`}, "shed": {"at": [2, 0, -22]}},
		"hazards": {"fire": {"in": "shed", "at": 10, "spread": 0.5, "reach": 12}},
		"behaviors": {"b": {"start": "go", "states": {"go": {"do": "shelter", "then": "rest"}, "rest": {"do": "idle", "on": [{"when": "danger.here", "every": 1, "to": "go"}]}}}},
		"populations": {"p": `+standing("b", 5, 8)+`}`)
	d.run(75)
	if notes := d.noted(note.Sheltered); len(notes) != 2 || notes[1].Name != "far" || len(d.noted(note.Unsheltered)) != 1 || len(d.noted(note.Injured)) > 0 {
		t.Errorf("noted %v", d.notes)
	}
}
