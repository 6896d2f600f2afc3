package character

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene/gltf/gltftest"
)

type failer interface{ Fatalf(string, ...any) }

// checkSound holds a model to all that its types promise.
func checkSound(t failer, m *Model) {
	for i, bone := range m.Bones {
		if bone.Parent >= i {
			t.Fatalf("bone %d comes before its parent", i)
		}
	}
	for i, level := range m.Levels {
		if len(level.Indices) == 0 || i > 0 && (len(level.Indices) >= len(m.Levels[i-1].Indices) || level.Error < m.Levels[i-1].Error) {
			t.Fatalf("level %d has %d corners and an error of %v", i, len(level.Indices), level.Error)
		}
		checkMesh(t, m, level)
	}
	for _, clip := range m.Clips {
		if !(clip.Seconds > 0) || len(clip.Matrices) != clip.Frames*len(m.Bones) || !(clip.Speed >= 0) {
			t.Fatalf("the clip %q lasts %v s at %v m/s", clip.Name, clip.Seconds, clip.Speed)
		}
		for _, v := range m.Levels[0].Vertices {
			if at := v.posed(clip.Pose(clip.Frames / 2)); !(at.Dist(geom.Vec3{Y: m.Height / 2}) <= 1.001*m.Radius) {
				t.Fatalf("in %q a vertex is at %v, outside the radius %v", clip.Name, at, m.Radius)
			}
		}
	}
}

func checkMesh(t failer, m *Model, level Mesh) {
	last := uint16(0)
	for c := range slices.Chunk(level.Indices, 3) {
		material := level.Vertices[c[0]].Material
		if material < last || int(material) >= len(m.Materials) || level.Vertices[c[1]].Material != material || level.Vertices[c[2]].Material != material {
			t.Fatalf("the materials are mixed or out of order")
		}
		last = material
	}
	for _, v := range level.Vertices {
		w := v.Weights
		if !(geom.Abs(w[0]+w[1]+w[2]+w[3]-1) < 1e-5) || w[0] < w[1] || int(slices.Max(v.Joints[:])) >= len(m.Bones) || !(v.Normal.Len() < 1.001) {
			t.Fatalf("an unsound vertex: %+v", v)
		}
	}
}

func TestLevelsOfDetailKeepTheFigure(t *testing.T) {
	m := decoded(t, variant(t), Settings{})
	checkSound(t, m)
	if last := m.Levels[len(m.Levels)-1]; len(m.Levels) < 4 || len(last.Indices) > 3*50 {
		t.Errorf("%d levels, down to %d triangles", len(m.Levels), len(last.Indices)/3)
	}
	walk := m.Clips[m.Clip("walk")].Pose(0)
	extent := func(level Mesh) geom.Vec3 {
		box := geom.EmptyBox()
		for _, v := range level.Vertices {
			box = box.With(v.posed(walk))
		}
		return box.Size()
	}
	for _, level := range m.Levels {
		got, want := extent(level), extent(m.Levels[0])
		if len(level.Indices) > 3*80 && (level.Error > 0.08 || geom.Abs(got.Y-want.Y) > 0.15 || got.Z < 0.7*want.Z) {
			t.Errorf("at %d triangles it strays %v m, and strides %v where the whole does %v", len(level.Indices)/3, level.Error, got, want)
		}
	}
}

// puppet is the least that has a skin, an attached mesh and each kind of track.
var puppet = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 3]}],
"nodes": [{"name": "hips", "children": [1]}, {"name": "head", "translation": [0, 1, 0], "scale": [1, 1, 1], "children": [2]},
 {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}, {"mesh": 0, "skin": 0}],
"skins": [{"joints": [0, 1], "inverseBindMatrices": 5}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "material": 0}]}], "materials": [{}],
"animations": [{"name": "walk", "samplers": [{"input": 3, "output": 0, "interpolation": "STEP"}, {"input": 3, "output": 4}],
 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 1, "path": "rotation"}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
 {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "VEC4"},
 {"bufferView": 0, "byteOffset": 40, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
 {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"},
 {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC4"},
 {"componentType": 5126, "count": 2, "type": "MAT4"}],
"bufferViews": [{"buffer": 0, "byteLength": 52}],
"buffers": [{"byteLength": 52, "uri": "` + gltftest.URI([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, []uint8{0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 9, 3, 0, 0}) + `"}]}`

func checkRefusedOrSound(t failer, data []byte) {
	if m, err := Decode("a.gltf", data, Settings{}); err == nil {
		checkSound(t, m)
	} else if !strings.HasPrefix(err.Error(), "a.gltf") {
		t.Fatalf("the error names no file: %v", err)
	}
}

func TestDamageGivesAnErrorOrASoundModel(t *testing.T) {
	checkSound(t, decoded(t, []byte(puppet), Settings{}))
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			checkRefusedOrSound(t, gltftest.Damage(t, []byte(puppet)))
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(puppet))
	f.Fuzz(func(t *testing.T, data []byte) { checkRefusedOrSound(t, data) })
}

func TestRogue(t *testing.T) {
	settings := Settings{Height: 1.7, Hide: []string{"*Crossbow", "Knife*", "Throwable"}, Clips: map[string]string{"wave": "Cheer"}}
	m, err := Load(files.Disk(realdata.Path(t, "characters/Rogue.glb")), settings, "Dodge_Forward")
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, m)
	checkLegs(t, m)
	for name, want := range map[string]string{
		"idle": "Idle", "walk": "Walking_A", "run": "Running_A", "sit": "Sit_Chair_Idle", "wave": "Cheer", "talk": "Idle", "Dodge_Forward": "Dodge_Forward",
	} {
		if got := m.Clips[m.Clip(name)].Name; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	box := geom.EmptyBox()
	for _, v := range m.Levels[0].Vertices {
		box = box.With(v.posed(m.Clips[m.Clip("idle")].Pose(0)))
	}
	if geom.Abs(box.Min.Y) > 0.01 || geom.Abs(box.Max.Y-1.7) > 0.01 || box.Max.Z > 0.5 || m.Materials[0].Texture == nil || len(m.Warnings) > 0 {
		t.Errorf("it stands in %v; %v", box, m.Warnings)
	}
	if m.Bones[m.Head].Name != "head" || m.Bones[m.Feet[0]].Name != "foot.l" || m.Bones[m.Feet[1]].Name != "foot.r" {
		t.Errorf("head %d, feet %v", m.Head, m.Feet)
	}
	// While a foot is down, moving at the clip's speed must hold its joint still on the ground.
	walk := m.Clips[m.Clip("walk")]
	ankle := func(frame int) float32 {
		return walk.Pose(frame)[m.Feet[0]].Point(m.Bones[m.Feet[0]].Pivot).Z + walk.Speed*walk.Seconds*float32(frame)/float32(walk.Frames)
	}
	slides := []float32{geom.Abs(ankle(12) - ankle(4)), geom.Abs(ankle(28) - ankle(20))}
	if len(walk.Steps) != 2 || slices.Min(slides) > 0.02 {
		t.Errorf("steps at %v; the foot moves %v m in the two halves", walk.Steps, slides)
	}
}
