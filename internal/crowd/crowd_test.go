package crowd

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// wanderers keeps a crowd's slots full of people who pick a new goal on arriving.
type wanderers struct {
	*Crowd
	random   rng.Stream
	roam     float32
	ids      uint32
	arrivals int
}

func newWanderers(m *navmesh.Mesh, n int, roam float32, seed uint64, pool *parallel.Pool) *wanderers {
	return wanderersIn(New(m, Settings{}, n, pool), roam, seed)
}

func wanderersIn(c *Crowd, roam float32, seed uint64) *wanderers {
	w := &wanderers{Crowd: c, random: rng.New(seed), roam: roam}
	for slot := range int32(c.Slots()) {
		w.spawn(slot)
	}
	return w
}

func largest(m *navmesh.Mesh) navmesh.Component {
	return slices.MaxFunc(m.Components(), func(a, b navmesh.Component) int { return int(a.Area - b.Area) })
}

func (w *wanderers) spawn(slot int32) {
	at, _ := w.mesh.RandomNear(largest(w.mesh).Centre, w.mesh.Bounds().Size().Len()*0.6, &w.random)
	w.ids++
	w.Add(slot, Body{ID: w.ids, At: at, Radius: body})
}

func (w *wanderers) step() {
	for slot := range int32(w.Slots()) {
		if s := w.Status(slot); s == Idle || s == Arrived {
			goal, _ := w.mesh.RandomNear(w.At(slot), w.roam, &w.random)
			*w.Intent(slot) = Intent{Go: true, Goal: goal, Speed: pace, Within: 0.5}
			w.arrivals++
		}
	}
	w.Step(dt)
}

// wanderSoundly steps the crowd, and fails if anybody leaves the mesh, jumps a floor or gets stuck.
func (w *wanderers) wanderSoundly(t meshtest.T, steps int) {
	was := make([]navmesh.Point, w.Slots())
	for range steps {
		for slot := range was {
			was[slot] = w.At(int32(slot))
		}
		w.step()
		for slot := range int32(w.Slots()) {
			at := w.At(slot)
			moved := at.Pos.Sub(was[slot].Pos)
			if !meshtest.Holds(w.mesh, at) || !w.mesh.Reachable(at, was[slot]) || moved.Flat().Len() > w.drift || geom.Abs(moved.Y) > 0.6 {
				t.Fatalf("%d went from %v to %v", slot, was[slot], at)
			}
			if s := w.Status(slot); s == Stuck || s == Unreachable {
				t.Fatalf("%d is %v: %+v", slot, s, w.walkers[slot])
			}
		}
	}
}

func TestNobodyLeavesTheMeshJumpsAFloorOrSticks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newWanderers(meshtest.Bake(t, meshtest.Yard(t)...), 30, 25, rapid.Uint64().Draw(t, "seed"), nil).wanderSoundly(t, 700)
	})
}

func TestNobodySticksOnRealLevels(t *testing.T) {
	for _, name := range meshtest.RealLevels {
		t.Run(name, func(t *testing.T) {
			_, m := meshtest.Real(t, name)
			newWanderers(m, int(largest(m).Area/40), 40, 1, nil).wanderSoundly(t, 6000)
		})
	}
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	pool := parallel.NewPool(3)
	defer pool.Close()
	m := meshtest.Bake(t, shape.GridTown().Meshes[:12]...)
	one, three := newWanderers(m, 3000, 200, 1, nil), newWanderers(m, 3000, 200, 1, pool)
	for tick := range int32(160) {
		if tick == 140 {
			one.model, three.model = newSocialForce(one.Crowd), newSocialForce(three.Crowd)
		}
		for _, w := range []*wanderers{one, three} {
			w.Remove(tick)
			w.spawn(tick)
			w.step()
		}
		if !slices.Equal(one.walkers, three.walkers) {
			t.Fatalf("they differ after %d steps", tick+1)
		}
	}
}

func TestNearAgreesWithLookingAtEverybody(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-150, -20, 150, 20, 0))
	w := newWanderers(m, 400, 30, 1, nil) // few enough that the grid wraps round
	for range 300 {
		w.step()
		slot := int32(w.random.IntN(w.Slots()))
		w.Remove(slot)
		w.spawn(slot)
		gone := int32(w.random.IntN(w.Slots()))
		w.Remove(gone)
		at, radius := w.At(slot), w.random.Between(0, 12)*w.random.Between(0, 12)
		var want []int32
		for other := range int32(w.Slots()) {
			if other != gone && w.At(other).Pos.Sub(at.Pos).Len2() <= radius*radius {
				want = append(want, other)
			}
		}
		if got := slices.Sorted(slices.Values(w.Near(at, radius, nil))); !slices.Equal(got, want) {
			t.Fatalf("within %g of %v: %v, want %v", radius, at.Pos, got, want)
		}
		w.spawn(gone)
	}
}

func TestAFloodOfRequestsIsAnsweredInOrder(t *testing.T) {
	w := newWanderers(meshtest.Bake(t, shape.GridTown().Meshes...), 5000, 400, 1, nil)
	w.step()
	for tick := 0; ; tick++ {
		// One who keeps changing their mind must not hold up the rest.
		w.Intent(0).Goal = w.At(int32(1 + tick))
		waiting := 0
		for slot := int32(1); slot < 5000; slot++ {
			if w.Status(slot) == Routing {
				waiting++
			} else if waiting > 0 && w.Status(slot) == Walking {
				t.Fatalf("%d was served before %d who asked earlier", slot, waiting)
			}
		}
		if tick == 0 && waiting == 0 {
			t.Fatal("one step took on all the work")
		}
		if waiting == 0 {
			return
		}
		if tick == 60 {
			t.Fatalf("%d are still waiting", waiting)
		}
		w.Step(dt)
	}
}

func TestStatusIsOfTheIntentAsItStands(t *testing.T) {
	r := newRig(t, shape.Floor(-10, -10, 10, 10, 0), shape.Floor(15, -10, 25, 10, 0))
	slot := r.stander(0, 0)
	want := func(status Status) {
		t.Helper()
		if got := r.Status(slot); got != status {
			t.Fatalf("%v, want %v", got, status)
		}
	}
	want(Idle)
	*r.Intent(slot) = Intent{Go: true, Goal: r.point(20, 0), Speed: pace}
	want(Unreachable)
	r.step()
	want(Unreachable)
	r.Intent(slot).Goal = r.point(5, 0)
	want(Routing)
	r.step()
	want(Walking)
	if path := r.Path(slot, nil); len(path) != 1 || path[0].X != 5 {
		t.Fatalf("the path is %v", path)
	}
	r.finish(6)
	r.Intent(slot).Goal = r.point(6, 0)
	want(Walking)
	r.Intent(slot).Speed = 0
	for range int(11 / dt) {
		r.step()
	}
	want(Stuck)
	*r.Intent(slot) = Intent{Face: geom.Vec2{Z: -1}}
	want(Idle)
	for range 20 {
		r.step()
	}
	if r.Facing(slot) != (geom.Vec2{Z: -1}) {
		t.Errorf("facing %v", r.Facing(slot))
	}
}

func TestALongWindingWayIsFollowedToItsEnd(t *testing.T) {
	meshes := []scene.Mesh{shape.Floor(-2, -5, 62, 5, 0)}
	for i := range 20 {
		x, z := float32(3*i+1), float32(i%2*4-6)
		meshes = append(meshes, shape.Box(x, z, x+0.2, z+8, 0, 3))
	}
	r := newRig(t, meshes...)
	slot := r.walker(0, 0, 60, 0)
	_, length, _ := navmesh.NewSearcher(r.mesh).Route(r.At(slot), r.Intent(slot).Goal, nil)
	r.finish(1.25 * length / pace)
}

func TestAMovingGoalIsFollowedRoundCorners(t *testing.T) {
	r := newRig(t, shape.Floor(-20, -20, 20, 20, 0), shape.Box(-8, -8, 8, 8, 0, 3))
	leader, follower := r.walker(-10, -6, 10, 6), r.walker(-10, -4, 0, 10)
	for r.Status(leader) != Arrived || r.Status(follower) != Arrived {
		*r.Intent(follower) = Intent{Go: true, Goal: r.At(leader), Within: 1.2, Speed: 1.6}
		r.step()
		if d := r.flat(leader).Dist(r.flat(follower)); r.seconds > 5 && d > 2.5 || r.seconds > 40 {
			t.Fatalf("%g m behind after %g s", d, r.seconds)
		}
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	pool := parallel.NewPool(2)
	defer pool.Close()
	w := newWanderers(meshtest.Bake(t, shape.GridTown().Meshes[:12]...), 2000, 60, 1, pool)
	w.step()
	if n := testing.AllocsPerRun(1, func() {
		for slot := range int32(100) {
			w.Remove(slot)
			w.spawn(slot)
			w.step()
		}
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

// BenchmarkGridTown steps 10,000 wanderers on one thread, and says how well they walked.
func BenchmarkGridTown(b *testing.B) {
	const walkers = 10_000
	w := newWanderers(meshtest.Bake(b, shape.GridTown().Meshes...), walkers, 60, 1, nil)
	for slot := range int32(walkers) {
		w.SetRadius(slot, 0.25)
	}
	for range 600 {
		w.step()
	}
	b.ReportAllocs()
	for b.Loop() {
		w.step()
	}
	var speed, overlaps float64
	for slot := range int32(walkers) {
		speed += float64(w.Vel(slot).Len()) / walkers
		overlaps += float64(len(w.Near(w.At(slot), 0.45, nil))-1) / 2
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/walkers, "ns/walker")
	b.ReportMetric(speed, "m/s")
	b.ReportMetric(overlaps, "overlaps")
}
