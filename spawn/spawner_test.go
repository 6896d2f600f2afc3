package spawn_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/spawn"
)

func TestAJoinAndATeleportFillAtOnceAndLeavingEmpties(t *testing.T) {
	f := newField(t, usual(), 700) // too few for both places at once
	f.join(0, 0)
	f.run(tick, 0)
	f.expect("the density after a join", f.round(0, 60), 0.9, 1.1)
	f.expect("the density in view", f.ahead(0, 60), 0.8, 1.2)

	f.viewers[0].Eye.X, f.exempt[1] = 500, 1
	f.run(tick, 0)
	f.expect("the density after a teleport", f.round(0, 60), 0.9, 1.1)
	f.expect("the people left behind", f.count(func(p walker) bool { return p.at.X < 200 }), 0, 0)

	f.viewers = nil
	f.run(0.2, 0)
	f.expect("the people with no viewer", float64(f.pool.Live()), 0, 0)
}

func TestTheDensityHoldsAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0, 1.6, 4.5, 9} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			f := newField(t, usual(), 2000)
			f.join(0, 0)
			f.run(30, speed)
			var round, ahead, near float64
			for range 70 {
				f.run(1, speed)
				round, ahead, near = round+f.round(0, 60)/70, ahead+f.ahead(0, 60)/70, near+f.ahead(0, 30)/70
			}
			f.expect("the density all round", round, 0.9, 1.1)
			f.expect("the density in view", ahead, 0.85, 1.15)
			f.expect("the density close ahead", near, 0.75, 1.25)
		})
	}
}

func TestTenTogetherHaveTheCrowdOfOne(t *testing.T) {
	f := newField(t, usual(), 8000)
	for i := range 10 {
		f.join(float64(i%3), float64(i/3))
		sin, cos := math.Sincos(float64(i))
		f.viewers[i].Look = r3.Vec{X: sin, Z: cos}
		f.run(1, 0)
	}
	f.run(60, 0)
	f.expect("the density", f.round(0, 60), 0.85, 1.15)
}

func TestAShortPoolIsSharedFairlyWithLatecomers(t *testing.T) {
	f := newField(t, usual(), 600)
	for i := range 3 {
		f.join(400*float64(i), 0)
		f.exempt[uint64(i+1)] = 1.5 / tick // their first fill waits for slots
		f.run(2, 0)
		f.expect("the latecomer's share after 2 s", f.count(func(p walker) bool { return p.at.X > 400*float64(i)-200 })/(600/float64(i+1)), 0.8, 1.1)
		f.run(20, 0)
	}
	for i := range 3 {
		f.expect("a viewer's people", f.count(func(p walker) bool { return math.Abs(p.at.X-400*float64(i)) < 200 }), 175, 215)
	}
}

func TestAreasTurnWithTheViewer(t *testing.T) {
	config := usual()
	config.Areas = []spawn.Area{{Width: 40, Length: 20, Centre: orb.Point{30, 0}, Density: 0.2}}
	f := newField(t, config, 2000)
	south := func(p walker) bool { return math.Abs(p.at.X) < 11 && p.at.Z > 9 && p.at.Z < 51 }
	f.join(0, 0)
	f.run(tick, 0)
	f.expect("the people to the right of someone facing east", f.count(south), 120, 200)
	f.expect("those elsewhere", float64(f.pool.Live())-f.count(south), 0, 0)

	f.viewers[0].Look = r3.Vec{X: -1}
	f.run(5, 0)
	f.expect("the people to their right when they face west", f.count(func(p walker) bool { return p.at.Z < 0 }), 120, 220)
}

func TestSharesMatchChancesAndNoLimitIsPassed(t *testing.T) {
	config := usual()
	config.Chances = []float64{6, 3, 1, 0, 10}
	f := newField(t, config, 900, 900, 900, 900, 7)
	f.join(0, 0)
	for i := range 20 {
		f.viewers[0].Eye.X, f.exempt[1] = float64(i%5)*200, 1
		f.run(tick, 0)
		f.expect("the people of a kind that is limited to 7", f.count(func(p walker) bool { return p.kind == 4 }), 7, 7)
	}
	total := float64(f.entered[0] + f.entered[1] + f.entered[2])
	f.expect("the spawns", total, 10_000, 20_000)
	for kind, want := range []float64{0.6, 0.3, 0.1, 0} {
		f.expect("a kind's share", float64(f.entered[kind])/total, want-0.015, want+0.015)
	}
}

func TestZonesHaveTheirOwnDensityAndChances(t *testing.T) {
	config := usual()
	config.Chances = []float64{1, 0}
	f := newField(t, config, 2000, 2000)
	f.spawner.SetZone(1, spawn.Zone{Factor: 3, Chances: []float64{0, 1}})
	f.join(0, 0)
	f.run(tick, 0)
	half := math.Pi * 72 * 72 / 2 * density
	f.expect("the first kind in the south", f.count(func(p walker) bool { return p.kind == 0 && p.at.Z > 0 })/half, 0.9, 1.1)
	f.expect("the second in the north", f.count(func(p walker) bool { return p.kind == 1 && p.at.Z < 0 })/half, 2.7, 3.3)

	f.spawner.SetZone(1, spawn.Zone{Factor: 1, Chances: config.Chances})
	f.run(2, 0)
	f.expect("the second kind out of view, once it has no chance", f.count(func(p walker) bool { return p.kind == 1 && p.at.X < -7 }), 0, 0)
	f.run(120, 0)
	f.expect("the density in the end", f.round(0, 60), 0.9, 1.15)
}

func TestGroupsComeAndGoTogether(t *testing.T) {
	config := usual()
	config.Chances = []float64{1, 0}
	config.Companions = func(kind int, into []int) []int { return append(into, 1, 1) }
	f := newField(t, config, 1000, 2000)
	f.join(0, 0)
	for range 60 {
		f.run(1, 4.5)
		for _, p := range f.people {
			if p.out && p.kind == 1 && (!f.people[p.leader].out || r3.Norm(r3.Sub(p.at, f.people[p.leader].at)) > 3) {
				t.Fatalf("%+v has lost the leader %+v", p, f.people[p.leader])
			}
		}
	}
	f.expect("companions to a leader", float64(f.entered[1])/float64(f.entered[0]), 1.97, 2)
	f.expect("the density, counting companions", f.round(0, 60), 0.85, 1.15)
}

func TestAReleasedLeadersGroupIsStillTakenOut(t *testing.T) {
	config := usual()
	config.Companions = func(kind int, into []int) []int { return append(into, 0, 0) }
	f := newField(t, config, 2000)
	f.join(0, 0)
	f.run(tick, 0)
	f.spawner.Release(0)
	f.viewers = nil
	if f.run(1, 0); f.pool.Live() != 1 || !f.people[0].out {
		t.Errorf("%d are left, want only the one released", f.pool.Live())
	}
}

func TestAdoptingKeepsThePeopleAndGrantsNoFirstFill(t *testing.T) {
	f := newField(t, usual(), 3000)
	f.join(0, 0)
	f.run(5, 0)
	before, config := f.exited, usual()
	config.Areas[0].Density *= 2
	next := spawn.NewSpawner(f.points, f.pool, f, config)
	next.Adopt(f.spawner)
	f.spawner = next
	f.run(1, 0)
	f.expect("those who left", float64(f.exited-before), 0, 20)
	f.run(60, 0)
	f.expect("the density", f.round(0, 60), 1.8, 2.2)
	f.expect("the density in view", f.ahead(0, 60), 1.6, 2.4)
}

func TestEverywhereNeedsNoViewer(t *testing.T) {
	config := usual()
	config.Everywhere = 0.005
	f := newField(t, config, 2000)
	f.run(tick, 0)
	f.expect("the people on 240,000 m²", float64(f.pool.Live()), 1190, 1210)
}

func TestAFewRaysDelayTheFillButDoNotLoseIt(t *testing.T) {
	config := usual()
	config.Rays = 1000
	f := newField(t, config, 2000)
	f.join(0, 0)
	f.run(60, 4.5)
	f.expect("the density", f.round(0, 60), 0.85, 1.1)
}

func TestTheSameSeedGivesTheSameCrowd(t *testing.T) {
	crowd := func(seed uint64) []walker {
		config := usual()
		config.Seed = seed
		f := newField(t, config, 2000)
		f.join(0, 0)
		f.run(10, 4.5)
		return f.people
	}
	if !slices.Equal(crowd(1), crowd(1)) || slices.Equal(crowd(1), crowd(2)) {
		t.Error("a crowd should follow from its seed")
	}
}

func TestASpawnerAllocatesNothingAfterAJoin(t *testing.T) {
	config := usual()
	config.Companions = func(kind int, into []int) []int { return append(into, 0) }
	// The count takes in what the runtime allocates now and then; the spawner's own would show every time.
	least := math.Inf(1)
	for try := 0; try < 5 && least > 0; try++ {
		f := newField(t, config, 2000)
		f.join(0, 0)
		seconds := tick // for the run that warms up
		least = min(least, testing.AllocsPerRun(1, func() { f.run(seconds, 4.5); seconds = 30 }))
		f.expect("the people who left", float64(f.exited), 100, 2000)
	}
	if least > 0 {
		t.Errorf("%g allocations", least)
	}
}

// BenchmarkStep times the spawner alone, for viewers who are spread out and walk among people who stand still.
func BenchmarkStep(b *testing.B) {
	for _, viewers := range []int{1, 200} {
		b.Run(fmt.Sprint(viewers), func(b *testing.B) {
			points, pool := newField(b, usual(), 0).points, spawn.NewPool([]int{20_000})
			spawner := spawn.NewSpawner(points, pool, &game{points, make([]r3.Vec, pool.Slots())}, usual())
			views := make([]spawn.Viewer, viewers)
			for step := 0; b.Loop(); step++ {
				for i := range views {
					sin, cos := math.Sincos(float64(i) + float64(step)*tick/30)
					views[i] = spawn.Viewer{Key: uint64(i), Eye: r3.Vec{X: 5*float64(i) + 50*sin, Y: 1.6, Z: 50 * cos}, Look: r3.Vec{X: cos, Z: -sin}}
				}
				spawner.Step(tick, views)
			}
		})
	}
}

func TestAConfigNeedsOnlyItsAreas(t *testing.T) {
	f := newField(t, spawn.Config{Areas: usual().Areas, Gap: 0.6}, 2000, 2000)
	f.join(0, 0)
	f.run(30, 4) // the field fails if anybody comes or goes in view
	half := math.Pi * 72 * 72 / 2 * density
	for kind := range 2 {
		f.expect("a kind's share of the crowd", f.count(func(p walker) bool { return p.kind == kind })/half, 0.8, 1.5)
	}
	f.expect("those left far behind", f.count(func(p walker) bool { return p.at.X < f.viewers[0].Eye.X-90 }), 0, 0)
}

func TestChancesForKindsThatThePoolLacksAreNamed(t *testing.T) {
	defer func() {
		if got := recover(); got != "spawn: there are chances for 2 kinds, and the pool has 1" {
			t.Errorf("got %v", got)
		}
	}()
	newField(t, spawn.Config{Chances: []float64{1, 1}}, 10)
}
