package study

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

// hall is 20 by 10 m, with a passage 1.2 m wide and 3 m long at either end.
const hall = `POLYGON((0 0, 20 0, 20 4.4, 23 4.4, 23 5.6, 20 5.6, 20 10, 0 10, 0 5.6, -3 5.6, -3 4.4, 0 4.4, 0 0))`

var hallPlaces = `"places": {
	"west": {"kind": "exit", "area": ` + box(-3, 4, -2, 6) + `}, "east": {"kind": "exit", "area": ` + box(22, 4, 23, 6) + `},
	"east door": {"kind": "door", "area": ` + box(20, 4, 20.5, 6) + `},
	"hall": {"area": ` + box(0, 0, 20, 10) + `}, "right": {"area": ` + box(12, 0, 20, 10) + `}}`

func box(west, south, east, north float64) string {
	return fmt.Sprintf(`"POLYGON((%[1]v %[2]v, %[3]v %[2]v, %[3]v %[4]v, %[1]v %[4]v, %[1]v %[2]v))"`, west, south, east, north)
}

// guests returns the hall's places, and a placed population with the given keys, who leave.
func guests(keys string) string {
	return hallPlaces + `, "populations": {"guests": {"kind": "placed", "npc": "adult", "behavior": "leave", ` + keys + `}}`
}

func tryCase(t *testing.T, plan, keys string) (Case, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "hall")
	err := os.Mkdir(dir, 0o755)
	for name, text := range map[string]string{"plan.wkt": plan, "world.json": `{"scene": {"file": "plan.wkt"}, ` + keys + `}`} {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.Load(dir, world.Options{})
	if err != nil {
		return Case{}, err
	}
	level, err := bake.Open(t.Context(), w, bake.Options{Until: Needs(w), NoCache: true, Workers: 1})
	return Case{w, level}, err
}

func newCase(t *testing.T, plan, keys string) Case {
	t.Helper()
	c, err := tryCase(t, plan, keys)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// collect runs a world, and holds the result to the sums that are always true.
func collect(t *testing.T, plan, keys string, options Options) Result {
	t.Helper()
	c := newCase(t, plan, keys)
	if options.Workers = 1; options.For == 0 {
		options.For = 300
	}
	r, err := Collect(t.Context(), c.World, c.Level, options)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, ids := map[string]int{}, map[uint32]bool{}
	for _, p := range r.Persons {
		outcomes[p.Outcome]++
		ids[p.ID] = true
	}
	if len(ids) != r.People || len(r.Persons) != r.People || r.Left+r.Remaining != r.People || outcomes[record.Left]+outcomes[record.Sheltered] != r.Left || outcomes[record.Stuck] != r.Stuck {
		t.Fatalf("%+v has %d rows: %v", r.Summary, len(r.Persons), outcomes)
	}
	if last := r.Timeline[len(r.Timeline)-1]; last != (record.Moment{Seconds: r.Seconds, Present: r.Remaining, Left: r.Left}) {
		t.Fatalf("the timeline of %+v ends with %+v", r.Summary, last)
	}
	return r
}
