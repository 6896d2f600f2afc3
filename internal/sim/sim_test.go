package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestNobodyLeavesTheNavmeshOrJumps(t *testing.T) {
	const fitted = `{"start": null, "seed": %d, "populations": {"street": {"density": 0.05}},
		"places": {"bench": {"slots": [%[2]s]}, "stall": {"at": %[2]s}, "door": {"at": %[2]s}}}`
	bare := parse(t, `"seed": 1`, `{"start": null}`)
	rapid.Check(t, func(t *rapid.T) {
		level := bakeScene(t, bare, shape.Scene(meshtest.Yard(t)...))
		start := level.Start.Pos
		w := parse(t, busy, fmt.Sprintf(fitted, rapid.IntRange(1, 1000).Draw(t, "seed"), fmt.Sprintf("[%v, %v, %v]", start.X, start.Y, start.Z)))
		v := begin(t, w, level, Options{Workers: 1})
		defer v.Close()
		var before []Person
		for range 4 {
			intent := avatar.Intent{Forward: rapid.Int8().Draw(t, "forward"), Run: true, Yaw: rapid.Uint16().Draw(t, "yaw")}
			for range 40 {
				v.step(intent)
				v.checkFrame(t, before)
				before = append(before[:0], v.People...)
			}
		}
	})
}

// checkFrame holds a frame to all that is promised of every one, given the people of the last.
func (v *visit) checkFrame(t meshtest.T, before []Person) {
	byID := func(p Person, id uint32) int { return cmp.Compare(p.ID, id) }
	if v.Live != len(v.People)-len(v.Players) || v.Live+v.pops.Free() != v.Pool {
		t.Fatalf("%d bodies, %d live, %d free, and a pool of %d", len(v.People), v.Live, v.pops.Free(), v.Pool)
	}
	for i, p := range v.People {
		at := v.players.list[0].at
		if slot, isNPC := v.roster.find(p.ID); isNPC {
			at = v.crowd.At(slot)
		}
		if at.Pos != p.Pos || !meshtest.Holds(v.level.Mesh, at) || i > 0 && v.People[i-1].ID >= p.ID {
			t.Fatalf("tick %d: %+v is off the navmesh or out of order", v.Tick, p)
		}
		j, known := slices.BinarySearchFunc(before, p.ID, byID)
		if !known && len(before) > 0 && j < len(before) {
			t.Fatalf("tick %d: the ID %d has come back", v.Tick, p.ID)
		}
		if step := 0.5; known && (float64(before[j].Pos.Flat().Dist(p.Pos.Flat())) > step || float64(geom.Abs(before[j].Pos.Y-p.Pos.Y)) > step+0.1) {
			t.Fatalf("tick %d: %d jumped from %v to %v", v.Tick, p.ID, before[j].Pos, p.Pos)
		}
	}
}

func same(a, b *Frame) bool {
	return slices.Equal(a.People, b.People) && slices.Equal(a.Events, b.Events) && slices.Equal(a.Players, b.Players)
}

func TestThreadsAndEmptyReloadsChangeNothing(t *testing.T) {
	w := parse(t, busy, "")
	level := bakeScene(t, w, plaza())
	one, three := begin(t, w, level, Options{Workers: 1}), begin(t, w, level, Options{Workers: 3})
	defer one.Close()
	defer three.Close()
	states, events := map[string]bool{}, map[EventKind]bool{}
	var before []Person
	for range 600 {
		one.circle(1)
		three.circle(1)
		if !same(one.Frame, three.Frame) {
			t.Fatalf("they differ at tick %d", one.Tick)
		}
		one.checkFrame(t, before)
		before = append(before[:0], one.People...)
		for _, p := range one.People {
			states[one.names.States[p.State]] = true
		}
		for _, e := range one.Events {
			events[e.Kind] = true
		}
	}
	if len(states) < 9 || len(events) < 3 || one.Live < 300 {
		t.Errorf("too little happened to tell: %d people, the states %v and the events %v", one.Live, states, events)
	}
	one.step(avatar.Intent{})
	three.reloadTo(t, parse(t, busy, ""), level)
	for _, p := range three.People {
		if q, ok := one.byID()[p.ID]; ok && p.ID <= before[len(before)-1].ID && (p.State != q.State || p.Pos.Dist(q.Pos) > 0.05) {
			t.Errorf("the reload made %+v of %+v", p, q)
		}
	}
}

func TestAnotherSeedGivesAnotherCrowd(t *testing.T) {
	level := bakeScene(t, parse(t, busy, ""), plaza())
	a, b := begin(t, parse(t, busy, ""), level, Options{Workers: 1}), begin(t, parse(t, busy, `{"seed": 2}`), level, Options{Workers: 1})
	a.circle(5)
	b.circle(5)
	if same(a.Frame, b.Frame) {
		t.Error("the frames are the same")
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	w := parse(t, busy, "")
	level := bakeScene(t, w, plaza())
	// When one goroutine waits for another, the runtime itself allocates now and then.
	for workers, allowed := range map[int]float64{1: 0, 2: 4} {
		v := begin(t, w, level, Options{Workers: workers})
		defer v.Close()
		questions := make([]Question, 1)
		run := func() {
			for range 300 {
				questions[0].ID, v.in.Questions = v.lastID, questions
				v.circle(1)
			}
		}
		run()
		spawned := v.lastID
		if n := testing.AllocsPerRun(1, run); n > allowed || v.lastID == spawned {
			t.Errorf("%d workers: %v allocations in 300 steps, with %d spawns", workers, n, v.lastID-spawned)
		}
	}
}

func TestPlayersJoinMoveAndLeave(t *testing.T) {
	w := parse(t, `"populations": {}, "clock": {"start": "23:59:59", "rate": 20}`, "")
	s := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1}).Sim
	walk := avatar.Intent{Forward: 127}
	s.Step(Inputs{Joins: []uint32{9, 4, 9}})
	f := s.Step(Inputs{Moves: []Move{{Key: 9, Seq: 1, Intent: walk}, {Key: 9, Seq: 2, Intent: walk}, {Key: 77, Seq: 1, Intent: walk}}})
	if len(f.Players) != 2 || f.Players[0].Key != 4 || f.Players[1].Seq != 2 || geom.Abs(f.Players[1].Pos.Z-0.16) > 1e-4 || f.Clock != 1 {
		t.Fatalf("got %+v", f)
	}
	f = s.Step(Inputs{Leaves: []uint32{4}})
	if len(f.People) != 1 || f.Players[0].Seq != 2 || f.People[0].Vel != (geom.Vec3{}) || f.Names.Configs[f.People[0].Config].Name != "player" {
		t.Errorf("got %+v", f)
	}
}

func TestACrowdGathersRoundACameraAndGoesWithIt(t *testing.T) {
	w := parse(t, busy, "")
	s := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1}).Sim
	f := s.Step(Inputs{Cameras: []Camera{{Key: 1, Eye: geom.Vec3{Y: 2}}}})
	for range 40 {
		f = s.Step(Inputs{})
	}
	if f.Live < 200 || len(f.Players) != 0 {
		t.Fatalf("%d people and %d players", f.Live, len(f.Players))
	}
	for range 40 {
		f = s.Step(Inputs{Leaves: []uint32{1}})
	}
	for i := range s.places.Places {
		if board := s.minds.Board(); f.Live != 0 || board.Free(int32(i)) != len(board.Holders(int32(i))) {
			t.Errorf("%d people are left, and place %d is held by %v", f.Live, i, board.Holders(int32(i)))
		}
	}
}

func TestAQuestionIsAnswered(t *testing.T) {
	w := parse(t, `"npcs": {"one": {"behavior": "go"}}, "behaviors": {"go": {"states": {"there": {"do": "go_to", "at": [15, 3, 5]}}}}`, "")
	v := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1})
	v.circle(10)
	walker := v.People[slices.IndexFunc(v.People, func(p Person) bool { return p.Pos.X < -15 })]
	answers := v.Ask([]Question{{Key: 1, ID: walker.ID}, {Key: 1, ID: 1 << 30}})
	a, goal := answers[0], geom.Vec3{X: 15, Y: 3, Z: 5}
	if got := strings.Join([]string{a.Config, a.State, a.Action, a.Result}, " "); got != "one go/there go_to " || !a.Going ||
		a.Goal.Dist(goal) > 0.1 || len(a.Path) < 2 || a.Path[len(a.Path)-1] != a.Goal || answers[1].Found {
		t.Errorf("got %+v", answers)
	}
}

func TestNamesCarryHowToDrawEachConfig(t *testing.T) {
	w := parse(t, `"npcs": {"a": {"model": "senior", "scale": 1.1, "colors": ["#f00"], "clips": {"walk": "run"}, "height": 2, "facing": "-z", "hide": []}}`, "")
	c := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1}).Sim.Names().Configs[0]
	if c.Model != "senior" || c.Scale != 1.1 || c.Colors[0] != [3]uint8{255, 0, 0} || c.Character.Clips["walk"] != "run" || c.Character.Height != 2 || c.Character.Facing != "-z" {
		t.Errorf("got %+v", c)
	}
}

// BenchmarkStep steps about 10,000 wanderers in the grid town on one thread.
func BenchmarkStep(b *testing.B) {
	w := parse(b, `"npcs": {"one": {"max": 10000}}, "populations": {"all": {"kind": "ambient", "density": 0.14}}`, "")
	s := begin(b, w, bakeScene(b, w, shape.GridTown()), Options{Workers: 1, Headless: true}).Sim
	for range 400 {
		s.Step(Inputs{})
	}
	b.ReportAllocs()
	for b.Loop() {
		s.Step(Inputs{})
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*s.pops.Live()), "ns/person")
}
