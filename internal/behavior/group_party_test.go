package behavior

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

const slowpoke = `"npcs": {"slow": {"speed": {"mean": 0.9, "sd": 0}}}`

func (s *stage) addGroup(x, z float32, companions ...string) (leader int32) {
	leader = s.add(x, z)
	for i, npc := range companions {
		s.addAs(npc, "accompany", s.point(x-1, z+float32(i)), leader)
	}
	return leader
}

func TestAGroupWalksAbreastAtItsSlowestPace(t *testing.T) {
	s := machine(t, `"a": {"do": "go_to", "at": [28, 0, 0]}`, slowpoke)
	leader := s.addGroup(-25, 0, "one", "slow")
	s.run(15)
	between(t, "the leader's speed", s.crowd.Vel(leader).Len(), 0.8, 0.95)
	for slot, side := range map[int32]float32{1: 1, 2: -1} {
		between(t, "a companion's distance from its station", s.pos(slot).Dist(s.pos(leader).Add(geom.Vec2{Z: 0.7 * side})), 0, 0.3)
	}
}

func TestAGroupStaysTogetherAsItWanders(t *testing.T) {
	s := machine(t, `"a": {"do": "wander"}`, slowpoke)
	leader := s.addGroup(-10, 15, "one", "slow", "one", "one")
	var farthest, walked float32
	s.each = func() {
		walked += s.crowd.Vel(leader).Len() / TicksPerSecond
		for slot := range s.added {
			farthest = max(farthest, s.pos(slot).Dist(s.pos(leader)))
		}
	}
	s.run(300)
	between(t, "the farthest that a companion strayed", farthest, 0, 4.5)
	between(t, "the way walked", walked, 200, 275)
}

func TestALeaderWaitsForAStraggler(t *testing.T) {
	s := machine(t, `"a": {"do": "go_to", "at": [28, 0, 0]}`)
	leader := s.add(-10, 0)
	straggler := s.addAs("one", "accompany", s.point(-25, 0), leader)
	s.run(2)
	between(t, "the leader's speed", s.crowd.Vel(leader).Len(), 0.3, 0.6)
	s.until(12, "catching up", func() bool { return s.pos(leader).Dist(s.pos(straggler)) < 1.2 })
}

func TestAGroupLeavesTogether(t *testing.T) {
	s := machine(t, `"a": {"do": "leave"}`, door)
	s.untilIn(12, s.addGroup(10, 0, "one", "one", "one"), "gone")
	s.until(3, "the companions' going", func() bool { return s.count("gone") == 4 })
}

func TestACompanionTakesOverFromALeaderWhoIsRemoved(t *testing.T) {
	s := machine(t, `"a": {"do": "wander"}`)
	leader := s.addGroup(0, 0, "one", "one")
	s.run(3)
	s.Remove(leader)
	s.run(30)
	s.expect(1, "accompany/alone")
	s.expect(2, "accompany/beside")
	between(t, "their distance", s.pos(1).Dist(s.pos(2)), 0.4, 2)
}

func TestRanksCloseWhenACompanionGoes(t *testing.T) {
	s := machine(t, `"a": {"do": "idle"}`)
	leader := s.addGroup(0, 0, "one", "one", "one", "one")
	s.Remove(2)
	s.Remove(1)
	if l := &s.minds[leader]; l.led != 2 || l.eldest.slot != 3 || s.minds[3].rank != 0 || s.minds[4].rank != 1 {
		t.Errorf("the leader has %+v", l.company)
	}
}
