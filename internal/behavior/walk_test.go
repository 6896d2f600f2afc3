package behavior

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

func TestEveryoneSentToAnIslandFailsAtTheirNextThought(t *testing.T) {
	for _, action := range []string{
		`"go_to", "place": "island"`, `"go_to", "at": [45, 0, 0]`, `"use", "place": "island"`, `"queue", "place": "island"`,
		`"leave", "place": "island"`, `"wander", "place": "island"`, `"patrol", "route": [[45, 0, 0], [47, 0, 0]]`,
	} {
		s := machine(t, `"a": {"do": `+action+`, "on": [{"when": "result == 'unreachable'", "to": "z"}]}`+thenZ,
			`"places": {"island": {"at": [45, 0, 0], "isolated": true}}`)
		s.addBlock(500, -14, -8)
		s.step()
		if n := s.count("b/z"); n != 500 {
			t.Errorf("%s: %d of 500 took the transition", action, n)
		}
	}
}

func TestFiftySentToOneSpotSettle(t *testing.T) {
	for _, after := range []string{``, `, "then": "z"`} {
		s := machine(t, `"a": {"do": "go_to", "at": [0, 0, 0]`+after+`}`+thenZ)
		s.addBlock(25, -15, -3)
		s.addBlock(25, 6, 8)
		s.run(40)
		var walked, turned [50]float32
		for range ticks(10) {
			var facing [50]geom.Vec2
			for slot := range s.added {
				facing[slot] = s.crowd.Facing(slot)
			}
			s.step()
			for slot := range s.added {
				walked[slot] += s.crowd.Vel(slot).Len() / TicksPerSecond
				turned[slot] += s.crowd.Facing(slot).Dist(facing[slot])
			}
		}
		between(t, "the most that one moved in 10 s", slices.Max(walked[:]), 0, 0.02)
		between(t, "the most that one turned in 10 s", slices.Max(turned[:]), 0, 0.02)
		for slot := range s.added {
			if _, result := s.Doing(slot); s.from(slot, 0, 0) > 4 || result != "done" && s.stateOf(slot) != "b/z" {
				t.Errorf("slot %d is %v m off, with the result %q", slot, s.from(slot, 0, 0), result)
			}
		}
	}
}

func TestGoToWalksRoundAWallAtItsPace(t *testing.T) {
	s := machine(t, `"a": {"do": "go_to", "place": "shop", "pace": 2, "then": "z"}`+thenZ,
		`"places": {"near": {"at": [-8, 0, 24], "tags": ["shop"]}, "far": {"at": [25, 0, -25], "tags": ["shop"]}}`)
	slot := s.add(-8, 16)
	way := 2 * math.Hypot(8.3, 4)
	between(t, "the time", s.untilIn(20, slot, "b/z"), (way-1)/2.8, way/2.8+1.5)
	between(t, "the distance left", s.from(slot, -8, 24), 0, 0.6)
}

func TestPlacesOutOfRangeAreMissing(t *testing.T) {
	s := machine(t, `"a": {"do": "go_to", "place": "far", "within": 10, "on": [{"when": "result == 'missing'", "to": "z"}]}`+thenZ,
		`"places": {"far": {"at": [25, 0, 0]}}`)
	s.untilIn(0.05, s.add(0, 0), "b/z")
}

func TestPeopleSpreadOverAnArea(t *testing.T) {
	s := machine(t, `"a": {"do": "go_to", "place": "lawn"}`, `"places": {"lawn": {"area": "POLYGON((10 0, 20 0, 20 -10, 10 -10, 10 0))"}}`)
	s.addBlock(30, 0, 0)
	s.run(25)
	box := geom.EmptyBox()
	for slot := range s.added {
		box = box.With(s.crowd.At(slot).Pos)
	}
	between(t, "the middle", box.Centre().Flat().Dist(geom.Vec2{X: 15, Z: 5}), 0, 1.5)
	between(t, "the spread", box.Size().Flat().Len(), 10, 15.5)
}

func TestWanderKeepsMovingAndWithinBounds(t *testing.T) {
	for keys, reach := range map[string]float32{`"leg": 20`: 50, `"radius": 5`: 5.5, `"place": "ring"`: 6.5} {
		s := machine(t, `"a": {"do": "wander", "pause_chance": 0, `+keys+`}`, `"places": {"ring": {"at": [0, 0, 0], "radius": 6}}`)
		slot := s.add(0, 0)
		var walked, farthest float32
		s.each = func() {
			walked, farthest = walked+s.crowd.Vel(slot).Len()/TicksPerSecond, max(farthest, s.from(slot, 0, 0))
		}
		s.run(120)
		between(t, keys+": the way walked", walked, 0.8*168, 169)
		between(t, keys+": the farthest", farthest, 0.4*reach, reach)
	}
}

func TestPatrolOrders(t *testing.T) {
	corners := []geom.Vec2{{}, {X: 8}, {X: 8, Z: 8}}
	for keys, want := range map[string][]int{
		`"order": "loop"`:              {2, 0, 1, 2, 0},
		`"pause": 1`:                   {2, 0, 1, 2, 0},
		`"order": "back_and_forth"`:    {2, 1, 0, 1, 2},
		`"order": "once", "then": "z"`: {0, 1, 2},
	} {
		s := machine(t, `"a": {"do": "patrol", "place": "beat", `+keys+`}`+thenZ, `"places": {"beat": {"route": [[0,0,0], [8,0,0], [8,0,8]]}}`)
		slot := s.add(9, 3) // just past the second point
		var visits []int
		s.until(60, keys, func() bool {
			for i, c := range corners {
				if s.pos(slot).Dist(c) < 1.4 && (visits == nil || visits[len(visits)-1] != i) {
					visits = append(visits, i)
				}
			}
			return len(visits) == 5 || s.stateOf(slot) == "b/z"
		})
		if !slices.Equal(visits, want) {
			t.Errorf("%s: visited %v, want %v", keys, visits, want)
		}
	}
}

func TestFleeGetsAwayEvenFromACorner(t *testing.T) {
	for _, at := range [][4]float32{{0, 0, 1, 0}, {29, 29, 27, 27}, {-10, 19, -10, 17}} {
		s := machine(t, `"a": {"do": "flee", "distance": 10, "then": "z"}`+thenZ)
		slot := s.add(at[0], at[1])
		s.putPlayer(at[2], at[3])
		s.untilIn(7, slot, "b/z")
		between(t, "the distance", s.from(slot, at[2], at[3]), 10, 12)
	}
}

func TestFollowKeepsBehindAPlayerUntilTheyGo(t *testing.T) {
	s := machine(t, `"a": {"do": "follow", "who": "player", "distance": 2, "else": "z"}`+thenZ)
	slot := s.add(-28, 3)
	s.putPlayer(-22, 0)
	s.guests[0].Vel = geom.Vec2{X: 1.6}
	s.run(15)
	player := s.guests[0].At.Pos
	between(t, "the distance from its station", s.from(slot, player.X-2, 0), 0, 0.5)
	s.guests[0].Vel = geom.Vec2{}
	s.run(4)
	between(t, "the distance once they stand", s.from(slot, player.X, 0), 1, 2.6)
	between(t, "its speed", s.crowd.Vel(slot).Len(), 0, 0)
	s.guests = nil
	s.untilIn(0.5, slot, "b/z")
}

const door = `"places": {"door": {"kind": "exit", "area": "POLYGON((20 -1, 21 -1, 21 1, 20 1, 20 -1))"}}`

func TestLeaveGoesOnlyWhenUnseen(t *testing.T) {
	s := machine(t, `"a": {"do": "leave", "wait": 2, "on": [{"when": "result == 'seen'", "to": "z"}]}`+thenZ, door)
	between(t, "the time to go 10 m", s.untilIn(10, s.add(10, 0), "gone"), 7, 7.6)
	s.watched = true
	between(t, "the time to give up", s.untilIn(12, s.add(10, 0), "b/z"), 9, 9.7)
}

func TestAFailedActionIsTriedAgain(t *testing.T) {
	s := machine(t, `"a": {"do": "face", "within": 5}`)
	slot := s.add(0, 0)
	s.run(1)
	if _, result := s.Doing(slot); result != "missing" {
		t.Fatalf("the result is %q", result)
	}
	s.putPlayer(0, 4)
	s.until(4, "facing the player", func() bool { return s.crowd.Facing(slot).Z > 0.99 })
}

func TestFollowFindsTheNearestOfAKind(t *testing.T) {
	s := newStage(t, `{"npcs": {"guide": {"tags": ["grown-up"]}}, "behaviors": {
		"b": {"states": {"a": {"do": "follow", "who": "grown-up"}}}, "tour": {"states": {"a": {"do": "go_to", "at": [-10, 0, 25]}}},
		"stay": {"states": {"a": {"do": "idle"}}}}}`)
	child := s.add(-10, 5)
	s.addAs("one", "stay", s.point(-9, 5), none)
	s.addAs("guide", "stay", s.point(-10, -5), none)
	s.addAs("guide", "tour", s.point(-10, 12), none)
	s.run(35)
	between(t, "its distance from the guide, behind the wall", s.from(child, -10, 25), 0.5, 3)
}

func TestPlacesAndPointsCanBeFacedAndFled(t *testing.T) {
	for _, subject := range []string{`"place": "door"`, `"at": [20.5, 0, 0]`} {
		s := machine(t, `"a": {"do": "flee", `+subject+`, "then": "z"}, "z": {"do": "face", `+subject+`}`, door)
		slot := s.add(18, 1)
		s.run(8)
		between(t, "the distance", s.from(slot, 20.5, 0), 12, 14.5)
		between(t, "the facing", s.crowd.Facing(slot).Dot(geom.Vec2{X: 20.5}.Sub(s.pos(slot)).Unit()), 0.99, 1.01)
	}
}
