package sim

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior/steering"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/world"
)

var plazaLevel *bake.Level

func loadPlaza(t testing.TB, options world.Options) *world.World {
	t.Helper()
	w, err := world.Load("plaza", options)
	if err == nil && plazaLevel == nil {
		plazaLevel, err = bake.Open(context.Background(), w, bake.Options{Until: bake.Navmesh, NoCache: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func openPlaza(t testing.TB, options world.Options, workers int) *Sim {
	w := loadPlaza(t, options)
	s := begin(t, w, plazaLevel, Options{Workers: workers, Headless: true}).Sim
	t.Cleanup(s.Close)
	return s
}

func TestThePlazaHasItsStallsRepellersAndGates(t *testing.T) {
	s := openPlaza(t, world.Options{}, 1)
	repellers := slices.DeleteFunc(s.places.OfInterest(), func(i int32) bool { return s.places.Places[i].Attraction >= 0 })
	if got := [...]int{len(s.places.Find(place.Stall)), len(repellers), len(s.places.Find("gate")), len(s.Warnings())}; got != [...]int{14, 2, 3, 0} {
		t.Errorf("stalls, repellers, gates and warnings: %v", got)
	}
}

func TestEachPlazaVariantRemovesOnlyWhatItNames(t *testing.T) {
	steer := func(w *world.World) *steering.Settings { return w.Behaviors["visit"].Steer }
	removals := map[string]func(*world.World){
		"no-flocking":     func(w *world.World) { steer(w).Flocking = nil },
		"no-noise":        func(w *world.World) { steer(w).Noise = nil },
		"no-point-forces": func(w *world.World) { steer(w).Points = nil },
		"no-families":     func(w *world.World) { w.Populations["visitors"].Own.(*population.Arrivals).Families = false },
		"no-repulsion": func(w *world.World) {
			steer(w).Repulsion, steer(w).Flocking.Separation.Weight, w.Movement.Avoidance = nil, 0, false
		},
		"no-point-goals": func(w *world.World) {
			reflect.ValueOf(w.Behaviors["visit"].States["browse"].Action).Elem().FieldByName("Goal").SetBool(false)
		},
	}
	if names := slices.Sorted(maps.Keys(loadPlaza(t, world.Options{}).Variants)); !slices.Equal(names, slices.Sorted(maps.Keys(removals))) {
		t.Fatalf("the variants are %v", names)
	}
	for name, remove := range removals {
		want, got := loadPlaza(t, world.Options{}), loadPlaza(t, world.Options{Variant: name})
		remove(want)
		want.Variants, got.Variants = map[string]config.Raw{}, map[string]config.Raw{}
		if !reflect.DeepEqual(got.Settings, want.Settings) {
			t.Errorf("%s changes something else", name)
		}
	}
}

func TestThePlazaIsTheSameOnAnyThreadsAndAllocatesNothing(t *testing.T) {
	one, many := openPlaza(t, world.Options{}, 1), openPlaza(t, world.Options{}, 3)
	for tick := range 800 {
		if a, b := one.Step(Inputs{}), many.Step(Inputs{}); !slices.Equal(a.People, b.People) || !slices.Equal(a.Notes, b.Notes) {
			t.Fatalf("tick %d differs", tick)
		}
	}
	if n := testing.AllocsPerRun(1, func() {
		for range 200 {
			one.Step(Inputs{})
		}
	}); n > 0 {
		t.Errorf("%v allocations in 200 ticks", n)
	}
}

func TestARushAtAGateOverlapsNobodyAndBreaksUp(t *testing.T) {
	s := openPlaza(t, world.Options{Patch: []byte(`{"behaviors": {"visit": {"stay": "100h"}},
		"populations": {"early": null, "visitors": {"at": "west-gate", "by_clock": null, "rate": 1000, "count": 100}}}`)}, 1)
	came, delayed := 0, false
	for range 900 {
		frame := s.Step(Inputs{})
		came, delayed = came+len(frame.Entered), delayed || s.Waiting() > 0
		for i, a := range frame.Entered {
			for _, b := range frame.Entered[:i] {
				if a.At.Dist(b.At) < 2*0.17 {
					t.Fatalf("%+v appears in %+v", a, b)
				}
			}
		}
	}
	square := &s.places.Places[s.places.Find("square")[0]]
	if in := len(slices.DeleteFunc(slices.Clone(s.out.People), func(p Person) bool { return !square.Contains(p.Pos) })); came != 100 || !delayed || in < 95 {
		t.Errorf("%d came, and %d are in the square; delayed: %v", came, in, delayed)
	}
}

func TestThePlazaGoesOnThroughEveryVariant(t *testing.T) {
	w := loadPlaza(t, world.Options{})
	v := begin(t, w, plazaLevel, Options{Workers: 1})
	for _, name := range append(slices.Sorted(maps.Keys(w.Variants)), world.Base) {
		v.circle(60)
		before := v.pops.Live()
		v.reloadTo(t, loadPlaza(t, world.Options{Variant: name}), plazaLevel)
		if v.checkFrame(t, nil); v.pops.Live() < before-3 {
			t.Fatalf("%s has %d of the %d people", name, v.pops.Live(), before)
		}
	}
}

// BenchmarkPlaza runs the bundled world for 600 s.
func BenchmarkPlaza(b *testing.B) {
	personTicks := 0
	for b.Loop() {
		b.StopTimer()
		s := openPlaza(b, world.Options{}, 1)
		b.StartTimer()
		for range int(600 / TickSeconds) {
			personTicks += len(s.Step(Inputs{}).People)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(personTicks), "ns/person")
}
