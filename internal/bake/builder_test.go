package bake_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/world"
)

func TestAStarterWorldLeavesAPlanItsRadius(t *testing.T) {
	dir := t.TempDir()
	level := filepath.Join(dir, "millimetres.wkt")
	if err := os.WriteFile(level, []byte("POLYGON((0 0, 30000 0, 30000 20000, 0 20000, 0 0))"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, warnings, err := world.Init(level, dir); err != nil || !strings.Contains(warnings.Error(), "millimetres;") {
		t.Fatalf("got %v, %v", warnings, err)
	}
	w, err := world.Load(dir, world.Options{Patch: []byte(`{"scene": {"scale": 0.001}}`)})
	if err != nil {
		t.Fatal(err)
	}
	if baked, err := bake.Open(t.Context(), w, bake.Options{Until: bake.Navmesh, NoCache: true}); err != nil || baked.Mesh.Inset() != 0.15 {
		t.Errorf("got %v, %v", baked, err)
	}
}

func TestAPlanHasItsOwnDefaultRadius(t *testing.T) {
	dir := t.TempDir()
	open := func(navmesh string) (*bake.Level, error) {
		for name, text := range map[string]string{
			"gate.wkt":   "MULTIPOLYGON(((0 0, 6 0, 6 6, 0 6, 0 0)), ((6 3, 7 3, 7 3.5, 6 3.5, 6 3)), ((7 0, 13 0, 13 6, 7 6, 7 0)))",
			"world.json": `{"scene": {"file": "gate.wkt"}, "navmesh": {` + navmesh + `}}`,
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		w, err := world.Load(dir, world.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return bake.Open(t.Context(), w, bake.Options{Until: bake.SpawnPoints, Dir: dir})
	}
	for navmesh, floors := range map[string]int{``: 1, `"slope": 30`: 1, `"radius": 0.3`: 2} {
		level, err := open(navmesh)
		if err != nil {
			t.Fatal(err)
		}
		if len(level.Report.Floors) != floors || len(level.Points.Points) == 0 {
			t.Errorf("{%s}: floors %v, %d spawn points", navmesh, level.Report.Floors, len(level.Points.Points))
		}
	}
	if _, err := open(`"radius": 4`); err == nil || !strings.Contains(err.Error(), "gate.wkt: the plan has no floor") {
		t.Errorf("got %v", err)
	}
}
