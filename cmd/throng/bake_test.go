package main

import (
	"bufio"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

var bakeFiles = []string{"world.bake", "spawn-points.json", "probes.json", "bake.png"}

func TestBakeWritesItsFourFilesAndThenBuildsNothing(t *testing.T) {
	inYard(t)
	out, log := throng(t, cli.Done, "bake", ".")
	holds(t, out, "navmesh", "built", " s ", "probes", "other floors", ", 4.00, ", "wrote "+filepath.Join("baked", "bake.png"))
	holds(t, log, "baking navmesh", "baking spawn points", "baking light")

	var points struct {
		Version  int
		Points   [][3]float64
		Rejected []struct{ Why string }
	}
	var probes struct{ Probes []struct{ SH []float64 } }
	json.Unmarshal([]byte(read(t, "baked/spawn-points.json")), &points)
	json.Unmarshal([]byte(read(t, "baked/probes.json")), &probes)
	if points.Version != 1 || len(points.Points) < 100 || len(points.Rejected) == 0 || len(probes.Probes) == 0 || len(probes.Probes[0].SH) != 27 {
		t.Errorf("%d points, %d rejected, %d probes", len(points.Points), len(points.Rejected), len(probes.Probes))
	}
	if _, err := png.Decode(strings.NewReader(read(t, "baked/bake.png"))); err != nil {
		t.Error(err)
	}

	again := result[bakeResult](t, cli.Done, "bake", ".")
	if len(again.Built()) > 0 || len(again.Files) != len(bakeFiles) {
		t.Errorf("got %+v", again)
	}
	throng(t, cli.Done, "bake", ".", "--out", "one", "--threads", "1")
	for _, name := range bakeFiles {
		if read(t, "one/"+name) != read(t, "baked/"+name) {
			t.Errorf("%s differs on one thread", name)
		}
	}
	if forced := result[bakeResult](t, cli.Done, "bake", ".", "--force"); len(forced.Built()) != 3 {
		t.Errorf("forced, it built %v", forced.Built())
	}
}

func TestABakeThatIsKilledLeavesThePreviousOneWhole(t *testing.T) {
	inYard(t)
	throng(t, cli.Done, "bake", ".")
	before, settings := map[string]string{}, read(t, "world.json")
	for _, name := range bakeFiles {
		before[name] = read(t, "baked/"+name)
	}

	put(t, "world.json", `{"scene": {"file": "yard.obj"}, "navmesh": {"radius": 0.5}, "light": {"quality": "high", "texel": 0.05}}`)
	cmd := process(t, "bake", ".", "--threads", "1")
	log, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(log); lines.Scan() && lines.Text() != "baking light"; {
	}
	cmd.Process.Kill()
	if cmd.Wait(); cmd.ProcessState.Exited() && runtime.GOOS != "windows" {
		t.Fatalf("it ended by itself: %v", cmd.ProcessState)
	}

	left, _ := os.ReadDir("baked")
	for _, entry := range left {
		if read(t, "baked/"+entry.Name()) != before[entry.Name()] {
			t.Errorf("%s changed", entry.Name())
		}
	}
	put(t, "world.json", settings)
	if again := result[bakeResult](t, cli.Done, "bake", "."); len(again.Built()) > 0 || len(left) != len(bakeFiles) {
		t.Errorf("built %v, from %v", again.Built(), left)
	}
}

func moved(meshes []scene.Mesh, move func(geom.Vec3) geom.Vec3) string {
	for _, m := range meshes {
		for i, p := range m.Positions {
			m.Positions[i] = move(p)
		}
	}
	return obj(meshes...)
}

func TestAFaultyLevelGetsItsCauseAndACureThatWorks(t *testing.T) {
	inYard(t)
	flipped := yard()
	for i := range flipped {
		flipped[i].Flip()
	}
	put(t, "pairs.csv", yardPairs)
	want, _ := throng(t, cli.Done, "route", ".", "--pairs", "pairs.csv")
	for _, c := range []struct{ file, text, cause, cure string }{
		{"empty.glb", "", "empty", ""},
		{"empty.obj", "", "empty", ""},
		{"cut.glb", "glTF\x02\x00\x00\x00\xff\xff\xff\x7f\xf0\xff\xff\x7fJSON{", "cut short", ""},
		{"level.fbx", "Kaydara FBX Binary  \x00", ".glb", ""},
		{"flipped.obj", obj(flipped...), "face", `"flip": true`},
		{"side.obj", moved(yard(), func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: -p.Z, Z: p.Y} }), "side", `"up": "z"`},
		{"large.obj", moved(yard(), func(p geom.Vec3) geom.Vec3 { return p.Scale(100) }), "centimetres", `"scale": 0.01`},
	} {
		put(t, c.file, c.text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for _, args := range [][]string{{"bake"}, {"check"}, {"route", "--pairs", "pairs.csv"}, {"serve", "--listen", "127.0.0.1:0"}} {
			out, log := throng(t, cli.Failed, slices.Insert(args, 1, c.file)...)
			_, message, _ := strings.Cut(out+log, c.file+":")
			holds(t, message, c.cause, c.cure)
		}
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 64<<20 {
			t.Errorf("%s: allocated %d MB", c.file, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
		if c.cure != "" {
			_, log := throng(t, cli.Failed, "bake", c.file)
			holds(t, log, "throng init "+c.file)
			put(t, "cured.json", `{"scene": {"file": "`+c.file+`", `+c.cure+`}}`)
			if got, _ := throng(t, cli.Done, "route", "cured.json", "--pairs", "pairs.csv"); got != want {
				t.Errorf("%s, cured:\n%s\nwant\n%s", c.file, got, want)
			}
		}
	}
}
