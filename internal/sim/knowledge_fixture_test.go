package sim

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/world"
)

// ring is a floor of 60 by 30 m round a block, with a short way by the south, 4 m wide, and a long one by the north.
const ring = "POLYGON((0 0, 60 0, 60 30, 0 30, 0 0), (10 4, 50 4, 50 26, 10 26, 10 4))"

// rect is a place's area.
func rect(west, south, east, north float64) string {
	return fmt.Sprintf(`"area": "POLYGON((%[1]v %[2]v, %[3]v %[2]v, %[3]v %[4]v, %[1]v %[4]v, %[1]v %[2]v))"`, west, south, east, north)
}

// standing is a population of adults, at pairs of east and north.
func standing(behavior string, at ...float64) string {
	var points []string
	for pair := range slices.Chunk(at, 2) {
		points = append(points, fmt.Sprintf("[%v, 0, %v]", pair[0], -pair[1]))
	}
	return fmt.Sprintf(`{"kind": "placed", "npc": "adult", "behavior": %q, "at": [%s]}`, behavior, strings.Join(points, ", "))
}

// drill is a run on a floor plan, and all that it has noted.
type drill struct {
	*Sim
	*Frame
	t     testing.TB
	dir   string
	notes []note.Note
}

func planWorld(t testing.TB, dir, plan, keys string) (*world.World, error) {
	t.Helper()
	for name, text := range map[string]string{"plan.wkt": plan, "world.json": `{"scene": {"file": "plan.wkt"}, "light": {"quality": "off"}, ` + keys + "}"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return world.Load(dir, world.Options{})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func bakePlan(w *world.World, previous *bake.Level) *bake.Level {
	return must(bake.Open(context.Background(), w, bake.Options{Until: bake.SpawnPoints, Workers: 1, NoCache: true, Previous: previous}))
}

func startDrill(t testing.TB, plan, keys string) *drill {
	t.Helper()
	d := &drill{t: t, dir: t.TempDir()}
	w := must(planWorld(t, d.dir, plan, keys))
	d.Sim = must(New(w, bakePlan(w, nil), Options{Workers: 1, Headless: true}))
	t.Cleanup(d.Close)
	return d
}

func (d *drill) step(in Inputs) {
	d.Frame = d.Step(in)
	d.notes = append(d.notes, d.Notes...)
}

// run calls watch, if there is one, after every tick.
func (d *drill) run(seconds float64, watch ...func()) {
	for range int(seconds / TickSeconds) {
		d.step(Inputs{})
		for _, w := range watch {
			w()
		}
	}
}

func (d *drill) reloadTo(w *world.World) {
	d.step(Inputs{Reload: must(Prepare(w, bakePlan(w, d.level)))})
}

// where returns east and north of the i-th body.
func (d *drill) where(i int) (east, north float64) {
	p := d.People[i].Pos.World(d.level.Origin)
	return p.X, -p.Z
}

func (d *drill) noted(kind string) []note.Note {
	return slices.DeleteFunc(slices.Clone(d.notes), func(n note.Note) bool { return n.Kind != kind })
}

func (d *drill) state(i int) string {
	_, state, _ := strings.Cut(d.Frame.Names.States[d.People[i].State], "/")
	return state
}

// extent follows how far east the first body gets in the ring's south way, and how far north at all.
func (d *drill) extent(seconds float64) (east, north float64) {
	d.run(seconds, func() {
		if len(d.People) == 0 {
			return
		}
		x, y := d.where(0)
		if north = max(north, y); north < 4 {
			east = max(east, x)
		}
	})
	return east, north
}
