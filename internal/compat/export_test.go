package compat

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/export"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/lightprobe"
)

// has lists what each folder of exports holds, besides spawn points and probes.
var has = map[string]string{
	"bake": "version rejected glow", "layers": "version rejected glow navmesh walls", "csv": "rejected glow",
	"three": "version rejected glow navmesh start", "unity": "version glow start", "gltf": "version glow navmesh start",
	"godot": "version navmesh start", "obj": "version navmesh start",
}

func TestTheExportsOfVersion1HoldTheHall(t *testing.T) { checkExports(t, samples+"export") }

func TestAReaderOfVersion1ReadsWhatIsExportedNow(t *testing.T) {
	out := t.TempDir()
	folder := copyOf(t, "hall")
	level := must(bake.Open(t.Context(), must(world.Load(folder, world.Options{})), bake.Options{}))
	must(export.Reports(level, filepath.Join(out, "bake")))
	for _, target := range export.Targets() {
		if has[target] == "" {
			t.Errorf("the target %s has no sample", target)
		}
		must(export.Write(level, filepath.Join(out, target), export.Options{Target: target}))
	}
	campus := must(bake.Open(t.Context(), must(world.Load(samples+"campus", world.Options{})), bake.Options{NoCache: true}))
	must(export.Reports(campus, filepath.Join(out, "map")))
	handler, served := serve(t, folder, "")
	os.Mkdir(filepath.Join(out, "layers"), 0o755)
	for _, name := range []string{"navmesh.json", "spawn-points.json", "probes.json"} {
		os.WriteFile(filepath.Join(out, "layers", name), get(handler, "/layers/"+served.Bake.Hash+"/"+name).Body.Bytes(), 0o644)
	}
	checkExports(t, out)
	checkHasFilesOf(t, out, samples+"export")
}

func checkHasFilesOf(t *testing.T, now, old string) {
	fs.WalkDir(os.DirFS(old), ".", func(name string, _ fs.DirEntry, _ error) error {
		if _, err := os.Stat(filepath.Join(now, name)); err != nil {
			t.Errorf("%s is no longer written", name)
		}
		return nil
	})
}

// checkExports holds every format to the hall's own measures, and to the others.
func checkExports(t *testing.T, folder string) {
	var want exported
	readBake(folder+"/bake", &want)
	inHall := func(p r3.Vec) bool { return p.X > 100 && p.X < 112 && p.Z < -50 && p.Z > -58 && p.Y >= 0 && p.Y < 3 }
	if all := slices.Concat(want.points, want.probes); len(want.points) < 4 || len(want.probes) < 4 || slices.ContainsFunc(all, func(p r3.Vec) bool { return !inHall(p) }) {
		t.Errorf("the points are %v, and the probes %v", want.points, want.probes)
	}
	if !slices.Contains(want.rejected, "unreachable") || slices.Min(want.glow) <= 0 {
		t.Errorf("the rejections are %v, and the light %v", want.rejected, want.glow)
	}
	checkScenes(t, folder)
	near := func(a, b r3.Vec) bool { return r3.Norm(r3.Sub(a, b)) < 0.002 }
	for name, parts := range has {
		var got exported
		readers[name](folder+"/"+name, &got)
		area := 0.0 // counts faces that look down against those that look up
		for _, face := range got.navmesh {
			area += r3.Cross(r3.Sub(face[1], face[0]), r3.Sub(face[2], face[0])).Y / 2
		}
		for part, right := range map[string]bool{
			"points":   slices.EqualFunc(got.points, want.points, near),
			"probes":   slices.EqualFunc(got.probes, want.probes, near),
			"version":  slices.Equal(slices.Compact(got.versions), []int{1}),
			"rejected": slices.Equal(got.rejected, want.rejected),
			"glow":     slices.EqualFunc(got.glow, want.glow, func(a, b float64) bool { return math.Abs(a/b-1) < 1e-4 }),
			"start":    slices.EqualFunc(got.start, []r3.Vec{hallStart}, near),
			"walls":    math.Abs(got.walls-46) < 2, // metres round the hall and its pillar
			"navmesh":  area > 80 && area < 94,     // m² of floor, less the inset from the walls
		} {
			if !right && strings.Contains("points probes "+parts, part) {
				t.Errorf("%s has the wrong %s: %.1f m² in %+v", name, part, area, got)
			}
		}
	}
}

// checkScenes looks at what is written of a level that was made from a plan or a map.
func checkScenes(t *testing.T, folder string) {
	for _, name := range []string{"gltf/scene.glb", "obj/scene.obj"} {
		w := must(world.Load(filepath.Join(folder, name), world.Options{}))
		if centre := must(bake.Open(t.Context(), w, bake.Options{Until: bake.Scene, NoCache: true})).Scene.Origin; math.Hypot(centre.X-109, centre.Z+54) > 1 {
			t.Errorf("%s has its centre at %v", name, centre)
		}
	}
	isDoor := func(row map[string]string) bool {
		at := numbers([]string{row["lon"], row["lat"]})
		return row["name"] == "B front" && row["kind"] == "door" && math.Hypot(at[0]-10.0005, at[1]-50.0002) < 2e-5
	}
	if places := readTable(folder + "/map/places.csv"); !slices.ContainsFunc(places, isDoor) {
		t.Errorf("the places are %v", places)
	}
}

func TestASetOfProbesOfVersion1LightsAsItDid(t *testing.T) {
	data := must(os.ReadFile(samples + "probes.bin"))
	var set lightprobe.Set
	if err := set.UnmarshalBinary(data); err != nil || set.Len() != 2 || set.Probe(1).At != (r3.Vec{X: 1, Y: 1}) {
		t.Fatalf("got %d probes, %v", set.Len(), err)
	}
	// A wall at x = 0 stands between a red lamp and a blue one, and the set remembers it.
	west, east := set.Sample(r3.Vec{X: -0.3, Y: 1}), set.Sample(r3.Vec{X: 0.3, Y: 1})
	if red, blue := west.Irradiance(r3.Vec{Y: 1}), east.Irradiance(r3.Vec{Y: 1}); red.R < 0.9 || red.R > 1.2 || red.B > 0.02 || blue.B < 0.9 || blue.R > 0.02 {
		t.Errorf("the light is %v on one side, and %v on the other", red, blue)
	}
	data[len("LPRB")]++
	if err := set.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), "of version 2") {
		t.Errorf("a newer version gives %v", err)
	}
}
