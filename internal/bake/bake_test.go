package bake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

var all = []Stage{Navmesh, SpawnPoints, Light}

// obj returns meshes as the text of an OBJ file.
func obj(meshes ...scene.Mesh) string {
	var text strings.Builder
	for _, m := range meshes {
		for i := range m.Triangles() {
			a, b, c := m.Triangle(i)
			fmt.Fprintf(&text, "v %g %g %g\nv %g %g %g\nv %g %g %g\nf -3 -2 -1\n", a.X, a.Y, a.Z, b.X, b.Y, b.Z, c.X, c.Y, c.Z)
		}
	}
	return text.String()
}

var yard = obj(shape.Floor(0, 0, 12, 12, 0), shape.Box(7, 7, 10, 10, 0, 3))

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// inYard moves to a new folder with a small world in it, and a user's cache of its own.
func inYard(t *testing.T) (usersCache string) {
	usersCache = t.TempDir()
	t.Setenv(cacheVariable, usersCache)
	t.Chdir(t.TempDir())
	put(t, "level.obj", yard)
	put(t, "world.json", `{"scene": {"file": "level.obj"}, "light": {"quality": "draft", "texel": 2},
		"variants": {"busy": {"npcs": {"adult": {"max": 9}}}, "slim/2": {"navmesh": {"radius": 0.15}}}}`)
	return usersCache
}

func load(t *testing.T, name string, options world.Options) *world.World {
	t.Helper()
	w, err := world.Load(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func patched(t *testing.T, patch string) *world.World {
	t.Helper()
	return load(t, ".", world.Options{Patch: []byte(patch)})
}

// open bakes, and holds that just these stages were built.
func open(t *testing.T, w *world.World, options Options, built ...Stage) *Level {
	t.Helper()
	level, err := Open(t.Context(), w, options)
	if err != nil {
		t.Fatal(err)
	}
	if got := level.Report.Built(); !slices.Equal(got, built) {
		t.Errorf("built %v, want %v", got, built)
	}
	return level
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// bare returns a world for a level that is made by hand.
func bare(t *testing.T, keys string) *world.World {
	t.Helper()
	w, err := world.Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "level.obj"}, "light": {"quality": "off"},`+"\n"+keys+"}"), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAChangeRebuildsOnlyTheStagesThatItReaches(t *testing.T) {
	inYard(t)
	first := open(t, patched(t, ""), Options{}, all...)
	for patch, built := range map[string][]Stage{
		`{}`: nil,
		`{"npcs": {"clerk": {"max": 3}}, "seed": 4, "places": {"p": {"at": [1, 0, 1]}}, "player": {"run": 9}}`: nil,
		`{"navmesh": {"radius": 3e-1}, "scene": {"scale": 1}}`:                                                 nil,
		`{"light": {"lamps": {"l": {"at": [2, 3, 2]}}}}`:                                                       {Light},
		`{"spawn_points": {"exclude": {"e": "POLYGON((0 0, 5 0, 5 -5, 0 -5, 0 0))"}}}`:                         {SpawnPoints, Light},
		`{"start": [8, 3, 8]}`:          {SpawnPoints, Light},
		`{"start": [1, 0, 1]}`:          {SpawnPoints},
		`{"navmesh": {"radius": 1.25}}`: all,
		`{"scene": {"scale": 1.5}}`:     all,
	} {
		t.Log(patch)
		level := open(t, patched(t, patch), Options{ReadOnly: true}, built...)
		if fresh := open(t, patched(t, patch), Options{NoCache: true}, all...); !bytes.Equal(level.Encode(), fresh.Encode()) {
			t.Error("the bake differs from a fresh one")
		}
		again, err := Open(t.Context(), patched(t, patch), Options{NoCache: true, Previous: first})
		if err != nil || (again == first) != (built == nil) || (again.Mesh == first.Mesh) == slices.Contains(built, Navmesh) {
			t.Errorf("shares the wrong parts with the previous level: %v", err)
		}
	}
}

func TestTheLevelsContentsCountAndNotItsDate(t *testing.T) {
	inYard(t)
	w := patched(t, "")
	open(t, w, Options{}, all...)
	put(t, "level.obj", "# exported again\n"+yard)
	open(t, w, Options{})

	put(t, "level.mtl", "newmtl red\nKd 1 0 0\n")
	put(t, "level.obj", "mtllib level.mtl\nusemtl red\n"+yard)
	open(t, w, Options{}, Light)

	before, _ := os.Stat("level.obj")
	put(t, "level.obj", "mtllib level.mtl\nusemtl red\n"+strings.ReplaceAll(yard, "7", "5"))
	os.Chtimes("level.obj", before.ModTime(), before.ModTime())
	if level := open(t, w, Options{}, all...); level.Report.Stages[1].Source != Stale {
		t.Errorf("got %+v", level.Report.Stages)
	}
}

func TestABakeIsTheSameBytesOnAnyNumberOfThreads(t *testing.T) {
	inYard(t)
	put(t, "level.obj", obj(append(shape.Stairs(5, 5, 10, 8, 0, 3, 12), shape.Floor(0, 0, 45, 30, 0), shape.Box(10, 5, 25, 8, 2.8, 3))...))
	one := open(t, patched(t, ""), Options{Workers: 1, Dir: "one"}, all...)
	for _, workers := range []int{2, 5} {
		many := open(t, patched(t, ""), Options{Workers: workers, Dir: "many", Force: true}, all...)
		if !bytes.Equal(read(t, one.Report.File), read(t, many.Report.File)) {
			t.Errorf("%d threads gave other bytes than one", workers)
		}
	}
}

func TestProgressComesByStageAndStoppingLeavesThePreviousBake(t *testing.T) {
	inYard(t)
	var seen []Stage
	file := open(t, patched(t, ""), Options{Progress: func(stage Stage, done, total int) {
		if seen = append(seen, stage); done < 0 || done > total {
			t.Errorf("%s: %d of %d", stage, done, total)
		}
	}}, all...).Report.File
	if seen = slices.Compact(seen); !slices.Equal(seen, all) {
		t.Errorf("progress came for %v", seen)
	}
	whole := read(t, file)
	for _, stopAt := range all {
		ctx, stop := context.WithCancel(t.Context())
		_, err := Open(ctx, patched(t, `{"navmesh": {"radius": 1.25}}`), Options{Progress: func(stage Stage, _, _ int) {
			if stage == stopAt {
				stop()
			}
		}})
		stop()
		if !errors.Is(err, context.Canceled) || !bytes.Equal(read(t, file), whole) {
			t.Errorf("stopped in %s: %v", stopAt, err)
		}
	}
}

func TestAMissingLevelIsReportedWhereItIsNamed(t *testing.T) {
	inYard(t)
	os.Remove("level.obj")
	if _, err := Open(t.Context(), patched(t, ""), Options{}); err == nil || !strings.HasPrefix(err.Error(), "world.json:1:20: level.obj: no such file") {
		t.Errorf("got %v", err)
	}
}

func TestALevelWithNoFloorNamesTheSettingsToCheck(t *testing.T) {
	_, err := FromScene(t.Context(), bare(t, ""), shape.Scene(shape.Ramp(0, 0, 5, 5, 0, 20)), Options{})
	if err == nil || !strings.HasPrefix(err.Error(), "level.obj: the level has no floor") || !strings.Contains(err.Error(), `"up"`) {
		t.Errorf("got %v", err)
	}
}
