package validation

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// quick are the cases that cost little. The bands are those of a full run.
var quick = []string{"rimea-1", "rimea-2", "rimea-3", "rimea-5", "rimea-6", "rimea-7", "rimea-8", "rimea-10", "rimea-14", "gate", "head-on", "unseen"}

func TestTheQuickCasesPass(t *testing.T) {
	results, err := Run(t.Context(), Options{Cases: quick, Seeds: 2})
	if err != nil {
		t.Fatal(err)
	}
	if len(results) != len(quick) || len(results.Missed()) > 0 {
		t.Errorf("of %d cases:\n%v", len(quick), results)
	}
}

func TestEveryCaseHasATrialAndAnOrdinaryWorld(t *testing.T) {
	if names := slices.Sorted(maps.Keys(trials)); !slices.Equal(names, slices.Sorted(slices.Values(Names()))) {
		t.Fatalf("the trials are %v, and the cases %v", names, Names())
	}
	for _, name := range Names() {
		if _, err := world.Load("validation/"+name, world.Options{}); err != nil {
			t.Error(err)
		}
		jobs, err := jobsOf(t.Context(), name, 1)
		if err != nil || len(jobs) == 0 {
			t.Errorf("%s has %d runs: %v", name, len(jobs), err)
		}
		for _, j := range jobs {
			if warnings := slices.Concat(j.world.Warnings, j.level.Report.Warnings); len(warnings) > 0 {
				t.Errorf("%s, %s:\n%v", name, j.variant, warnings)
			}
		}
	}
}

func TestNoCaseTunesTheModel(t *testing.T) {
	plain, err := world.Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "plan.wkt"}}`), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Names() {
		written, _ := load(name, base)
		for _, variant := range append(written.VariantNames(), base) {
			w, _ := load(name, variant)
			want, helbing := plain.Movement, name == "faster-is-slower" || name == "thin-wall"
			if helbing {
				want.Model = "social-force"
			}
			if w.Movement != want || !reflect.DeepEqual(w.Navmesh, plain.Navmesh) {
				t.Errorf("%s, %s has the movement %+v and the navmesh %+v", name, variant, w.Movement, w.Navmesh)
			}
			for npc, config := range w.NPCs {
				if !helbing && npc != "child" && config.Radius != plain.NPCs["adult"].Radius {
					t.Errorf("%s, %s gives %s a radius of %g", name, variant, npc, config.Radius)
				}
			}
		}
	}
}

func TestAStepThroughAWallIsNoticed(t *testing.T) {
	jobs, err := jobsOf(t.Context(), "thin-wall", 1)
	if err != nil {
		t.Fatal(err)
	}
	level := jobs[0].level
	at := func(id uint32, x, y float64) sim.Person {
		return sim.Person{ID: id, Pos: geom.Vec3{X: float32(x - level.Origin.X), Y: float32(-level.Origin.Y), Z: float32(-y - level.Origin.Z)}}
	}
	r := newRecorder(level, true)
	r.watch(&sim.Frame{Tick: 1, People: []sim.Person{at(1, 14.9, 3), at(2, 14.9, 7.5)}})
	r.watch(&sim.Frame{Tick: 2, People: []sim.Person{at(1, 15.2, 3), at(2, 15.2, 7.5)}})
	if !maps.Equal(r.throughWalls, map[uint32]bool{1: true}) {
		t.Errorf("the first went through the wall and the second through the door; got %v", r.throughWalls)
	}
}

func TestRunRefusesUnknownCasesAndStopsWhenAsked(t *testing.T) {
	if _, err := Run(t.Context(), Options{Cases: []string{"dors"}}); err == nil || !strings.Contains(err.Error(), `"doors"`) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Run(ctx, Options{Cases: []string{"rimea-6"}, Workers: 1, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
