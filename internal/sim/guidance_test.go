package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/note"
)

// audience is 180 people who stand all over the parted room, and show whether they have taken guidance.
func audience(behaviors, populations, keys string) string {
	var at []float64
	for i := range 180 {
		at = append(at, float64(i%20)+0.5, float64(i/20)+0.5)
	}
	return `"places": {"hut": {"kind": "refuge", ` + rect(18, 8, 20, 10) + `}, "nook": {` + rect(2, 2, 14, 6) + `}},
		"behaviors": {` + behaviors + `"listen": {"start": "deaf", "states": {"deaf": {"do": "idle", "on": [{"when": "told", "to": "told"}]}, "told": {"do": "idle"}}}},
		"npcs": {"adult": {"radius": 0.15}}, "populations": {` + populations + `"all": ` + standing("listen", at...) + `}, ` + keys
}

func (d *drill) checkReach(inRange func(east, north float64) bool) {
	d.t.Helper()
	d.run(4)
	told := 0
	for i := range d.People {
		if east, north := d.where(i); d.state(i) != "speak" && inRange(east, north) != (d.state(i) == "told") {
			d.t.Errorf("the person at %.2f, %.2f is %s", east, north, d.state(i))
		} else if d.state(i) == "told" {
			told++
		}
	}
	if notes := d.noted(note.Told); told == 0 || len(notes) != told {
		d.t.Errorf("%d were told, with %d notes", told, len(notes))
	}
}

func TestSayReachesExactlyThoseInRangeOnItsSideOfAWall(t *testing.T) {
	d := startDrill(t, parted, audience(`"guide": {"states": {"speak": {"do": "say", "text": "Hut!", "tell": {"refuge": "hut"}, "within": 4, "then": "speak"}}}, `,
		`"guide": `+standing("guide", 8, 3)+`, `, `"seed": 1`))
	d.checkReach(func(east, north float64) bool { return east < 10 && math.Hypot(east-8, north-3) <= 4 })
}

func TestTellReachesExactlyThoseInItsArea(t *testing.T) {
	d := startDrill(t, parted, audience("", "", `"events": {"e": {"at": 1, "do": [{"tell": {"refuge": "hut"}, "in": "nook", "for": 10}]}}`))
	d.checkReach(func(east, north float64) bool { return east > 2 && east < 14 && north > 2 && north < 6 })
}

func TestComplianceIsAShareThatRepeatingDoesNotRaise(t *testing.T) {
	for keys, share := range map[string]float64{`"refuge": "hut"`: 0.7, `"refuge": "hut", "compliance": 0.25`: 0.25, `"refuge": "hut", "compliance": 0`: 0} {
		d := startDrill(t, parted, audience("", "", `"knowledge": {"compliance": 0.7}, "events": {"e": {"at": 0, "do": [{"tell": {`+keys+`}, "for": 10}]}}`))
		d.run(5)
		var told, noted float64
		for i, n := range d.noted(note.Told) {
			if noted += n.Value; d.state(i) == "told" {
				told++
			}
		}
		if math.Abs(told-180*share) > 3*math.Sqrt(180*share*(1-share)) || noted != told {
			t.Errorf("%s: %v of 180 complied, and %v are noted to have", keys, told, noted)
		}
	}
}

func TestGuidanceTurnsPeopleBeforeTheySeeAnything(t *testing.T) {
	const tell = `"tell": {"at": 1, "do": [{"tell": {%s}}]}`
	for _, keys := range []string{
		fmt.Sprintf(`"events": {`+tell+`}`, `"danger": "site"`),
		fmt.Sprintf(`"events": {`+tell+`}`, `"route": "top"`),
		fmt.Sprintf(`"hazards": {"fire": {"in": "site"}}, "events": {`+tell+`}`, `"danger": "fire"`),
		fmt.Sprintf(`"events": {"e": {"at": 0, "do": [{"close": "site", "known": false}]}, `+tell+`}`, `"closed": "site"`),
	} {
		for _, action := range errands[1:3] {
			d := startDrill(t, ring, errand(action, keys))
			if east, north := d.extent(45); east > 11 || north < 26 || !d.gotEast() {
				t.Errorf("%s, with %s: went %.1f m east and %.1f m north", action, keys, east, north)
			}
		}
	}
}

func TestALoudspeakerSendsLatecomersToAFartherRefugeWhileItLasts(t *testing.T) {
	for seconds, want := range map[int]string{60: "far", 2: "near"} {
		d := startDrill(t, ring, `"places": {"near": {"kind": "refuge", `+rect(0, 0, 4, 4)+`}, "far": {"kind": "refuge", "known": false, `+rect(56, 26, 60, 30)+`},
				"yard": {`+rect(10, 0, 20, 4)+`}},
			"behaviors": {"b": {"states": {"go": {"do": "shelter", "pace": 2}}}}, "populations": {"p": `+standing("b", 32, 2)+`},
			"events": {"e": {"at": 0, "do": [{"tell": {"refuge": "far"}, "in": "yard", "for": `+fmt.Sprint(seconds)+`}]}}`)
		if d.run(50); !slices.ContainsFunc(d.noted(note.Sheltered), func(n note.Note) bool { return n.Name == want }) {
			t.Errorf("for %d s: noted %v", seconds, d.notes)
		}
	}
}

func TestAWitnessSharesWhatTheyHaveSeen(t *testing.T) {
	d := startDrill(t, ring, `"knowledge": {"sight": 10}, "places": {"site": {`+rect(20, -1, 22, 5)+`}}, "hazards": {"fire": {"in": "site"}},
		"behaviors": {"witness": {"states": {"s": {"do": "say", "text": "Fire!", "share": true, "then": "s"}}},
			"b": {"start": "calm", "states": {"calm": {"do": "idle", "on": [{"when": "knows('fire') && alarmed && danger.distance < 16", "to": "aware"}]}, "aware": {"do": "idle"}}}},
		"populations": {"a": `+standing("b", 6, 2, 2, 2)+`, "b": `+standing("witness", 12, 2)+`}`)
	if d.run(3); d.state(0) != "aware" || d.state(1) != "calm" {
		t.Errorf("in earshot: %s; beyond it: %s", d.state(0), d.state(1))
	}
}

// commotion has every kind of knowledge in it.
var commotion = `"knowledge": {"sight": 12, "compliance": 0.6}, "places": {
		"site": {` + rect(28, -1, 30, 5) + `}, "gate": {` + rect(44, 25, 46, 31) + `}, "yard": {` + rect(0, 0, 10, 30) + `},
		"a": {"kind": "refuge", "capacity": 20, ` + rect(50, 0, 60, 8) + `}, "b": {"kind": "refuge", "known": false, ` + rect(20, 26, 36, 30) + `}},
	"hazards": {"fire": {"in": "site", "at": 3, "spread": 1, "reach": 8}},
	"events": {"e": {"at": 2, "do": [{"close": "gate", "known": false}, {"tell": {"refuge": "b"}, "in": "yard", "for": 600}]}},
	"behaviors": {"b": {"start": "go", "any": [{"when": "danger.here", "to": "run"}], "states": {
		"go": {"do": "shelter", "else": "ask"}, "run": {"do": "escape", "then": "go"}, "ask": {"do": "say", "text": "Help", "share": true, "then": "go"}}}},
	"populations": {"p": {"kind": "placed", "npc": "adult", "count": 300, "behavior": "b"}}`

func TestKnowledgeIsTheSameOnAnyNumberOfThreadsAndAllocatesNothingOnceSettled(t *testing.T) {
	one, many := startDrill(t, ring, commotion), startDrill(t, ring, commotion)
	many.Sim = must(New(many.world, many.level, Options{Workers: 3, Headless: true}))
	defer many.Close()
	one.run(30)
	many.run(30)
	if !slices.Equal(one.People, many.People) || !slices.Equal(one.notes, many.notes) {
		t.Error("the runs differ")
	}
	for _, kind := range []string{note.Sheltered, note.Told, note.Rerouted} {
		if len(one.noted(kind)) == 0 {
			t.Errorf("nobody was %s", kind)
		}
	}
	one.run(30)
	if n := testing.AllocsPerRun(100, func() { one.Step(Inputs{}) }); n > 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestMistakesAboutHazardsAndGuidanceNameTheirCure(t *testing.T) {
	step := func(text string) string { return `"events": {"e": {"at": 0, "do": [` + text + `]}}` }
	for keys, want := range map[string]string{
		`"hazards": {"fire": {"in": "sitte"}}`:                   `did you mean "site"`,
		`"hazards": {"fire": {"in": "exit"}}`:                    `one place is needed`,
		`"hazards": {"fire": {"in": "site", "spread": -1}}`:      `spread`,
		`"events": {"e": {"do": [{"close": "site"}]}}`:           `nothing sets the event "e" off`,
		`"events": {"e": {"on": "x", "do": [{"close": "top"}]}}`: `declared under "signals"`,
		`"events": {"e": {"on": "x", "do": [{"signal": "x"}]}}`:  `in every tick`,
		step(`{"start": "fire"}`):                                `unknown hazard "fire"`,
		step(`{"tell": {}}`):                                     `says nothing`,
		step(`{"tell": {"refuge": "site"}}`):                     `is not a refuge`,
		step(`{"tell": {"danger": "sight"}}`):                    `unknown place or hazard`,
		step(`{"tell": {"route": "tip"}}`):                       `did you mean "top"`,
		step(`{"open": "site", "known": false}`):                 `closes nothing`,
		step(`{"close": "site", "for": 3}`):                      `gives none`,
	} {
		w, err := planWorld(t, t.TempDir(), ring, errand(errands[0], keys))
		if err == nil {
			err = Check(w, bakePlan(w, nil)).Err()
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "world.json:") {
			t.Errorf("%s: %v", keys, err)
		}
	}
}
