package sim

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/world"
)

// ward is 60 by 10 m. A side room at its east end is hidden from the rest.
const ward = `POLYGON((0 0, 60 0, 60 10, 59 10, 59 10.4, 60 10.4, 60 16, 45 16, 45 10.4, 57 10.4, 57 10, 0 10, 0 0))`

func rectangle(west, south, east, north float64) string {
	return fmt.Sprintf(`"POLYGON((%[1]v %[2]v, %[3]v %[2]v, %[3]v %[4]v, %[1]v %[4]v, %[1]v %[2]v))"`, west, south, east, north)
}

// wardWorld has a refuge at the west end, and a parent in the middle whose child is at the east end.
var wardWorld = `{"scene": {"file": "plan.wkt"},
	"places": {"haven": {"kind": "refuge", "area": ` + rectangle(0, 0, 8, 10) + `},
		"middle": {"area": ` + rectangle(28, 2, 32, 8) + `}, "east": {"area": ` + rectangle(50, 2, 54, 8) + `}},
	"populations": {"p": {"kind": "placed", "npc": "adult", "count": 1, "in": "middle", "behavior": "evacuate",
		"group": {"relation": "family", "start": "apart", "with": [{"npc": "child", "in": "east"}]}}}}`

// alarmRun is a headless run that remembers what was noted.
type alarmRun struct {
	*Sim
	*Frame
	each  func()
	noted map[string]map[uint32]float64 // by kind and body, the second at which it first was
}

func writeWorld(t *testing.T, plan, text string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range map[string]string{"plan.wkt": plan, "world.json": text} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func tryRun(t *testing.T, name string, options world.Options, workers int) (*alarmRun, error) {
	w, err := world.Load(name, options)
	if err != nil {
		return nil, err
	}
	level, err := bake.Open(t.Context(), w, bake.Options{Until: bake.Navmesh, NoCache: true, Workers: 1})
	if err != nil {
		return nil, err
	}
	return startRun(t, w, level, workers)
}

func startRun(t *testing.T, w *world.World, level *bake.Level, workers int) (*alarmRun, error) {
	s, err := New(w, level, Options{Workers: workers, Headless: true})
	if err != nil {
		return nil, err
	}
	t.Cleanup(s.Close)
	d := &alarmRun{Sim: s, noted: map[string]map[uint32]float64{}}
	d.run(TickSeconds)
	return d, nil
}

func newRun(t *testing.T, name string, options world.Options) *alarmRun {
	t.Helper()
	d, err := tryRun(t, name, options, 1)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func inWard(t *testing.T, patch string) *alarmRun {
	t.Helper()
	return newRun(t, writeWorld(t, ward, wardWorld), world.Options{Patch: []byte(patch)})
}

// run steps for so many seconds, or until everybody is in a refuge.
func (d *alarmRun) run(seconds float64) *alarmRun {
	for n := int(seconds/TickSeconds + 0.5); n > 0 && (d.Frame == nil || len(d.noted[note.Sheltered]) < len(d.People)); n-- {
		d.Frame = d.Step(Inputs{})
		for _, n := range d.Notes {
			if d.noted[n.Kind] == nil {
				d.noted[n.Kind] = map[uint32]float64{}
			}
			if _, known := d.noted[n.Kind][n.ID]; !known {
				d.noted[n.Kind][n.ID] = float64(d.Tick) * TickSeconds
			}
		}
		if d.each != nil {
			d.each()
		}
	}
	return d
}

// body and the like are for worlds that nobody leaves.
func (d *alarmRun) body(id uint32) *Person { return &d.People[id-1] }

func (d *alarmRun) mood(id uint32) string { return d.Frame.Names.Moods[d.body(id).State] }

func (d *alarmRun) east(id uint32) float64 { return d.body(id).Pos.World(d.level.Origin).X }

func (d *alarmRun) expectNoted(t *testing.T, kind string, want int) {
	t.Helper()
	if got := len(d.noted[kind]); got != want {
		t.Errorf("after %.0f s, %q is noted of %d, want %d", float64(d.Tick)*TickSeconds, kind, got, want)
	}
}
