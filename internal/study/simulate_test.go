package study

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

func simulate(t *testing.T, s Study) []*Outcome {
	t.Helper()
	outcomes, err := Simulate(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	all, root := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(root, name)
			all[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestARunIsTheSameBytesOnAnyNumberOfThreads(t *testing.T) {
	c := newCase(t, hall, guests(`"count": 600, "delay": [0, 2]`)+leavingWith(`"patience": 1`)+`,
		"events": {"e": {"at": "7s", "do": [{"close": "east door"}]}}, "measures": {"lines": {"l": "LINESTRING(0 4, 0 6)"}}`)
	var runs [2]map[string]string
	for i := range runs {
		dir := t.TempDir()
		simulate(t, Study{Dir: dir, Cases: []Case{c}, For: 9, FPS: 2, Threads: 1 + 2*i})
		runs[i] = contents(t, dir)
	}
	if len(runs[0]) != 13 || !reflect.DeepEqual(runs[0], runs[1]) {
		t.Errorf("%d files; the summaries are\n%s%s", len(runs[0]), runs[0]["base/1/summary.json"], runs[1]["base/1/summary.json"])
	}
}

func TestOnlyFinishedRunsOfTheSameInputsAreSkipped(t *testing.T) {
	keys := guests(`"count": 3`)
	s := Study{Dir: t.TempDir(), Cases: []Case{newCase(t, hall, keys)}, Seeds: []uint64{1, 2}, For: 2, FPS: 10, Program: "a"}
	people := filepath.Join(s.Dir, "base", "2", record.PeopleFile)
	world := func(plan, keys string) func() { return func() { s.Cases = []Case{newCase(t, plan, keys)} } }
	for _, step := range []struct {
		name   string
		change func()
		kept   [2]bool
	}{
		{"the first time", func() {}, [2]bool{}},
		{"again", func() {}, [2]bool{true, true}},
		{"comments and variants", world(hall, "// a note\n"+keys+`, "variants": {"v": {"seed": 9}}`), [2]bool{true, true}},
		{"a lost file", func() { os.Remove(people) }, [2]bool{true, false}},
		{"a file cut short", func() { os.Truncate(people, 10) }, [2]bool{true, false}},
		{"another count", world(hall, guests(`"count": 4`)), [2]bool{}},
		{"another action", world(hall, guests(`"count": 4`)+leavingWith(`"patience": 5`)), [2]bool{}},
		{"another setting of it", world(hall, guests(`"count": 4`)+leavingWith(`"patience": 6`)), [2]bool{}},
		{"another plan", world(strings.Replace(hall, "20 10", "20 11", 1), guests(`"count": 4`)+leavingWith(`"patience": 6`)), [2]bool{}},
		{"longer", func() { s.For = 3 }, [2]bool{}},
		{"another program", func() { s.Program = "b" }, [2]bool{}},
		{"no trajectories", func() { s.FPS = 0 }, [2]bool{}},
		{"again without them", func() {}, [2]bool{true, true}},
	} {
		step.change()
		if o := simulate(t, s); [2]bool{o[0].Kept, o[1].Kept} != step.kept || o[1].People == 0 || o[0].Inputs != o[1].Inputs {
			t.Errorf("%s: kept %v and %v of %+v", step.name, o[0].Kept, o[1].Kept, o[1].Summary)
		}
	}
	if _, stale := contents(t, s.Dir)["base/1/"+record.TrajectoriesFile]; stale {
		t.Error("the older run's trajectories are still there")
	}
}

func TestAnInterruptedRunLeavesTheOlderOne(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := Study{Dir: t.TempDir(), Cases: []Case{newCase(t, hall, guests(`"count": 3`))}, For: 5, FPS: 10}
	simulate(t, s)
	before := contents(t, s.Dir)
	s.For, s.Seeds, s.Progress = 6, []uint64{1, 2}, func(float64, int) { stop() }
	if _, err := Simulate(ctx, s); !errors.Is(err, context.Canceled) || !reflect.DeepEqual(contents(t, s.Dir), before) {
		t.Errorf("%v, and %d files", err, len(contents(t, s.Dir)))
	}
}

func TestMemoryStaysFlatOverARunTenTimesAsLong(t *testing.T) {
	c := newCase(t, hall, hallPlaces+`, "npcs": {"adult": {"max": 20}, "senior": {"max": 0}, "child": {"max": 0}},
		"populations": {"p": {"kind": "ambient", "density": 0.15, "behavior": "leave"}},
		"measures": {"lines": {"l": "LINESTRING(21 4, 21 6)"}, "areas": {"a": `+box(0, 0, 5, 5)+`}}`)
	var heap []uint64
	r, err := start(c.World, c.Level, Options{For: 600, FPS: 10, Workers: 1, Watch: func(f *sim.Frame) bool {
		if f.Tick == 60*perSecond || f.Tick == 600*perSecond {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap = append(heap, stats.HeapAlloc)
		}
		return false
	}})
	if err == nil {
		err = r.write(t.Context(), t.TempDir(), drawPlan(c.Level, r.sim.Places(), c.World, nil))
	}
	if err != nil {
		t.Fatal(err)
	}
	if r.summary.Left < 500 || r.summary.Files[record.TrajectoriesFile] < 1<<20 || heap[1] > heap[0]+50_000 {
		t.Errorf("the heap went %v, over %+v", heap, r.summary)
	}
}

func TestAVariantsFolderStaysUnderTheStudys(t *testing.T) {
	for variant, want := range map[string]string{
		"aux": "%61ux", "Con.2": "%43on.2", "auxiliary": "auxiliary", "Report.html": "Report%2Ehtml", "report-files": "%72eport-files",
		"v1.5 café": "v1.5 café", "..": "%2E%2E", "../x": "%2E.%2Fx", `a\b:%`: "a%5Cb%3A%25", ReportFile: "report%2Ehtml",
	} {
		if got := folderOf("out", variant, 7); got != filepath.Join("out", want, "7") {
			t.Errorf("%q is in %s", variant, got)
		}
	}
}

func TestFloorsAreMappedAndMeasuredApart(t *testing.T) {
	const keys = `{"scene": {"file": "level.glb"}, "start": [0, 0, 0], "navmesh": {"cell": 0.2},
		"populations": {"p": {"kind": "placed", "delay": 99, "at": [[12, 0, 5], [12, 3, 5], [13, 3, 5]]}},
		"measures": {"areas": {"deck": {"area": "POLYGON((11 -4, 15 -4, 15 -6, 11 -6, 11 -4))", "heights": [2, 4]}}}}`
	w, err := world.Parse(files.Disk("world.json"), []byte(keys), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.FromScene(t.Context(), w, shape.Scene(append(shape.Stairs(4, 8, 10, 11, 0, 3, 15), shape.Floor(10, 0, 20, 15, 3), shape.Floor(-2, -2, 22, 17, 0))...), bake.Options{Until: bake.Navmesh})
	if err != nil {
		t.Fatal(err)
	}
	o := simulate(t, Study{Dir: t.TempDir(), Cases: []Case{{w, level}}, For: 2})[0]
	plan, err := record.ReadPlan(o.Folder)
	if err != nil || len(plan.Floors) != 2 || math.Abs(plan.Floors[1].Height-3) > 0.1 || !reflect.DeepEqual(plan.Areas[0].Floors, []int{1}) {
		t.Fatalf("%v: %d floors, and the areas %+v", err, len(plan.Floors), plan.Areas)
	}
	var time [2]float64
	err = record.Rows(o.Folder, record.CellsFile, func(c record.Cell) { time[c.Floor] += c.Time })
	if err != nil || time != [2]float64{2, 4} || o.Areas["deck"].MeanDensity != 0.25 {
		t.Errorf("%v: %v person-seconds, and %+v", err, time, o.Areas)
	}
	w, _ = world.Parse(files.Disk("world.json"), []byte(strings.Replace(keys, `, "heights": [2, 4]`, "", 1)), world.Options{})
	if _, err := Run(t.Context(), w, level, Options{For: 1}); err == nil || !strings.Contains(err.Error(), `"deck" spans several floors`) {
		t.Errorf("with no heights: %v", err)
	}
}
