package server

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
)

type command = protocol.Command

func TestAnNPCDoesAsItIsOrdered(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	id := s.guard(court(5, 10))
	s.near(id, court(5, 10), 0.02)

	order := s.do(command{Do: protocol.DoGoTo, ID: id, At: court(15, 10), Speed: 2.5})
	if took := s.ends(order, id, "done").Tick - order.Tick; took < 70 || took > 110 {
		t.Errorf("10 m at 2.5 m/s took %d ticks", took)
	}
	s.step(60)
	s.near(id, court(15, 10), 1)
	s.ends(s.do(command{Do: protocol.DoGoTo, ID: id, Name: "gate"}), id, "done")
	s.near(id, court(19, 2), 1.5)

	order = s.do(command{Do: protocol.DoPlay, ID: id, Name: "wave", Seconds: 1})
	if clip := s.pose(id).Clip; clip != "wave" || s.ends(order, id, "done").Tick != order.Tick+20 {
		t.Errorf("it showed %q, or not for a second", clip)
	}
	order = s.do(command{Do: protocol.DoSay, ID: id, Text: "Aye"})
	if said := s.await(protocol.EventSaid, id); said.Text != "Aye" || s.pose(id).Clip != "talk" {
		t.Errorf("it said %+v as %+v", said, s.pose(id))
	}
	facing := s.do(command{Do: protocol.DoFace, ID: id, At: court(-1000, 2)})
	s.ends(order, id, "replaced")
	if s.step(40); math.Abs(s.pose(id).Heading-1.5*math.Pi) > 0.3 {
		t.Errorf("it should face west: %+v", s.pose(id))
	}
	s.Place(protocol.PlayerPose{Key: 1, At: *court(20, 2)})
	s.do(command{Do: protocol.DoRelease, ID: id})
	s.ends(facing, id, "released")
	if state := s.pose(id).State; state != "watch/wait" && state != "watch/greet" {
		t.Errorf("once released it is in %q", state)
	}
}

func (s *stage) own(key uint32) uint32 {
	s.step(1)
	poses := s.poses()
	return poses[slices.IndexFunc(poses, func(p protocol.Pose) bool { return p.Key == key })].ID
}

func TestAnNPCNoticesAndFollowsAHostsPlayer(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	id := s.guard(court(5, 10))
	s.Place(protocol.PlayerPose{Key: 7, At: r3.Add(*court(6, 10), r3.Vec{Y: 20})})
	player := s.own(7)
	if s.step(20); s.pose(id).Watching != 0 || s.pose(player).Position.Y != 20 {
		t.Fatalf("%+v noticed a player high above: %+v", s.pose(id), s.pose(player))
	}
	s.events = nil
	s.Place(protocol.PlayerPose{Key: 7, At: r3.Add(*court(6, 10), r3.Vec{Y: 1})})
	entered, changed, said := s.await(protocol.EventTriggerEntered, id), s.await(protocol.EventStateChanged, id), s.await(protocol.EventSaid, id)
	if entered.Other != player || changed.Text != "watch/greet" || said.Text != "Halt" {
		t.Errorf("there came %+v, %+v and %+v", entered, changed, said)
	}
	s.Place(protocol.PlayerPose{Key: 7, At: *court(30, 10)})
	s.await(protocol.EventTriggerLeft, id)
	order := s.do(command{Do: protocol.DoFollow, ID: id, Other: player})
	s.step(800)
	s.near(id, court(30, 10), 2.5)
	s.Drop(7)
	s.ends(order, id, "missing")
}

func TestOnlyThePinnedOutlastThePlayers(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	s.Place(protocol.PlayerPose{Key: 1, At: *court(10, 10)})
	before := s.status()
	kept := s.poses()[3].ID
	s.do(command{Do: protocol.DoPin, ID: kept})
	for i := range 100 { // more than the room that is made at once
		s.Send(command{Do: protocol.DoSpawn, Name: "guard", At: court(23+float64(i%10), 3+float64(i/10))})
	}
	s.Drop(1)
	s.step(200)
	if results := s.Results(); len(results) != 100 || before.Live < 10 || s.status().Live != 101 || len(s.poses()) != 101 || s.pose(kept).ID == 0 {
		t.Fatalf("%d results; %+v became %+v, with %d in view", len(results), before, s.status(), len(s.poses()))
	}
	other := joinStage(t, s.server)
	other.refused(command{Do: protocol.DoRemove, ID: kept}, protocol.RefusedTaken)
	s.do(command{Do: protocol.DoRemove, ID: kept})
	s.await(protocol.EventGone, kept)

	leaver := s.guard(court(4, 16))
	s.do(command{Do: protocol.DoBehave, ID: leaver, Name: "leave"})
	s.await(protocol.EventGone, leaver)

	s.Close()
	if other.step(20); other.status().Live != 0 {
		t.Errorf("the host has gone, and left %+v", other.status())
	}
}

func TestPinsAndOrdersOutlastAReload(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	id := s.guard(court(5, 10))
	order := s.do(command{Do: protocol.DoGoTo, ID: id, At: court(15, 10)})
	s.step(20)
	if err := s.server.try(t.Context(), []byte(`{"navmesh": {"radius": 0.1}, "npcs": {"another": {}}, "behaviors": {"a": {"states": {"b": {"do": "idle"}}}}}`)); err != nil {
		t.Fatal(err)
	}
	s.ends(order, id, "done")
	s.near(id, court(15, 10), 1)
	if p := s.pose(s.guard(court(8, 8))); p.Config.Name != "guard" || s.pose(id).Config.Name != "guard" {
		t.Errorf("the guards are %+v and %+v", p, s.pose(id))
	}
}

func TestSignalsAndVariablesReachThoseWhomTheyAreFor(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	var ids []uint32
	for i := range 4 {
		ids = append(ids, s.guard(court(3+4*float64(i), 10)))
	}
	for i, c := range []command{
		{Do: protocol.DoSignal, Name: "alarm", ID: ids[0]},
		{Do: protocol.DoSignal, Name: "alarm", At: court(7, 11), Distance: 2},
		{Do: protocol.DoSet, Name: "angry", ID: ids[2], Value: 1},
		{Do: protocol.DoSignal, Name: "alarm"},
	} {
		s.do(c)
		for j, id := range ids {
			if p := s.pose(id); (p.Mood == "anxious") != (j <= i) {
				t.Fatalf("after %+v, guard %d is %+v", c, j, p)
			}
		}
	}
}

func TestClosuresBendRoutesAndAreReplayed(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t), Record: filepath.Join(t.TempDir(), "run")})
	s.Place(protocol.PlayerPose{Key: 1, At: *court(10, 10)})
	route := command{Do: protocol.DoRoute, At: court(10, 1.5), To: court(30, 1.5)}
	length := func(least, most float64) {
		t.Helper()
		if r := s.do(route); r.Length < least || r.Length > most || r3.Norm(r3.Sub(r.Path[len(r.Path)-1], *route.To)) > 0.01 {
			t.Fatalf("the route should be of %v to %v m: %+v", least, most, r)
		}
	}
	length(19.99, 20.01)
	s.do(command{Do: protocol.DoClose, Name: "gate"})
	length(37.8, 39) // 2 × √(9² + 15.5²) + 2, and the berth
	id := s.guard(court(10, 1.5))
	order := s.do(command{Do: protocol.DoGoTo, ID: id, At: route.To})

	s.do(command{Do: protocol.DoClose, Name: "rubble", Area: orb.Polygon{{{1018, 16}, {1022, 16}, {1020, 30}}}})
	s.refused(route, protocol.RefusedUnreachable)
	s.ends(order, id, "unreachable")
	s.refused(command{Do: protocol.DoGoTo, ID: id, At: route.To}, protocol.RefusedUnreachable)
	s.View(func(r *protocol.Replica) {
		if closed := r.Closed(); len(closed) != 2 || closed[1].Name != "rubble" {
			t.Errorf("these are closed: %+v", closed)
		}
	})
	s.do(command{Do: protocol.DoOpen, Name: "rubble"})
	length(37.8, 39)
	s.do(command{Do: protocol.DoOpen, Name: "gate"})
	length(19.99, 20.01)
	s.do(command{Do: protocol.DoFire, Name: "shut"})
	if length(37.8, 39); s.await(protocol.EventFired, 0).Text != "shut" {
		t.Errorf("the events are %+v", s.events)
	}
	s.server.Close()
	if _, err := replay(t, s.server.options.Record); err != nil {
		t.Error(err)
	}
}

func TestALateJoinerHasTheSameHazard(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	spots := func(s *stage) (spots []r3.Vec) {
		s.View(func(r *protocol.Replica) { spots = r.Hazards()[0].Spots })
		return spots
	}
	s.do(command{Do: protocol.DoFire, Name: "blaze"})
	first := spots(s)
	s.step(60)
	late := joinStage(t, s.server)
	if s.step(1); len(spots(s)) <= len(first) || !slices.Equal(spots(s), spots(late)) || r3.Norm(r3.Sub(first[0], *court(37, 17))) > 2 {
		t.Errorf("%v became %v, and for another %v", first, spots(s), spots(late))
	}
}

func TestEveryBadCommandIsRefusedAndChangesNothing(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	id, spare := s.guard(court(5, 10)), s.guard(court(9, 10))
	s.do(command{Do: protocol.DoRemove, ID: spare})
	square := orb.Ring{{1001, 1}, {1003, 1}, {1003, 3}, {1001, 3}}
	for why, commands := range map[protocol.Refusal][]command{
		protocol.RefusedUnsupported: {{}, {Do: "dance", ID: id}},
		protocol.RefusedInvalid: {
			{Do: protocol.DoSpawn, Name: "guard"}, {Do: protocol.DoSpawn, Name: "guard", At: &r3.Vec{X: math.NaN()}},
			{Do: protocol.DoGoTo, ID: id}, {Do: protocol.DoGoTo, ID: id, At: court(1, 1), Speed: -1}, {Do: protocol.DoStand, ID: id, Seconds: 1e30},
			{Do: protocol.DoFollow, ID: id, Other: id}, {Do: protocol.DoFace, ID: id}, {Do: protocol.DoSay, ID: id, Text: " "},
			{Do: protocol.DoSet, ID: id, Name: "angry", Value: 3}, {Do: protocol.DoSet, ID: id, Name: "angry", Text: "yes"},
			{Do: protocol.DoSignal, Name: "alarm", At: court(1, 1)}, {Do: protocol.DoRoute, At: court(1, 1)}, {Do: protocol.DoPace, Speed: 100},
			{Do: protocol.DoClose, Name: "out"}, {Do: protocol.DoClose, Area: orb.Polygon{square}}, {Do: protocol.DoClose, Name: "gate", Area: orb.Polygon{square}},
			{Do: protocol.DoClose, Name: "x", Area: orb.Polygon{square[:2]}}, {Do: protocol.DoClose, Name: "x", Area: orb.Polygon{{square[0], square[2], square[1], square[3]}}},
			{Do: protocol.DoClose, Name: "x", Area: orb.Polygon{square}, Heights: &[2]float64{3, 1}},
			{Do: protocol.DoClose, Name: "x", Area: orb.Polygon{{{0, 0}, {1, 0}, {0, 1}}}},
		},
		protocol.RefusedNotFound: {
			{Do: protocol.DoSpawn, Name: "gaurd", At: court(1, 1)}, {Do: protocol.DoPin}, {Do: protocol.DoRelease, ID: spare}, {Do: protocol.DoFollow, ID: id, Other: spare},
			{Do: protocol.DoGoTo, ID: id, Name: "moon"}, {Do: protocol.DoPlay, ID: id, Name: "jig"}, {Do: protocol.DoBehave, ID: id, Name: "@host/go_to"},
			{Do: protocol.DoSet, ID: id, Name: "mood"}, {Do: protocol.DoSignal, Name: "boo"}, {Do: protocol.DoSignal, Name: "boo", ID: id},
			{Do: protocol.DoFire, Name: "party"}, {Do: protocol.DoOpen, Name: "x"},
		},
		protocol.RefusedNoFloor: {{Do: protocol.DoSpawn, Name: "guard", At: &r3.Vec{X: 1e9}}, {Do: protocol.DoRoute, At: court(1, 1), To: &r3.Vec{X: 1005, Y: 9, Z: -5}}},
	} {
		for _, c := range commands {
			s.refused(c, why)
		}
	}
	if p := s.pose(id); p.State != "watch/wait" || s.status().Live != 1 || s.Err() != nil {
		t.Errorf("the guard is %+v, in %+v; %v", p, s.status(), s.Err())
	}
	if s.Place(protocol.PlayerPose{Key: 1, At: r3.Vec{Y: math.Inf(1)}}) == nil || s.Place(protocol.PlayerPose{}) == nil {
		t.Error("a bad pose was taken")
	}
}

func TestAPausedWorldAnswersAndMovesOnlyForCommands(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	s.do(command{Do: protocol.DoPace, Paused: true, Speed: 2})
	route := command{Do: protocol.DoRoute, At: court(1, 1), To: court(2, 2)}
	first := s.do(route).Tick
	s.step(5)
	if again, spawned := s.do(route).Tick, s.do(command{Do: protocol.DoSpawn, Name: "guard", At: court(1, 1)}).Tick; again != first || spawned != first+1 {
		t.Errorf("the ticks are %d, %d and %d", first, again, spawned)
	}
	if s.do(command{Do: protocol.DoPace}); s.server.Pace() != (protocol.Pace{Speed: 2}) {
		t.Errorf("the pace is %+v", s.server.Pace())
	}
}

func TestAClosedHostChangesNothing(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	s.Close()
	if s.refused(command{Do: protocol.DoPace, Paused: true}, protocol.RefusedInvalid); s.server.Pace().Paused {
		t.Error("the refused command paused the world")
	}
}

func TestAFloodOfCommandsGetsAsManyResults(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	const sent = 5000
	for range sent {
		s.Send(command{Do: protocol.DoSignal, Name: "secret"})
	}
	s.step(20)
	answered, busy := map[uint32]bool{}, 0
	for _, r := range s.Results() {
		if answered[r.N] = true; errors.Is(r.Err(), protocol.RefusedBusy) {
			busy++
		}
	}
	if len(answered) != sent || busy != sent-4096 {
		t.Errorf("%d were answered, %d of them as busy", len(answered), busy)
	}
}

func TestThePinnedStayInViewWhereDetailIsLimited(t *testing.T) {
	s := newStage(t, Options{World: writeCourt(t)})
	if err := s.server.try(t.Context(), []byte(`{"movement": {"full_detail": 3}}`)); err != nil {
		t.Fatal(err)
	}
	id := s.guard(court(5, 10))
	s.ends(s.do(command{Do: protocol.DoGoTo, ID: id, At: court(35, 10)}), id, "done")
	s.near(id, court(35, 10), 1)
}
