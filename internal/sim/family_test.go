package sim

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/world"
)

func TestInTheBundledWorldsNoChildReachesARefugeAloneAndAllAreAccountedFor(t *testing.T) {
	for name, variant := range map[string]string{"evacuation-room": "families", "evacuation-campus": "together"} {
		d := newRun(t, name, world.Options{Variant: variant})
		people := len(d.People)
		d.each = func() {
			for _, n := range d.Notes {
				i := slices.IndexFunc(d.Links, func(l Link) bool { return l.From == n.ID })
				if n.Kind != note.Sheltered || d.Frame.Names.Configs[d.body(n.ID).Config].Name != "child" {
					continue
				}
				parent := d.Links[i].To
				if _, met := d.noted[note.Reunited][parent]; !met || d.body(parent).Pos.Dist(n.At) > 12.5 {
					t.Errorf("%s: the child %d came in without its parent", name, n.ID)
				}
			}
		}
		d.run(400)
		d.expectNoted(t, note.Sheltered, people)
		d.expectNoted(t, note.Reunited, 50)
	}
}

func TestEveryVariantOfTheBundledWorldsIsSound(t *testing.T) {
	for name, variants := range map[string][]string{
		"evacuation-room":   {"", "seniors", "families"},
		"evacuation-campus": {"", "together", "random", "apart", "hazard", "say", "tell"},
	} {
		for _, variant := range variants {
			if d := newRun(t, name, world.Options{Variant: variant}); len(d.Warnings()) > 0 || len(d.People) < 100 {
				t.Errorf("%s, %s: %d people; %v", name, variant, len(d.People), d.Warnings())
			}
		}
	}
}

func TestAChildWithNobodyToFetchItWaits(t *testing.T) {
	d := inWard(t, `{"populations": {"q": {"kind": "placed", "npc": "child", "at": [[10, 0, -1]], "behavior": "evacuate"}}}`).run(120)
	d.expectNoted(t, note.Sheltered, 2)
	if d.east(3) < 9 || d.mood(3) != "anxious" {
		t.Errorf("the child is %s at %.1f m", d.mood(3), d.east(3))
	}
}

func TestFamiliesLeaveByExitsWhereThereIsNoRefuge(t *testing.T) {
	d := inWard(t, `{"places": {"haven": {"kind": "exit"}}}`)
	var left []uint32
	for range int(120 / TickSeconds) {
		for _, l := range d.Step(Inputs{}).Left {
			if l.Exit == "haven" {
				left = append(left, l.ID)
			}
		}
	}
	if slices.Sort(left); !slices.Equal(left, []uint32{1, 2}) || len(d.Warnings()) > 0 {
		t.Errorf("%v left; %v", left, d.Warnings())
	}
}

func TestAnEndangeredParentDoesNotTurnBack(t *testing.T) {
	smoke := `{"places": {"wing": {"area": ` + rectangle(24, 0, 44, 10) + `}}, "hazards": {"smoke": {"in": "wing", "at": "0s", "damage": 0}}}`
	for name, patch := range map[string]string{
		"in a hazard": smoke,
		"injured":     `{"npcs": {"adult": {"damage": 40}, "child": {}}}`,
	} {
		d := inWard(t, patch)
		start, endangered := d.east(1), 0
		d.each = func() {
			if d.mood(1) == "endangered" {
				endangered++
			}
			if d.east(1) > start+0.5 {
				t.Fatalf("%s, the parent went back as far as %.1f m", name, d.east(1))
			}
		}
		if d.run(40); endangered < 20 {
			t.Errorf("%s, the parent was endangered for %d ticks", name, endangered)
		}
		d.expectNoted(t, note.Reunited, 0)
	}
	safe := inWard(t, `{}`).run(10)
	if safe.mood(1) != "anxious" || safe.east(1) < 34 {
		t.Errorf("out of danger, the parent is %s at %.1f m", safe.mood(1), safe.east(1))
	}
}

func TestAParentSearchesForAChildWhoHasStrayed(t *testing.T) {
	for search, sheltered := range map[int]int{60: 2, 0: 1} {
		d := inWard(t, fmt.Sprintf(`{
			"behaviors": {
				"stray": {"states": {"off": {"do": "go_to", "at": [47, 0, -14], "then": "seek"}}},
				"late": {"states": {"doze": {"do": "idle", "for": 30, "then": "seek"}}},
				"seek": {"extends": "evacuate", "states": {"search": {"search": %d}}}},
			"populations": {"p": {"in": null, "count": null, "at": [[15, 0, -5]], "behavior": "late",
				"group": {"with": [{"npc": "child", "in": "east", "behavior": "stray"}]}}}}`, search)).run(300)
		d.expectNoted(t, note.Sheltered, sheltered)
	}
}

func TestAnAbleAdultHelpsTheInjuredToARefuge(t *testing.T) {
	arrival := map[string]float64{}
	for helper, helps := range map[string]int{"adult": 1, "senior": 0} {
		d := inWard(t, `{"npcs": {"hurt": {"damage": 90}}, "populations": {"p": {"npc": "hurt", "group": null},
			"q": {"kind": "placed", "npc": "`+helper+`", "count": 1, "in": "east", "behavior": "evacuate"}}}`).run(200)
		d.expectNoted(t, note.Sheltered, 2)
		d.expectNoted(t, "assisted", helps)
		arrival[helper] = d.noted[note.Sheltered][1]
	}
	if arrival["adult"] > 0.75*arrival["senior"] {
		t.Errorf("the injured took %.0f s with help, and %.0f s without", arrival["adult"], arrival["senior"])
	}
}

func TestFriendsAndCoworkersLeaveTogether(t *testing.T) {
	spread := func(patch string) float64 {
		d := inWard(t, patch).run(200)
		d.expectNoted(t, note.Sheltered, 4)
		first, last := 1e9, 0.0
		for _, second := range d.noted[note.Sheltered] {
			first, last = min(first, second), max(last, second)
		}
		return last - first
	}
	for _, relation := range []string{"friends", "coworkers"} {
		if s := spread(`{"populations": {"p": {"group": {"relation": "` + relation + `", "with": [{"npc": "adult", "min": 3, "in": "east"}]}}}}`); s > 4 {
			t.Errorf("%s came in over %.1f s", relation, s)
		}
	}
	if s := spread(`{"populations": {"p": {"group": null}, "q": {"kind": "placed", "npc": "adult", "count": 3, "in": "east", "behavior": "evacuate"}}}`); s < 10 {
		t.Errorf("strangers came in over only %.1f s", s)
	}
}

// funnel is a room with a door 1 m wide, through which people rush.
const funnel = `POLYGON((0 0, 10 0, 10 4.5, 13 4.5, 13 5.5, 10 5.5, 10 10, 0 10, 0 0))`

func TestOnlyARushingCrowdCrushes(t *testing.T) {
	dir := writeWorld(t, funnel, `{"scene": {"file": "plan.wkt"}, "movement": {"model": "social-force"}, "health": {"crush": {}},
		"places": {"out": {"kind": "exit", "area": `+rectangle(12, 4, 13, 6)+`}, "room": {"area": `+rectangle(3, 0, 10, 10)+`}},
		"behaviors": {"rush": {"states": {"go": {"do": "leave", "pace": 4}}}},
		"populations": {"p": {"kind": "placed", "npc": "adult", "count": 120, "in": "room", "behavior": "rush"}}}`)
	for patch, crushes := range map[string]bool{`{}`: true, `{"health": null}`: false, `{"populations": {"p": {"behavior": "leave"}}}`: false} {
		d := newRun(t, dir, world.Options{Patch: []byte(patch)}).run(10)
		if injured, fallen := len(d.noted[note.Injured]), len(d.noted[note.Fell]); (injured > 0) != crushes || (fallen > 0) != crushes {
			t.Errorf("with %s, %d are injured and %d fall", patch, injured, fallen)
		}
		for id := range d.noted[note.Fell] {
			if !d.fallen(id) {
				t.Errorf("%d fell, and is gone", id)
			}
		}
	}
}

func TestCrushingWithoutForcesIsWarnedOf(t *testing.T) {
	w := must(planWorld(t, t.TempDir(), funnel, `"health": {"crush": {}}`))
	if got := fmt.Sprint(w.Warnings); !strings.Contains(got, "nobody is crushed") {
		t.Errorf("the warnings are %s", got)
	}
}

func TestGroupsStartWhereTheyAreTold(t *testing.T) {
	dir := writeWorld(t, ward, wardWorld)
	level := newRun(t, dir, world.Options{}).level
	rapid.Check(t, func(rt *rapid.T) {
		start := rapid.SampledFrom([]string{"together", "same_place", "random", "apart"}).Draw(rt, "start")
		count, seed := rapid.IntRange(1, 8).Draw(rt, "count"), rapid.Uint16().Draw(rt, "seed")
		w, err := world.Load(dir, world.Options{Patch: fmt.Appendf(nil, `{"seed": %d, "populations": {"p": {"count": %d, "in": ["middle", "east"],
			"group": {"start": %q, "with": [{"npc": "child", "min": 1, "max": 2}, "senior"]}}}}`, seed, count, start)})
		if err != nil {
			rt.Fatal(err)
		}
		d, err := startRun(t, w, level, 1)
		if err != nil {
			rt.Fatal(err)
		}
		if n := len(d.Links); n != len(d.People)-count || n < 2*count || n > 3*count {
			rt.Fatalf("%d people have %d links", len(d.People), n)
		}
		for _, l := range d.Links {
			metres := d.body(l.From).Pos.Dist(d.body(l.To).Pos)
			if metres < 0.35 || !map[string]bool{"together": metres < 2.5, "same_place": metres < 8, "random": true, "apart": metres > 17}[start] {
				rt.Fatalf("%+v are %.1f m apart", l, metres)
			}
		}
	})
}

func TestMistakesInAPopulationsGroup(t *testing.T) {
	dir := writeWorld(t, ward, wardWorld)
	for keys, want := range map[string]string{
		`"group": {"with": ["child"]}`:                                                "has no place other than",
		`"group": {"relation": null}`:                                                 `need a "relation"`,
		`"group": {"start": "together"}`:                                              `no use for "in"`,
		`"group": {"with": [{"npc": "child", "in": "esat"}]}`:                         `did you mean "east"`,
		`"group": {"with": [{"npc": "child", "in": "east", "min": 16}]}, "count": 20`: "companions fit",
		`"group": {"start": "same_place", "with": ["child"]}, "in": null`:             "need places",
		`"kind": "ambient", "npc": null, "count": null, "in": null`:                   "only the group of a placed population",
		`"count": 1000000, "group": {"with": [{"npc": "child", "min": 5}]}`:           "with companions",
	} {
		if _, err := tryRun(t, dir, world.Options{Patch: []byte(`{"populations": {"p": {` + keys + `}}}`)}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

// mixed has families, friends and the injured, in more slots than one worker takes.
var mixed = `{"npcs": {"hurt": {"damage": 80}}, "health": {"crush": {}}, "places": {"all": {"area": ` + rectangle(10, 0, 60, 16) + `}},
	"populations": {"p": {"count": 70, "in": "all", "group": {"start": "random", "with": ["child", "senior"]}},
		"q": {"kind": "placed", "npc": "adult", "count": 30, "in": "all", "behavior": "evacuate", "group": {"relation": "friends", "start": "random", "with": ["adult", "hurt"]}},
		"r": {"kind": "placed", "npc": "hurt", "count": 10, "in": "all", "behavior": "evacuate"}}}`

func TestAnEvacuationIsTheSameOnAnyThreadsAndAllocatesNothing(t *testing.T) {
	dir := writeWorld(t, ward, wardWorld)
	var runs [2]*alarmRun
	for i, workers := range []int{1, 3} {
		var err error
		if runs[i], err = tryRun(t, dir, world.Options{Patch: []byte(mixed)}, workers); err != nil {
			t.Fatal(err)
		}
		runs[i].run(12)
	}
	a, b := runs[0], runs[1]
	if !slices.Equal(a.People, b.People) || !slices.Equal(a.Links, b.Links) || !reflect.DeepEqual(a.noted, b.noted) || len(a.noted["assisted"]) == 0 {
		t.Error("the runs differ, or nobody was helped")
	}
	if n := testing.AllocsPerRun(1, func() {
		for range 60 {
			a.Step(Inputs{})
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestRelationsAndWoundsSurviveAReload(t *testing.T) {
	dir := writeWorld(t, ward, wardWorld)
	casualty := `"populations": {"q": {"kind": "placed", "npc": "hurt", "at": [[20, 0, -1]], "behavior": "evacuate"}}`
	d := newRun(t, dir, world.Options{Patch: []byte(`{"npcs": {"hurt": {"damage": 100}}, ` + casualty + `}`)}).run(5)
	longer := strings.Replace(ward, "60 0, 60 10", "75 0, 75 10", 1) // which moves the level's centre
	next := newRun(t, writeWorld(t, longer, wardWorld), world.Options{Patch: []byte(`{"npcs": {"hurt": {"hit_points": 500}}, ` + casualty + `}`)})
	reload, err := Prepare(next.world, next.level)
	if err != nil {
		t.Fatal(err)
	}
	d.Step(Inputs{Reload: reload})
	d.run(120)
	d.expectNoted(t, note.Sheltered, 2)
	if !d.fallen(3) || d.mood(3) != "fallen" || geom.Abs(float32(d.east(3)-20)) > 0.01 {
		t.Errorf("the fallen is %s at %.2f m", d.mood(3), d.east(3))
	}
}
