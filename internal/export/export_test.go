package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

func baked(level *scene.Scene, settings string) (*bake.Level, error) {
	w, err := world.Parse(files.Disk("w.json"), []byte(`{"scene": {"file": "x.glb"}, `+settings+`}`), world.Options{})
	if err != nil {
		return nil, err
	}
	return bake.FromScene(context.Background(), w, level, bake.Options{})
}

// The test level is an L that no mirror or turn maps onto itself. From its corner at (100, 7, −50) a long
// arm runs east and a short one north, and a lamp hangs over the long arm. A platform cannot be reached.
var (
	corner = r3.Vec{X: 100, Y: 7, Z: -50}
	lamp   = r3.Vec{X: 112, Y: 11, Z: -55}
	start  = r3.Vec{X: 102, Y: 7, Z: -58}

	bakeL = sync.OnceValues(func() (*bake.Level, error) {
		level := shape.Scene(shape.Floor(0, -4, 16, 0, 0), shape.Floor(0, -10, 4, -4, 0), shape.Floor(10, -12, 14, -8, 1))
		level.Origin = corner
		return baked(level, `"start": [102, 7, -58], "light": {"quality": "draft", "bounces": 0, "sun": {"intensity": 0}, "sky": {"intensity": 0},
			"lamps": {"a": {"at": [112, 11, -55], "color": [1, 0.5, 0.25], "intensity": 100}}}`)
	})
)

func onL(p r3.Vec) bool {
	x, north := p.X-corner.X, corner.Z-p.Z
	return x > 0 && north > 0 && (x < 16 && north < 4 || x < 4 && north < 10)
}

// exported writes the L for some targets into one folder.
func exported(t *testing.T, all ...Options) (level *bake.Level, dir string) {
	t.Helper()
	level, err := bakeL()
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	for _, o := range all {
		if _, err := Write(level, dir, o); err != nil {
			t.Fatal(err)
		}
	}
	return level, dir
}

type xyz [3]float64

func (p xyz) vec() r3.Vec { return r3.Vec{X: p[0], Y: p[1], Z: p[2]} }

// layout is what a reader found in an export. A format leaves out what it does not hold.
type layout struct {
	Start          *xyz
	Points, Probes []xyz
	Faces          [][3]xyz // counter-clockwise from above
}

func (l layout) check(t *testing.T, level *bake.Level, format string) {
	t.Helper()
	if len(l.Points) != len(level.Points.Points) || len(l.Probes) != len(level.Light.Probes) || len(l.Probes) < 6 {
		t.Errorf("%s: %d points and %d probes, want %d and %d", format, len(l.Points), len(l.Probes), len(level.Points.Points), len(level.Light.Probes))
	}
	if l.Start != nil && r3.Norm(r3.Sub(l.Start.vec(), start)) > 0.05 {
		t.Errorf("%s: the start is at %v, want %v", format, *l.Start, start)
	}
	for _, p := range slices.Concat(l.Points, l.Probes) {
		if !onL(p.vec()) || p[1] < 6.95 || p[1] > 8.75 {
			t.Fatalf("%s: %v is not on the level", format, p)
		}
	}
	area := 0.0
	for _, f := range l.Faces {
		a, b, c := f[0].vec(), f[1].vec(), f[2].vec()
		if area += r3.Cross(r3.Sub(b, a), r3.Sub(c, a)).Y / 2; !onL(a) || !onL(b) || !onL(c) {
			t.Fatalf("%s: the face %v is not on the level", format, f)
		}
	}
	if want := float64(level.Mesh.Components()[level.Mesh.Component(level.Start)].Area); l.Faces != nil && math.Abs(area-want) > 0.1 {
		t.Errorf("%s: %.1f m² of navmesh faces up, want %.1f", format, area, want)
	}
}

// lampLight returns the irradiance in red that nine harmonics give from the L's lamp (Ramamoorthi and Hanrahan 2001).
func lampLight(at, normal r3.Vec) float64 {
	offset := r3.Sub(lamp, at)
	cos := r3.Cos(offset, normal)
	return 100 / r3.Norm2(offset) * (1.0/4 + cos/2 + 5.0/32*(3*cos*cos-1))
}

var (
	normals   = []xyz{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {2.0 / 7, 3.0 / 7, -6.0 / 7}, {-2.0 / 3, 1.0 / 3, 2.0 / 3}}
	lampColor = xyz{1, 0.5, 0.25}
)

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func numbers(t *testing.T, texts []string) (values []float64) {
	t.Helper()
	for _, text := range texts {
		v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, v)
	}
	return values
}

// run returns a program's output, and skips the test if the program is not installed.
func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var problems bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &problems
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skipf("needs %s, which make test installs", program)
	} else if err != nil {
		t.Fatalf("%s: %v\n%s%s", program, err, out, &problems)
	}
	return out
}

func TestCSV(t *testing.T) {
	level, dir := exported(t, Options{Target: "csv"})
	rows := func(name, header string) [][]string {
		all, err := csv.NewReader(bytes.NewReader(read(t, dir, name))).ReadAll()
		if err != nil || !strings.HasPrefix(strings.Join(all[0], ","), header) {
			t.Fatalf("%s starts %q: %v", name, all[:min(1, len(all))], err)
		}
		return all[1:]
	}
	var l layout
	for _, row := range rows("spawn-points.csv", "x,y,z") {
		l.Points = append(l.Points, xyz(numbers(t, row)))
	}
	for i, row := range rows("probes.csv", "x,y,z,sh0_r,sh0_g,sh0_b,sh1_r") {
		values := numbers(t, row)
		l.Probes = append(l.Probes, xyz(values))
		if !slices.EqualFunc(values[3:], level.Light.Probes[i].SH[:], func(a float64, b float32) bool { return float32(a) == b }) {
			t.Errorf("probe %d is %v", i, values)
		}
	}
	l.check(t, level, "csv")
	if want := []string{"111.000", "8.000", "-59.000", "unreachable"}; !slices.ContainsFunc(rows("rejected.csv", "x,y,z,why"), func(row []string) bool { return slices.Equal(row, want) }) {
		t.Errorf("no rejection reads %v", want)
	}
}

func TestGodot(t *testing.T) {
	level, dir := exported(t, Options{Target: "godot"})
	text := string(read(t, dir, "throng.tscn"))
	lists := func(pattern string) (found [][]float64) {
		for _, match := range regexp.MustCompile(pattern+`([^)]*)\)`).FindAllStringSubmatch(text, -1) {
			found = append(found, numbers(t, strings.Split(match[1], ",")))
		}
		return found
	}
	nodes := func(kind, parent string) (at []xyz) {
		for _, origin := range lists(`type="` + kind + `" parent="` + parent + `"\]\ntransform = Transform3D\(1, 0, 0, 0, 1, 0, 0, 0, 1, `) {
			at = append(at, xyz(origin))
		}
		return at
	}
	l := layout{Start: &nodes("Marker3D", `\.`)[0], Points: nodes("Marker3D", "SpawnPoints"), Probes: nodes("LightmapProbe", "LightProbes"), Faces: [][3]xyz{}}
	vertices := lists(`vertices = PackedVector3Array\(`)[0]
	for _, clockwise := range lists(`PackedInt32Array\(`) {
		vertex := func(nth int) xyz { return xyz(vertices[3*int(clockwise[nth]):]) }
		l.Faces = append(l.Faces, [3]xyz{vertex(2), vertex(1), vertex(0)})
	}
	l.check(t, level, "godot")
}

func TestEveryTargetGivesTheSameBytesTwiceAndCopesWithNoProbes(t *testing.T) {
	unlit, err := baked(shape.Scene(shape.Floor(0, 0, 6, 6, 0)), `"light": {"quality": "off"}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range Targets() {
		level, first := exported(t, Options{Target: target})
		second := t.TempDir()
		paths, err := Write(level, second, Options{Target: target})
		if err != nil || len(paths) == 0 {
			t.Fatalf("%s wrote %v: %v", target, paths, err)
		}
		for _, path := range paths {
			if name := strings.TrimPrefix(path, second); !bytes.Equal(read(t, first, name), read(t, second, name)) {
				t.Errorf("%s differs from one export to the next", name)
			}
		}
		if _, err := Write(unlit, second, Options{Target: target}); err != nil {
			t.Errorf("%s with light off: %v", target, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	level, dir := exported(t, Options{Target: "obj"})
	for _, c := range []struct {
		level *bake.Level
		dir   string
		Options
		want string
	}{
		{level, dir, Options{Target: "untiy"}, `"unity"`},
		{level, dir, Options{Target: "unity", Flip: "y"}, "x or z"},
		{level, dir, Options{Target: "godot", Flip: "z"}, "only unity"},
		{level, filepath.Join(dir, "throng.obj"), Options{Target: "csv"}, "cannot write"},
		{&bake.Level{}, dir, Options{Target: "csv"}, "stopped before"},
	} {
		if _, err := Write(c.level, c.dir, c.Options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.Options, err, c.want)
		}
	}
}
