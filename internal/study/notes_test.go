package study

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

// scripted returns a world with a population of one NPC for each behaviour, whose states are given.
func scripted(count string, behaviors map[string]string) string {
	var populations, machines []string
	for name, states := range behaviors {
		populations = append(populations, `"`+name+`": {"kind": "placed", "npc": "adult", "count": `+count+`, "in": "hall", "behavior": "`+name+`"}`)
		machines = append(machines, `"`+name+`": {"start": "a", `+states+`}`)
	}
	return hallPlaces + `, "populations": {` + strings.Join(populations, ",") + `}, "behaviors": {` + strings.Join(machines, ",") + `}`
}

func TestEverybodyInAnEvacuationIsAccountedFor(t *testing.T) {
	r := collect(t, hall, scripted("2", map[string]string{
		"hide": `"states": {"a": {"do": "note", "kind": "role", "name": "parent", "then": "b"}, "b": {"do": "idle", "for": 4, "then": "c"},
			"c": {"do": "note", "kind": "sheltered", "name": "cellar", "then": "d"}, "d": {"do": "wander"}}`,
		"fall": `"states": {"a": {"do": "note", "kind": "fell", "name": "fire"}}`,
		"saved": `"states": {"a": {"do": "note", "kind": "fell", "name": "crush", "then": "b"}, "b": {"do": "idle", "for": 6, "then": "c"},
			"c": {"do": "note", "kind": "sheltered", "name": "cellar"}}`,
		"limp": `"states": {"a": {"do": "note", "kind": "injured", "name": "fire", "then": "b"}, "b": {"do": "leave"}}`,
		"return": `"states": {"a": {"do": "note", "kind": "sheltered", "name": "attic", "then": "b"}, "b": {"do": "idle", "for": 1, "then": "c"},
			"c": {"do": "note", "kind": "unsheltered"}}`,
	}), Options{For: 30})
	e := r.Evacuation
	want := record.Fates{People: 10, Sheltered: 4, Left: 2, Fallen: 2, Out: 2, Injured: 2, Casualties: 4, Safe50: e.Safe50}
	if e.Fates != want || e.Safe50 == nil || r.Left != 6 || r.Stuck != 0 {
		t.Errorf("%+v of %+v", e, r.Summary)
	}
	if parents := e.Kinds["parent"]; parents.People != 2 || parents.Safe100 == nil || *parents.Safe100 != 4 || e.Kinds["adult"].People != 8 {
		t.Errorf("the kinds are %+v", e.Kinds)
	}
	if !reflect.DeepEqual(e.Refuges, map[string]int{"cellar": 4}) || !reflect.DeepEqual(e.Causes, map[string]int{"fire": 2, "crush": 2}) {
		t.Errorf("the refuges are %v, and the causes %v", e.Refuges, e.Causes)
	}
	for _, p := range r.Persons {
		if p.Population == "hide" && (p.PathLength > 0.5 || p.Left != 4 || p.Refuge != "cellar") {
			t.Errorf("a walk in a refuge was measured: %+v", p)
		}
	}
}

func TestARunEndsWhenAllAreSafeOrFallen(t *testing.T) {
	behaviors := map[string]string{"hide": `"states": {"a": {"do": "idle", "for": 2, "then": "b"},
		"b": {"do": "note", "kind": "sheltered", "then": "c"}, "c": {"do": "wander"}}`}
	if r := collect(t, hall, scripted("1", behaviors), Options{}); r.Ended != record.EndedSettled || r.Seconds > 2.1 || *r.Out100 != 2 {
		t.Errorf("%+v", r.Summary)
	}
	behaviors["fall"] = `"states": {"a": {"do": "note", "kind": "fell"}}`
	if r := collect(t, hall, scripted("1", behaviors), Options{}); r.Ended != record.EndedSettled || r.Seconds != 62 || r.Out100 != nil {
		t.Errorf("%+v", r.Summary)
	}
}

func TestAPairIsReunitedOnce(t *testing.T) {
	l := newLedger()
	l.reunite(3, 7)
	l.reunite(7, 3)
	l.reunite(3, 8)
	var s record.Summary
	if l.close(&s); s.Evacuation.Reunions != 2 {
		t.Errorf("%d reunions", s.Evacuation.Reunions)
	}
}

func TestNotesAndSamplesReachTheFilesWithoutTrajectories(t *testing.T) {
	c := newCase(t, hall, scripted("300", map[string]string{"shop": `"vars": {"n": 0}, "sample": {"urge": "0.25", "bags": "vars.n", "odd": "1 / 0"}, "states": {
		"a": {"do": "idle", "for": 2, "then": "b"}, "b": {"do": "set", "vars": {"n": "vars.n + 1"}, "then": "c"},
		"c": {"do": "note", "kind": "visited", "name": "=stall", "value": "10 * vars.n", "then": "a"}}`}))
	var runs [2]map[string]string
	dir := ""
	for i := range runs {
		dir = t.TempDir()
		simulate(t, Study{Dir: dir, Cases: []Case{c}, For: 5, Threads: 1 + 2*i})
		runs[i] = contents(t, dir)
	}
	if !reflect.DeepEqual(runs[0], runs[1]) {
		t.Error("the files depend on the threads")
	}
	people, sum := 0, 0.0
	err := record.Rows(folderOf(dir, "base", 1), record.PeopleFile, func(p record.Person) {
		if people++; p.Visited != 2 || p.MeanUrge != 0.25 || p.Means["bags"] != 0.8 || p.Bodies != 1 { // 0, 0, 1, 1 and 2
			t.Fatalf("%+v", p)
		}
	})
	if err == nil {
		err = record.Rows(folderOf(dir, "base", 1), record.NotesFile, func(n record.Note) {
			if sum += n.Value; n.Name != "=stall" || n.Population != "shop" || n.Value != 5*n.Seconds || math.IsNaN(n.X) {
				t.Fatalf("%+v", n)
			}
		})
	}
	if err != nil || people != 300 || sum != 300*30 {
		t.Errorf("%d people, whose notes add up to %v: %v", people, sum, err)
	}
}

func TestTortuosityIsLengthOverDisplacement(t *testing.T) {
	r := collect(t, hall, hallPlaces+`, "populations": {
		"walks": {"kind": "placed", "at": [[2, 0, -2]], "behavior": "corner"}, "stands": {"kind": "placed", "at": [[18, 0, -8]], "behavior": "stand"}},
		"behaviors": {"stand": {"states": {"a": {"do": "idle"}}}, "corner": {"start": "a", "states": {
			"a": {"do": "go_to", "at": [10, 0, -2], "distance": 0.1, "then": "b"}, "b": {"do": "go_to", "at": [10, 0, -8], "distance": 0.1}}}}`, Options{For: 30})
	for _, p := range r.Persons {
		if p.Population == "walks" && !(math.Abs(p.Tortuosity-1.4) < 0.04) || p.Population == "stands" && !math.IsNaN(p.Tortuosity) {
			t.Errorf("%+v", p)
		}
	}
}

func TestBadNotesAndSamplesAreNamed(t *testing.T) {
	for states, want := range map[string]string{
		`"states": {"a": {"do": "note", "kind": " "}}`:                       "the note has no kind",
		`"states": {"a": {"do": "note", "kind": "x", "value": true}}`:        "write a number",
		`"sample": {"My urge": "1"}, "states": {"a": {"do": "idle"}}`:        "cannot name a column",
		`"sample": {"speed": "1"}, "states": {"a": {"do": "idle"}}`:          "has mean_speed already",
		`"sample": {"fear": "vars.fear"}, "states": {"a": {"do": "wander"}}`: "fear",
	} {
		if _, err := tryCase(t, hall, scripted("1", map[string]string{"b": states})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", states, err)
		}
	}
}

func TestStandingByChoiceIsNotBeingStuck(t *testing.T) {
	r := collect(t, hall, scripted("3", map[string]string{"browse": `"states": {"a": {"do": "idle", "for": 40, "then": "b"}, "b": {"do": "leave"}}`}), Options{For: 40.2})
	if r.Stuck != 0 || r.Remaining != 3 {
		t.Errorf("%+v", r.Summary)
	}
}
