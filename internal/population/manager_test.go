package population

import (
	"maps"
	"testing"

	"github.com/throng-crowd/throng/internal/rng"
)

// ambient returns populations of one, whose area covers the yard's 3,100 m².
func ambient(keys string) string {
	return `"populations": {"street": {"kind": "ambient", "sight": 100, ` + keys + `}}`
}

func TestAStudyIsFilledWithNoViewerAndAGameIsNot(t *testing.T) {
	for headless, want := range map[bool]int{true: 309, false: 0} {
		p, _ := tryPlan(t, ambient(`"density": 0.1`), headless)
		s := newStage(t, p)
		s.run(5)
		s.expect("people", want*97/100, want*103/100)
	}
}

func TestAPopulationKeepsToItsPlacesAndNPCs(t *testing.T) {
	s := newStage(t, plan(t, `"npcs": {"adult": {}, "guard": {"tags": ["staff"]}}, "populations": {
		"shoppers": {"kind": "ambient", "density": 0.1, "in": ["west"], "npc": ["adult"]},
		"watch": {"kind": "ambient", "density": 0.1, "in": ["corner"], "npc": ["staff"], "behavior": "idle", "everywhere": true}}`), westViewer)
	s.run(1)
	s.expect("adults in the west", 148, 162, named("adult"), inWest, func(a actor) bool { return a.Behavior == "wander" })
	s.expect("idle guards in the corner", 36, 42, named("guard"), inCorner, func(a actor) bool { return a.Behavior == "idle" })
	s.expect("people elsewhere", 0, 0, func(a actor) bool { p := a.At.Pos; return p.X > 0 && (p.X < 20 || p.Z > 0) })
}

func TestRulesVaryDensityAndChancesByPlaceAndHour(t *testing.T) {
	s := newStage(t, plan(t, ambient(`"density": 0.05, "vary": {
		"a corner": {"in": ["corner"], "density": 0.3, "chances": {"adult": 0, "staff": 1}},
		"the east": {"in": ["east"], "density": 0.1},
		"night": {"from": "22:00", "until": "06:00", "factor": 0.25}}`)), westViewer)
	s.run(1)
	s.expect("people in the west", 72, 83, inWest)
	s.expect("adults in the east", 108, 124, inEast, named("adult"))
	s.expect("guards in the corner", 110, 123, inCorner, named("guard"))
	s.expect("adults in the corner", 0, 0, inCorner, named("adult"))

	west := s.count(inWest)
	s.tick.Clock = 23 * 3600
	s.run(30)
	s.expect("guards at night", 25, 34, named("guard"))
	s.expect("people in plain view at night", west-2, west, inWest)
}

func TestGroupsHaveALeaderAndTheirOwnBehaviour(t *testing.T) {
	s := newStage(t, plan(t, `"npcs": {"parent": {"group": {"with": [{"npc": "child", "min": 2}]}}, "child": {"chance": 0}},`+
		ambient(`"density": 0.1, "behavior": "idle"`)), westViewer)
	s.run(1)
	s.expect("people", 300, 320)
	s.expect("parents", 100, 107, named("parent"), func(a actor) bool { return a.Leader == -1 && a.Behavior == "idle" })
	s.expect("children beside their parent", 198, 214, named("child"), func(a actor) bool {
		leader := s.cast[a.Leader]
		return a.Behavior == "accompany" && leader.npc == "parent" && baked.Mesh.Reachable(a.At, leader.At) && a.At.Pos.Dist(leader.At.Pos) < 2
	})
}

func TestOnlyTheUnseenMayLeave(t *testing.T) {
	s := newStage(t, plan(t, ambient(`"density": 0.05`)), westViewer)
	s.run(1)
	for slot, a := range maps.Clone(s.cast) {
		if left := s.Leave(slot); inWest(a) && left || inCorner(a) && !left {
			t.Errorf("someone at %v left: %v", a.At.Pos, left)
		}
	}
	s.run(10)
	s.expect("people in the east again", 65, 90, inEast)
}

func TestAReloadTakesOutOnlyTheUnseen(t *testing.T) {
	s := newStage(t, plan(t, `"npcs": {"b": {}, "c": {}, "d": {}},`+ambient(`"density": 0.1`)), westViewer)
	s.run(1)
	before := maps.Clone(s.cast)
	s.Reload(plan(t, `"npcs": {"a": {"max": 2000, "model": "child"}, "c": {}, "d": {"max": 5}},`+ambient(`"density": 0.1`)))
	if !maps.Equal(before, s.cast) {
		t.Fatalf("%d people are left, want all %d", len(s.cast), len(before))
	}
	west := s.count(inWest, named("d"))
	s.run(10)
	s.expect("of d, over its max but in view", west-2, west, inWest, named("d"))
	s.expect("of d out of view", 0, 0, inCorner, named("d"))
	s.expect("of a out of view", 30, 200, inEast, named("a"))
	s.expect("of a in view", 0, 2, inWest, named("a"))

	identities := map[rng.Stream]bool{}
	for _, a := range s.cast {
		identities[a.Identity] = true
	}
	if len(identities) != len(s.cast) {
		t.Errorf("%d people have %d identities", len(s.cast), len(identities))
	}

	s.Reload(plan(t, `"populations": {}`))
	west = s.count(inWest)
	s.run(1)
	s.expect("people with no population, in view", west-2, west, inWest)
	s.expect("those out of view", 0, 0, inCorner)
	s.tick.Viewers = nil
	s.run(1)
	s.expect("people with no population and no viewer", 0, 0)
}
