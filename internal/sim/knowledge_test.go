package sim

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/world"
)

// errand has somebody go from the ring's south-west to its south-east.
func errand(action, keys string) string {
	return `"knowledge": {"sight": 10}, "places": {
		"site": {` + rect(38, -1, 42, 5) + `}, "east": {"kind": "exit", ` + rect(57, 0, 60, 3) + `},
		"haven": {"kind": "refuge", ` + rect(54, 0, 60, 6) + `}, "top": {"at": [30, 0, -28]}},
	"behaviors": {"errand": {"states": {"go": {"pace": 3, ` + action + `}}}},
	"populations": {"one": ` + standing("errand", 2, 2) + `}, ` + keys
}

var errands = []string{`"do": "go_to", "at": [58, 0, -2]`, `"do": "leave"`, `"do": "shelter"`, `"do": "patrol", "route": [[3, 0, -2], [58, 0, -2]], "order": "once"`}

func (d *drill) gotEast() bool {
	if len(d.People) == 0 {
		return true
	}
	east, north := d.where(0)
	return east > 53 && north < 7
}

func TestAKnownClosureIsAvoidedAndAnotherIsFoundByLooking(t *testing.T) {
	for _, action := range errands {
		known := startDrill(t, ring, errand(action, `"events": {"e": {"at": 0, "do": [{"close": "site"}]}}`))
		if east, _ := known.extent(45); east > 11 || !known.gotEast() || len(known.noted(note.Rerouted)) > 0 {
			t.Errorf("%s, knowing: went %.1f m along the closed way, and noted %v", action, east, known.notes)
		}
		found := startDrill(t, ring, errand(action, `"events": {"e": {"at": 0, "do": [{"close": "site", "known": false}]}}`))
		east, _ := found.extent(70)
		if notes := found.noted(note.Rerouted); east < 27.5 || east > 33 || !found.gotEast() || len(notes) != 1 || notes[0].Name != "site" {
			t.Errorf("%s, not knowing: turned at %.1f m, for a closure at 38 m and 10 m of sight, and noted %v", action, east, notes)
		}
	}
}

func TestAClosureIsNotSeenThroughAWall(t *testing.T) {
	d := startDrill(t, ring, `"places": {"site": {`+rect(28, -1, 32, 5)+`}}, "knowledge": {"sight": 100},
		"behaviors": {"b": {"start": "calm", "states": {"calm": {"do": "idle", "on": [{"when": "knows('site')", "to": "aware"}]}, "aware": {"do": "idle"}}}},
		"populations": {"p": `+standing("b", 2, 2, 30, 28)+`}, "events": {"e": {"at": 1, "do": [{"close": "site", "known": false}]}}`)
	if d.run(10); d.state(0) != "aware" || d.state(1) != "calm" || len(d.noted(note.Rerouted)) > 0 {
		t.Errorf("in sight: %s; behind the block: %s; noted %v", d.state(0), d.state(1), d.notes)
	}
}

func TestAnExitThatIsClosedUnbeknownIsWalkedToAndGivenUp(t *testing.T) {
	d := startDrill(t, ring, `"knowledge": {"sight": 3}, "populations": {"p": `+standing("leave", 20, 2)+`},
		"places": {"near": {"kind": "exit", `+rect(0, 0, 2, 4)+`}, "far": {"kind": "exit", `+rect(58, 0, 60, 4)+`}},
		"events": {"e": {"at": 0, "do": [{"close": "near", "known": false}]}}`)
	west, exit := 20.0, ""
	d.run(90, func() {
		if len(d.Left) > 0 {
			exit = d.Left[0].Exit
		} else if len(d.People) > 0 {
			x, _ := d.where(0)
			west = min(west, x)
		}
	})
	if west > 5.1 || exit != "far" || len(d.noted(note.Rerouted)) != 1 {
		t.Errorf("went west to %.1f m, left by %q, and noted %v", west, exit, d.notes)
	}
}

func TestWhatSomebodyKnowsOutlivesAReloadAndTheirBodyButNotTheClosure(t *testing.T) {
	keys := errand(errands[0], `"events": {"e": {"at": 0, "do": [{"close": "site", "known": false}]}, "lift": {"host": true, "do": [{"open": "site"}]}}`)
	d := startDrill(t, ring, keys)
	d.run(14)
	d.reloadTo(must(planWorld(t, d.dir, ring, strings.Replace(keys, `"top"`, `"a": {"at": [5, 0, -20]}, "top"`, 1))))
	slot, _ := d.roster.find(d.People[0].ID)
	d.run(3)
	if !d.crowd.ViewOf(slot).Mesh().Closed(d.places.Places[d.places.Find("site")[0]].Goals[0]) || len(d.noted(note.Rerouted)) != 1 {
		t.Fatalf("after a reload the closure is forgotten; noted %v", d.notes)
	}
	h := (*host)(d.Sim)
	again := population.Arrival{Slot: slot, Identity: rng.New(7), Behavior: "errand", Leader: -1, Again: true}
	appear := func(place string) (knows bool) {
		again.At = d.places.Places[d.places.Find(place)[0]].Goals[0]
		h.Enter(again)
		defer h.Exit(slot)
		return d.crowd.ViewOf(slot).Mesh() != d.level.Mesh
	}
	if h.Exit(slot); appear("top") || !appear("site") || !appear("top") {
		t.Error("in their third body somebody does not know what they saw in their second, or they knew it in their first")
	}
	for _, name := range []string{"lift", "e"} {
		if err := d.fire(name); err != nil {
			t.Fatal(err)
		}
		d.fireEvents()
	}
	if appear("top") {
		t.Error("somebody who was away knows of a closure, since they knew of the last one there")
	}
}

func TestAnObstacleIsPlacedAndLiftedWhileTheWorldRuns(t *testing.T) {
	d := startDrill(t, ring, errand(errands[1], `"seed": 1`))
	d.run(1)
	d.reloadTo(must(d.world.WithObstacle("lorry", &world.Obstacle{Area: "POLYGON((30 -1, 34 -1, 32 2, 34 5, 30 5, 30 -1))"})))
	d.reloadTo(must(d.world.Reload()))
	east, _ := d.extent(9)
	if closed := d.Closed.All(); len(closed) != 1 || closed[0].Name != "lorry" || east < 19.5 || east > 25 || len(d.noted(note.Rerouted)) != 1 {
		t.Fatalf("with %+v closed, turned at %.1f m, and noted %v", closed, east, d.notes)
	}
	d.reloadTo(must(d.world.WithObstacle("lorry", nil)))
	if _, north := d.extent(25); d.Closed != nil || north > 20 || !d.gotEast() {
		t.Errorf("once it was lifted, went %.1f m north, with %+v closed", north, d.Closed)
	}
	for name, o := range map[string]*world.Obstacle{"lorry": nil, "site": {Area: "POLYGON((0 0, 1 0, 1 1, 0 0))"}, "bow": {Area: "POLYGON((0 0, 1 1, 1 0, 0 1, 0 0))"}} {
		if _, err := d.world.WithObstacle(name, o); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestASignalSetsAnEventOff(t *testing.T) {
	keys := `"signals": {"alarm": {"players": true}, "boom": {}}, "places": {"site": {` + rect(28, -1, 32, 5) + `}},
		"behaviors": {"b": {"start": "calm", "states": {"calm": {"do": "idle", "on": [{"when": "alarmed", "to": "shout"}]},
			"shout": {"do": "signal", "name": "help", "then": "wait"}, "wait": {"do": "idle"}}}},
		"populations": {"p": ` + standing("b", 2, 2) + `},
		"events": {"bell": {"on": "alarm", "after": 2, "do": [{"close": "site"}]}, "aid": {"on": "help", "after": 4, "do": [{"open": "site"}]}}`
	d := startDrill(t, ring, keys)
	if d.run(1); d.raise("boom", true) == nil || d.raise("bang", false) == nil || d.raise("boom", false) != nil || d.fire("gong") == nil {
		t.Fatal("a player may send only what the world allows, and a host only what it declares")
	}
	if d.run(3); d.Closed != nil || d.state(0) != "calm" || d.raise("alarm", true) != nil {
		t.Fatal("something happened before the alarm")
	}
	if d.run(2); d.Closed != nil || d.state(0) != "wait" || !d.Expectant(10) {
		t.Fatalf("just before the bell, %v is closed and the person is in %s", d.Closed, d.state(0))
	}
	d.step(Inputs{})
	if d.reloadTo(must(d.world.Reload())); d.Closed == nil {
		t.Fatal("the bell closed nothing, or a reload undid it")
	}
	if d.run(2.1); d.Closed != nil {
		t.Fatal("the person's own signal opened nothing")
	}
	if d.setDoor("site", true, true) != nil || d.setDoor("sight", true, true) == nil {
		t.Fatal("a host may close the places that events do")
	}
	if d.run(0.1); d.Closed == nil {
		t.Error("the host's closure does not stand")
	}
}

func TestAnObstacleIsCutAndSearchedOffTheTick(t *testing.T) {
	d := startDrill(t, ring, errand(errands[1], `"seed": 1`))
	d.run(1)
	w := must(d.world.WithObstacle("lorry", &world.Obstacle{Area: "POLYGON((30 -1, 34 -1, 34 5, 30 5, 30 -1))", Known: true}))
	level := bakePlan(w, d.level)
	if !bytes.Equal(level.Mesh.Encode(), bakePlan(w, nil).Mesh.Encode()) {
		t.Error("cutting the last level's navmesh gives another than a fresh bake")
	}
	reload := must(Prepare(w, level))
	runtime.GC()
	d.step(Inputs{Reload: reload})
	if d.crowd.Mesh() == level.Mesh || !slices.Contains(reload.ahead.meshes, d.crowd.Mesh()) {
		t.Error("the tick made an overlay of its own")
	}
	if fields := d.program.SearchAhead(d.crowd.Mesh()); len(fields) == 0 || !slices.Contains(reload.ahead.fields, fields[0]) {
		t.Error("the way to the exit was not searched ahead")
	}
}

// BenchmarkTickWithAHiddenClosure is to be held against the same walkers with a known one.
func BenchmarkTickWithAHiddenClosure(b *testing.B) {
	for _, known := range []string{"true", "false"} {
		b.Run("known="+known, func(b *testing.B) {
			d := startDrill(b, "POLYGON((0 0, 600 0, 600 600, 0 600, 0 0))", `"places": {"site": {`+rect(280, 280, 320, 320)+`}},
				"populations": {"p": {"kind": "placed", "npc": "adult", "count": 10000, "behavior": "wander"}},
				"events": {"e": {"at": 1, "do": [{"close": "site", "known": `+known+`}]}}`)
			d.run(2)
			for b.Loop() {
				d.Step(Inputs{})
			}
		})
	}
}
