package compat

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/study"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

const samples = root + "testdata/v1/"

// hallStart is where the sample hall has players start.
var hallStart = r3.Vec{X: 101, Z: -51}

// copyOf returns a copy of a folder of samples, which a test may write in.
func copyOf(t *testing.T, folder string) string {
	to := filepath.Join(t.TempDir(), filepath.Base(folder))
	if err := os.CopyFS(to, os.DirFS(samples+folder)); err != nil {
		t.Fatal(err)
	}
	return to
}

func simulate(t *testing.T, name, variant string, o study.Options) (*world.World, *record.Summary) {
	w := must(world.Load(samples+name, world.Options{Variant: variant}))
	level := must(bake.Open(t.Context(), w, bake.Options{Until: study.Needs(w), NoCache: true}))
	o.For, o.Workers = 3*3600, 1
	return w, must(study.Run(t.Context(), w, level, o))
}

// What is asked of these runs follows from the files, however people come to move.
func TestAWorldWithIncludedFilesMeansWhatItDid(t *testing.T) {
	w, s := simulate(t, "hall", "", study.Options{})
	if w.Player.Walk != 1.5 || s.Seed != 7 || !strings.HasPrefix(s.Clock, "10:30") {
		t.Errorf("got %+v and %+v", w.Player, s)
	}
	if s.People != 6 || s.Exits["east"] != 6 || s.Lines["way out"].Crossings != 6 || s.Areas["middle"].Size != 12 {
		t.Errorf("the guests did not all leave by the east: %+v", s)
	}
	_, s = simulate(t, "hall", "fire", study.Options{})
	if s.Evacuation == nil || s.Evacuation.Refuges["porch"] != 6 || !slices.Equal(s.Hazards, []string{"stove"}) || !slices.Contains(s.Events, record.Event{Name: "bell", Seconds: 2}) {
		t.Errorf("the guests did not all shelter from the fire: %+v, %+v", s, s.Evacuation)
	}
}

func TestAWorldWithAMapAndTablesMeansWhatItDid(t *testing.T) {
	goals := map[string]int{}
	_, s := simulate(t, "campus", "", study.Options{Trips: func(trip record.Trip) { goals[trip.Purpose+" at "+trip.To]++ }})
	if s.People != 4 || s.Left != 4 || goals["lecture at B front"] != 4 || goals["home at Gate stop 1"] != 4 {
		t.Errorf("got %v in %+v", goals, s)
	}
}

func TestAnOldOrForeignBakeIsMadeAgain(t *testing.T) {
	old := must(os.ReadFile(samples + "cache/world.bake"))
	newer := slices.Concat(old[:8], []byte{2}, old[9:])
	for name, c := range map[string]struct {
		cache []byte
		world string
	}{"old": {old, "hall"}, "newer": {newer, "hall"}, "another level's": {old, "campus"}} {
		folder := copyOf(t, c.world)
		os.Mkdir(filepath.Join(folder, "baked"), 0o755)
		os.WriteFile(filepath.Join(folder, "baked", "world.bake"), c.cache, 0o644)
		w := must(world.Load(folder, world.Options{Light: "off"}))
		got := must(bake.Open(t.Context(), w, bake.Options{}))
		if want := must(bake.Open(t.Context(), w, bake.Options{NoCache: true})); !slices.Equal(got.Encode(), want.Encode()) {
			t.Errorf("with a cache that is %s, the bake is not this build's", name)
		}
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	for _, c := range []struct {
		folder, file string
		open         func(folder string) error
	}{
		{"hall", "world.json", func(folder string) error { _, err := world.Load(folder, world.Options{}); return err }},
		{"runs/hall/base/1", "summary.json", func(folder string) error { _, err := record.ReadSummary(folder); return err }},
		{"runs/hall/base/1", "plan.json", func(folder string) error { _, err := record.ReadPlan(folder); return err }},
	} {
		folder := copyOf(t, c.folder)
		name := filepath.Join(folder, c.file)
		// A later version may have keys, and shapes of values, that this one cannot read.
		newer := strings.NewReplacer(`"version": 1`, `"version": 2, "weather": {}`, `"version":1`, `"version":2`, `"seed": `, `"seed": [], "old": `)
		os.WriteFile(name, []byte(newer.Replace(string(must(os.ReadFile(name))))), 0o644)
		if err := c.open(folder); err == nil || !strings.Contains(err.Error(), c.file) || !strings.Contains(err.Error(), "of version 2") || !strings.Contains(err.Error(), "update Throng") {
			t.Errorf("%s gives %v", c.file, err)
		}
	}
}
