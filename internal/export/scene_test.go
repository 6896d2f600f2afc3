package export

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/world"
)

func TestAMapIsExportedAsALevelWithItsCredit(t *testing.T) {
	w, err := world.Parse(files.Disk(filepath.Join("..", "..", "assets", "campus", "a.json")),
		[]byte(`{"scene": {"file": "campus.osm", "map": {"credit": "© Somebody"}}, "light": {"quality": "off"}, "spawn_points": {"spacing": 40}}`), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.Open(t.Context(), w, bake.Options{NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	var list strings.Builder
	if err := (source{Baked: &level.Baked, scene: level.Scene}).placesCSV(&list); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"kind,name,lon,lat,tags\ncrossing,", "\nstop,West Lane stop 1,-30.002841,45.000000,node/22; West Lane\n", "; Middle Crossing"} {
		if !strings.Contains(list.String(), want) {
			t.Errorf("%q is not among the places:\n%s", want, list.String())
		}
	}
	tally := func(s *scene.Scene) (counts [4]int) {
		for _, m := range s.Meshes {
			counts[0] += m.Triangles()
			if m.Unwalkable {
				counts[1] += m.Triangles()
			}
			if s.Materials[m.Material].Texture != nil {
				counts[2] += m.Triangles()
			}
		}
		for _, m := range s.Markers {
			if m.Extras["kind"] == "door" {
				counts[3]++
			}
		}
		return counts
	}
	for target, ending := range map[string]string{"obj": ".obj", "gltf": ".glb"} {
		dir := t.TempDir()
		if _, err := Write(level, dir, Options{Target: target}); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"scene" + ending, "throng" + ending, "CREDIT.txt"} {
			if data, err := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(data), "© Somebody") {
				t.Errorf("%s has no credit: %v", name, err)
			}
		}
		again, err := scenefile.Load(files.Disk(filepath.Join(dir, "scene"+ending)), scene.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		if tally(again) != tally(level.Scene) || again.Warnings != nil || math.Abs(float64(again.Bounds().Size().Dist(level.Scene.Bounds().Size()))) > 0.01 {
			t.Errorf("%s: got %v, want %v; %v", target, tally(again), tally(level.Scene), again.Warnings)
		}
	}
}
