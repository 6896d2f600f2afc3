package character

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestGaitsAreMeasured(t *testing.T) {
	m := decoded(t, variant(t), Settings{})
	for name, speed := range map[string]float32{"walk": adultSpeed, "run": 3.4, "idle": 0, "sit": 0, "wave": 0, "talk": 0} {
		clip := m.Clips[m.Clip(name)]
		if clip.Name != name || geom.Abs(clip.Speed-speed) > 0.01*speed || (len(clip.Steps) == 2) != (speed > 0) {
			t.Errorf("%s: %q at %v m/s with steps at %v", name, clip.Name, clip.Speed, clip.Steps)
		} else if speed > 0 && (clip.Steps[0] > 0.03 || geom.Abs(clip.Steps[1]-0.5) > 0.03) {
			t.Errorf("%s: the feet land at %v", name, clip.Steps)
		}
	}
	if m.Bones[m.Head].Name != "Head" || m.Bones[m.Feet[0]].Name != "Foot.L" || m.Bones[m.Feet[1]].Name != "Foot.R" || len(m.Warnings) > 0 {
		t.Errorf("head %d, feet %v; %v", m.Head, m.Feet, m.Warnings)
	}
}

func TestEveryExportWalksTheSame(t *testing.T) {
	want := decoded(t, variant(t), Settings{})
	half := math.Sqrt(0.5)
	for name, c := range map[string]struct {
		edit     func(*gltf.Document)
		settings Settings
		within   float32
	}{
		"in centimetres": {under(gltf.Node{Scale: [3]float64{100, 100, 100}}), Settings{Height: float64(want.Height)}, 1e-3},
		"facing -z":      {under(gltf.Node{Rotation: [4]float64{0, 1, 0, 0}}), Settings{Facing: "-z"}, 1e-3},
		"facing x":       {under(gltf.Node{Rotation: [4]float64{0, half, 0, half}}), Settings{Facing: "x"}, 1e-3},
		"facing -x":      {under(gltf.Node{Rotation: [4]float64{0, -half, 0, half}}), Settings{Facing: "-x"}, 1e-3},
		"off its origin": {under(gltf.Node{Translation: [3]float64{4, -0.9, 2}}), Settings{}, 0.08},
		"root motion":    {travelling, Settings{}, 0.05},
		"resting bent":   {func(doc *gltf.Document) { nodeCalled(doc, "Shin.L").Rotation = [4]float64{half, 0, 0, half} }, Settings{}, 1e-3},
		"odd clip names": {only(map[string]string{"idle": "Take 1", "walk": "Rig|Gehen"}), Settings{Clips: map[string]string{"idle": "take 1", "walk": "Gehen"}}, 1e-3},
	} {
		got := decoded(t, variant(t, c.edit), c.settings)
		if distance, speed := apart(want, got, "walk"), got.Clips[got.Clip("walk")].Speed; distance > c.within || geom.Abs(speed-adultSpeed) > 0.02 || len(got.Warnings) > 0 {
			t.Errorf("%s: %v m astray, at %v m/s; %v", name, distance, speed, got.Warnings)
		}
	}
}

func TestHeight(t *testing.T) {
	plain := decoded(t, variant(t), Settings{})
	if m := decoded(t, variant(t), Settings{Height: float64(plain.Height) / 2}); geom.Abs(m.Clips[m.Clip("walk")].Speed-adultSpeed/2) > 0.01 {
		t.Errorf("at half the height it walks at %v m/s", m.Clips[m.Clip("walk")].Speed)
	}
	if m := decoded(t, variant(t, under(gltf.Node{Scale: [3]float64{0.01, 0.01, 0.01}})), Settings{}); m.Height != 1.75 {
		t.Errorf("a tiny model became %v m", m.Height)
	}
}

func TestAWalkThatGoesBackwardsNamesTheFacing(t *testing.T) {
	glb := variant(t, under(gltf.Node{Rotation: [4]float64{0, 1, 0, 0}}))
	for _, facing := range []string{"", "x"} {
		if m := decoded(t, glb, Settings{Facing: facing}); !strings.Contains(m.Warnings.Error(), `set "facing": "-z"`) {
			t.Errorf("facing %q: %v", facing, m.Warnings)
		}
	}
}

func TestFallbacks(t *testing.T) {
	for name, c := range map[string]struct {
		clips            map[string]string
		idle, walk, run  string
		still, complains bool
	}{
		"no run":           {map[string]string{"idle": "Idle", "walk": "Walk"}, "Idle", "Walk", "Walk", false, false},
		"no walk":          {map[string]string{"idle": "Idle", "run": "Jog"}, "Idle", "Jog", "Jog", false, false},
		"one nameless one": {map[string]string{"walk": ""}, "0", "0", "0", true, false},
		"meaningless":      {map[string]string{"wave": "A", "walk": "B"}, "B", "B", "B", true, false},
		"no gait":          {map[string]string{"talk": "mixamo.com"}, "mixamo.com", "mixamo.com", "mixamo.com", false, true},
		"none":             {nil, "", "", "", true, true},
	} {
		m := decoded(t, variant(t, only(c.clips)), Settings{})
		idle, walk, run := m.Clips[m.Clip("idle")], m.Clips[m.Clip("walk")], m.Clips[m.Clip("run")]
		if idle.Name != c.idle || walk.Name != c.walk || run.Name != c.run || (idle.Frames == 1) != c.still || idle.Speed != 0 ||
			m.Clip("sit") != m.Clip("idle") || m.Clip("juggle") != m.Clip("idle") || (len(m.Warnings) > 0) != c.complains {
			t.Errorf("%s: %q of %d frames, %q, %q; %v", name, idle.Name, idle.Frames, walk.Name, run.Name, m.Warnings)
		}
	}
}

func TestAnAttachedMeshFollowsItsBoneUnlessHidden(t *testing.T) {
	plain, glb := decoded(t, variant(t), Settings{}), variant(t, withFlag)
	m := decoded(t, glb, Settings{})
	corner := m.Levels[0].Vertices[slices.IndexFunc(m.Levels[0].Vertices, func(v Vertex) bool { return m.Materials[v.Material].Name == "plain" })]
	if m.Height != plain.Height || len(m.Bones) != len(plain.Bones) || corner.Normal.Z < 0.999 {
		t.Errorf("height %v, %d bones, normal %v", m.Height, len(m.Bones), corner.Normal)
	}
	for _, clip := range m.Clips {
		pose := clip.Pose(clip.Frames / 3)
		at := corner.posed(pose)
		if at.Dist(pose[m.Head].Point(m.Bones[m.Head].Pivot.Add(geom.Vec3{Y: 1}))) > 1e-4 || at.Dist(geom.Vec3{Y: m.Height / 2}) > m.Radius {
			t.Errorf("%s: the flag is at %v, and the radius %v", clip.Name, at, m.Radius)
		}
	}
	for _, pattern := range []string{"*_flag", "Head"} {
		if hidden := decoded(t, glb, Settings{Hide: []string{pattern}}); !reflect.DeepEqual(hidden.Levels, plain.Levels) {
			t.Errorf("%q did not hide just the flag", pattern)
		}
	}
}

type pathLocator struct{}

func (pathLocator) Locate(path []string) diag.Place { return diag.Place{File: strings.Join(path, "/")} }

func TestCheckFindsEveryMistakeInTheSettings(t *testing.T) {
	o, err := Survey(config.File{Ref: files.Disk(adult)})
	if err != nil {
		t.Fatal(err)
	}
	var mistakes diag.List
	wrong := Settings{Clips: map[string]string{"greet": "wvae"}, Hide: []string{"*", "hat"}}
	o.Check(diag.NewScope(&mistakes, pathLocator{}), wrong)
	for _, want := range []string{`clips/greet: unknown clip "wvae"; did you mean "wave"?`, `hide/1: unknown mesh "hat"`, `hide: "hide" leaves no mesh`} {
		if !strings.Contains(mistakes.Error(), want) {
			t.Errorf("got %v, want %s", mistakes, want)
		}
	}
	if _, err := Load(files.Disk(adult), wrong); err == nil || !o.Plays(wrong, "greet") || !o.Plays(wrong, "WAVE") || o.Plays(wrong, "juggle") {
		t.Errorf("Load gives %v, or Plays is wrong", err)
	}
}

func TestPackEmbedsWhatTheFileRefersTo(t *testing.T) {
	doc, err := gltf.Open(adult)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	doc.Buffers[0].URI, doc.Images = "body.bin", []*gltf.Image{{URI: "my%20skin.png"}, {URI: "unused.png"}}
	doc.Textures = []*gltf.Texture{{Source: new(0)}}
	doc.Materials[0].PBRMetallicRoughness.BaseColorTexture = &gltf.TextureInfo{}
	if err := gltf.Save(doc, filepath.Join(folder, "a.gltf")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "my skin.png"), redPicture(), 0o600); err != nil {
		t.Fatal(err)
	}
	ref := files.Disk(filepath.Join(folder, "a.gltf"))
	want, err := Load(ref, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	glb, sources, err := Pack(config.File{Ref: ref})
	if err != nil || !slices.Contains(sources, ref.Sibling("body.bin")) || !slices.Contains(want.Sources, ref.Sibling("my skin.png")) {
		t.Fatalf("sources %v and %v; %v", sources, want.Sources, err)
	}
	got := decoded(t, glb, Settings{})
	if !reflect.DeepEqual([]any{got.Levels, got.Clips, got.Materials}, []any{want.Levels, want.Clips, want.Materials}) || got.Levels[0].Vertices[0].Texel != [3]float32{1, 0, 0} {
		t.Error("the packed model differs, or has lost its texture")
	}
	text, _ := ref.Read()
	if _, err := Decode(ref.String(), text, Settings{}); err == nil {
		t.Error("Decode read a file on disk")
	}
}

func BenchmarkLoad(b *testing.B) {
	glb := variant(b)
	for b.Loop() {
		decoded(b, glb, Settings{})
	}
}
