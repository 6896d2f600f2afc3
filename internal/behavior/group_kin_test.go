package behavior

import (
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// household returns a stage whose behaviour "b" has the states. In "ward" people stand until they are led,
// and in "stray" they first walk behind the wall.
func household(t *testing.T, states string) *stage {
	t.Helper()
	s := newStage(t, `{
		"npcs": {"kid": {"dependent": true, "speed": {"mean": 0.9, "sd": 0}}, "hurt": {"damage": 90, "speed": {"mean": 1.4, "sd": 0}}},
		"behaviors": {
			"b": {"start": "a", "states": {`+states+`}},
			"ward": {"start": "wait", "states": {
				"wait": {"do": "idle", "on": [{"when": "leader.present", "to": "go"}]},
				"go": {"do": "follow", "on": [{"when": "!leader.present", "to": "wait"}]}}},
			"stray": {"states": {"off": {"do": "go_to", "at": [-10, 0, 23], "then": "ward"}}}
		}}`)
	s.injuries = config.Defaults[Health]()
	return s
}

// addKin adds a member of another's family, who does not follow them.
func (s *stage) addKin(npc, behavior string, x, z float32, first int32) int32 {
	slot, p := s.added, new(person.Person)
	s.added++
	kind, _ := s.catalog.Index(npc)
	p.Become(kind, rng.New(7, uint64(slot)))
	s.Add(slot, Birth{ID: uint32(slot) + 1, Person: p, Behavior: behavior, At: s.point(x, z), Leader: first, Relation: person.Family, Apart: true, AtRest: true})
	return slot
}

func (s *stage) leads(leader, follower int32) func() bool {
	return func() bool { return s.minds[follower].leader.id == s.minds[leader].id }
}

func (s *stage) noted(kind string) (n int) {
	for _, note := range s.TakeNotes(nil) {
		if note.Kind == kind {
			n++
		}
	}
	return n
}

const fetchAndGo = `"a": {"do": "fetch", "then": "go"}, "go": {"do": "go_to", "at": [28, 0, 0]}`

func TestAParentFetchesEveryChildAndLeadsAtTheirPace(t *testing.T) {
	s := household(t, fetchAndGo)
	parent := s.add(0, 0)
	far, near := s.addKin("kid", "ward", -25, 0, parent), s.addKin("kid", "ward", -5, 0, parent)
	grownUp := s.addKin("one", "ward", 3, 3, parent)
	s.until(5, "the near child", s.leads(parent, near))
	s.until(30, "the far child", s.leads(parent, far))
	s.run(15)
	between(t, "the parent's speed", s.crowd.Vel(parent).Len(), 0.7, 0.95)
	between(t, "the last child's lag", s.pos(far).Dist(s.pos(parent)), 0, 3.5)
	s.expect(grownUp, "ward/wait")
	between(t, "the reunions", s.noted("reunited"), 2, 2)
}

func TestASearchBeginsAtTheLastKnownPlace(t *testing.T) {
	s := household(t, `"a": {"do": "idle", "for": 25, "then": "find"}, "find": {"do": "fetch"}`)
	parent := s.add(-10, -12)
	child := s.addKin("kid", "stray", -10, 15, parent)
	nearest := float32(100)
	s.each = func() { nearest = min(nearest, s.from(parent, -10, 15)) }
	s.until(120, "finding the child", s.leads(parent, child))
	between(t, "the nearest that the parent came to where the child had been", nearest, 0, 2.5)
	between(t, "how far behind the wall it was found", s.pos(child).Z, 22, 24)
}

func TestWithoutASearchAChildWhoHasMovedIsMissed(t *testing.T) {
	s := household(t, `"a": {"do": "idle", "for": 25, "then": "find"}, "find": {"do": "fetch", "search": 0,
		"on": [{"when": "result == 'missing' && absent('dependents') == 1 && spotted('all') == 0", "to": "sad"}]}, "sad": {"do": "idle"}`)
	parent := s.add(-10, -12)
	s.addKin("kid", "stray", -10, 15, parent)
	s.untilIn(50, parent, "b/sad")
}

func TestAChildSeenWithOneParentIsLeftToThem(t *testing.T) {
	s := household(t, fetchAndGo)
	far := s.add(-20, 0)
	near := s.addKin("one", "b", -3, 0, far)
	child := s.addKin("kid", "ward", -5, 0, far)
	s.untilIn(4, far, "b/go")
	s.run(20)
	if !s.leads(near, child)() || s.noted("reunited") != 1 {
		t.Errorf("the child follows %+v", s.minds[child].leader)
	}
}

func TestTwoWhoFetchEachOtherMakeOneParty(t *testing.T) {
	s := household(t, `"a": {"do": "fetch", "who": "all"}`)
	one := s.add(-4, 0)
	other := s.addKin("one", "b", 4, 0, one)
	s.run(10)
	if s.leads(one, other)() == s.leads(other, one)() {
		t.Errorf("their leaders are %+v and %+v", s.minds[one].leader, s.minds[other].leader)
	}
}

func TestRushingAndPartingLeaveAChildBehind(t *testing.T) {
	s := household(t, `"a": {"do": "fetch", "then": "run"},
		"run": {"do": "go_to", "at": [28, 0, 0], "rush": true, "pace": 2, "for": 8, "then": "drop"}, "drop": {"do": "part", "from": "party"}`)
	parent := s.add(-20, 0)
	child := s.addKin("kid", "ward", -21, 0, parent)
	s.untilIn(10, parent, "b/drop")
	between(t, "the child's lag", s.pos(child).Dist(s.pos(parent)), 8, 14)
	s.untilIn(0.2, child, "ward/wait")
}

func TestLinksFollowTheFirstWhoIsPresent(t *testing.T) {
	s := household(t, `"a": {"do": "idle"}`)
	alone, first := s.add(9, 9), s.add(0, 0)
	second, third := s.addKin("one", "b", 2, 0, first), s.addKin("kid", "b", 4, 0, first)
	links := func() (to [4]uint32) {
		for _, slot := range []int32{alone, second, third} {
			if id, relation, ok := s.Link(slot); ok && relation == person.Family {
				to[slot] = id
			}
		}
		return to
	}
	if got := links(); got != [4]uint32{0, 0, 2, 2} {
		t.Errorf("the links are %v", got)
	}
	if s.Remove(first); links() != [4]uint32{0, 0, 0, 3} {
		t.Errorf("without the first, the links are %v", links())
	}
}

func TestDamageSlowsAndThenFells(t *testing.T) {
	s := household(t, `"a": {"do": "go_to", "at": [28, 0, 0]}`)
	slot := s.add(-25, 0)
	for _, c := range []struct{ damage, speed float32 }{{25, 1.4}, {40, 1.4 * (0.15 + 0.85*0.35/0.7)}, {35, 0}} {
		s.damage(slot, c.damage, "test")
		s.run(3)
		between(t, "the speed", s.crowd.Vel(slot).Len(), c.speed-0.02, c.speed+0.02)
	}
	s.damage(slot, 10, "test")
	s.run(1)
	s.expect(slot, "fallen/down")
	between(t, "the falls", s.noted("fell"), 1, 1)
}

func TestTheFallenAreObstaclesAndLeadNobody(t *testing.T) {
	s := household(t, `"a": {"do": "go_to", "at": [28, 0, 0]}`)
	fallen := s.add(0, 0)
	child := s.addAs("kid", "ward", s.point(0, 3), fallen)
	s.damage(fallen, 100, "test")
	s.run(1)
	s.expect(child, "ward/wait")
	s.addBlock(20, -8, -2)
	where, nearest := s.pos(fallen), float32(100)
	s.each = func() {
		for slot := int32(2); slot < s.added; slot++ {
			nearest = min(nearest, s.pos(slot).Dist(where))
		}
	}
	s.run(15)
	between(t, "how far the fallen was pushed", s.pos(fallen).Dist(where), 0, 0)
	between(t, "the nearest that anybody came", nearest, 0.35, 1)
}

func TestOneHelperTakesTheInjuredAlongFaster(t *testing.T) {
	s := household(t, `"a": {"do": "go_to", "at": [28, 0, 0], "on": [{"when": "party == 0 && casualty.near", "to": "help"}]},
		"help": {"do": "assist", "then": "a", "else": "a"}`)
	hurt := s.addAs("hurt", "ward", s.point(-15, 6), none)
	between(t, "its own speed", s.minds[hurt].speed, 0.37, 0.39)
	s.addBlock(4, -20, 0)
	s.run(2)
	between(t, "those who turn to help", s.count("b/help"), 1, 1)
	s.run(20)
	between(t, "its speed with help", s.crowd.Vel(hurt).Flat().Dot(geom.Vec2{X: 1}), 0.9, 1.05)
	if _, relation, _ := s.Link(hurt); relation != person.Help || s.noted("assisted") != 1 {
		t.Errorf("its link is %q", relation)
	}
	s.damage(s.minds[hurt].leader.slot, 100, "test")
	s.run(0.1)
	between(t, "its speed once its helper has fallen", s.minds[hurt].speed, 0.37, 0.39)
}

// From a few steps short of where the child was, the wall's end still hides it.
func TestASearcherWalksAllTheWayToTheLastKnownPlace(t *testing.T) {
	s := household(t, `"a": {"do": "fetch", "search": 0}`)
	parent := s.add(1.5, 5)
	child := s.addKin("kid", "ward", 0.8, 21.5, parent)
	s.crowd.Remove(child)
	s.crowd.Add(child, crowd.Body{ID: s.minds[child].id, At: s.point(-6, 20.9), Radius: 0.2})
	s.until(25, "finding the child", s.leads(parent, child))
}
