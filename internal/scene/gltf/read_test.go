package gltf

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/gltftest"
)

func picture(left, right color.Color) []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.Set(0, 0, left)
	pixels.Set(1, 0, right)
	var file bytes.Buffer
	png.Encode(&file, pixels)
	return file.Bytes()
}

// sampler is a document that uses most of what the reader knows. Each of its meshes is a unit square that faces up.
var sampler = `{
"asset": {"version": "2.0"}, "scene": 1, "scenes": [{"nodes": [12]}, {"nodes": [0, 3, 4, 5, 6, 7, 8, 9, 11, 13]}],
"extensionsRequired": ["KHR_lights_punctual", "KHR_materials_unlit"],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [0, 1, 0], "intensity": 40, "range": 9, "spot": {"outerConeAngle": 0.5}}]}},
"nodes": [
 {"name": "park-cost3", "translation": [10, 0, 0], "children": [1, 2]},
 {"name": "mirrored", "mesh": 0, "scale": [-2, 1, 1]},
 {"name": "path", "mesh": 1, "extras": {"cost": 1}, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1]},
 {"name": "fan", "mesh": 2},
 {"name": "copies", "mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
 {"name": "seat.bench.2", "translation": [1, 2, 3], "rotation": [0, 0.7071068, 0, 0.7071068], "extras": {"slots": 3}},
 {"name": "lamp", "translation": [0, 4, 0], "rotation": [-0.7071068, 0, 0, 0.7071068], "extensions": {"KHR_lights_punctual": {"light": 0}}},
 {"name": "morphed", "mesh": 3, "weights": [0.5]},
 {"name": "skinned", "mesh": 4, "skin": 0, "translation": [99, 0, 0]},
 {"name": "notes", "extras": "{\"ignore\": 1}", "children": [10]},
 {"name": "start"},
 {"name": "seat", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}},
 {"name": "elsewhere", "mesh": 0},
 {"name": "joint", "translation": [0, 7, 0]}
],
"skins": [{"joints": [13]}],
"meshes": [
 {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 3, "TEXCOORD_1": 4}, "indices": 1, "material": 0}, {"attributes": {"POSITION": 0}, "mode": 1}]},
 {"primitives": [{"attributes": {"POSITION": 0}, "indices": 2, "mode": 5, "material": 1}]},
 {"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]},
 {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "targets": [{"POSITION": 3}]}]},
 {"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 5, "WEIGHTS_0": 6}, "indices": 1}]}
],
"materials": [
 {"name": "tiles", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0], "baseColorTexture": {"index": 0, "texCoord": 1,
   "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 2]}}}},
  "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}}},
 {"name": "glass", "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}
],
"textures": [{"source": 0}], "images": [{"uri": "` + gltftest.URI(picture(color.White, color.Black)) + `"}],
"accessors": [
 {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
 {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
 {"bufferView": 1, "byteOffset": 6, "componentType": 5121, "count": 4, "type": "SCALAR"},
 {"bufferView": 0, "byteOffset": 12, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3"},
 {"componentType": 5121, "normalized": true, "count": 4, "type": "VEC2",
  "sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 10}}},
 {"componentType": 5121, "count": 4, "type": "VEC4"},
 {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}
],
"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 12}],
"buffers": [{"byteLength": 76, "uri": "` + gltftest.URI(
	[]float32{0, 0, 0}, []int8{0, 127, 0, 0}, []float32{0, 0, 1}, []int8{0, 127, 0, 0},
	[]float32{1, 0, 1}, []int8{0, 127, 0, 0}, []float32{1, 0, 0}, []int8{0, 127, 0, 0},
	[]uint8{0, 1, 2, 0, 2, 3, 0, 1, 3, 2, 255, 51}) + `"}]
}`

func parse(text string, markup map[string]scene.Markup) (*scene.Scene, error) {
	source := scene.Sealed("a.gltf", []byte(text))
	draft, err := read(source, scene.Settings{}, scene.NewRules(markup))
	if err != nil {
		return nil, err
	}
	s := draft.Scene(r3.Vec{})
	s.Warnings = source.Warnings
	return s, nil
}

func mustParse(t *testing.T, text string, markup map[string]scene.Markup) *scene.Scene {
	t.Helper()
	s, err := parse(text, markup)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachSquareLiesWhereItShouldAndFacesUp(t *testing.T) {
	s := mustParse(t, sampler, nil)
	want := []struct {
		name       string
		least      geom.Vec3
		area, cost float32
	}{
		{"mirrored", geom.Vec3{X: 8}, 2, 3}, {"path", geom.Vec3{X: 10, Y: 5}, 1, 1}, {"fan", geom.Vec3{}, 1, 0},
		{"copies", geom.Vec3{}, 1, 0}, {"copies", geom.Vec3{Z: 1}, 1, 0}, {"copies", geom.Vec3{X: 1, Z: 1}, 1, 0}, {"copies", geom.Vec3{X: 1}, 1, 0},
		{"morphed", geom.Vec3{Y: 0.5}, 1, 0}, {"skinned", geom.Vec3{Y: 7}, 1, 0},
	}
	if len(s.Meshes) != len(want) || len(s.Warnings) > 0 {
		t.Fatalf("%d meshes; %v", len(s.Meshes), s.Warnings)
	}
	for i, m := range s.Meshes {
		var area float32
		for j := range m.Triangles() {
			a, b, c := m.Triangle(j)
			area += b.Sub(a).Cross(c.Sub(a)).Y / 2
		}
		least := (&scene.Scene{Meshes: s.Meshes[i : i+1]}).Bounds().Min
		if w := want[i]; m.Name != w.name || least != w.least || area != w.area || m.Cost != w.cost || m.Normals != nil && m.Normals[0].Y != 1 {
			t.Errorf("got %q at %v, with area %v and cost %v; want %v", m.Name, least, area, m.Cost, w)
		}
	}
}

func TestMaterialsLightsAndMarkers(t *testing.T) {
	s := mustParse(t, sampler, nil)
	tiles := s.Materials[0]
	if tiles.Color != [4]float32{1, 0.5, 0, 1} || tiles.Texture == nil || tiles.Emissive != [3]float32{8, 4, 0} {
		t.Errorf("got %v and %v", tiles.Color, tiles.Emissive)
	}
	if uv := s.Meshes[0].UVs; uv[0] != [2]float32{0.5, 0} || uv[1] != [2]float32{2.5, 0.4} || s.Meshes[0].Clear || !s.Meshes[1].Clear {
		t.Errorf("got %+v", s.Meshes[:2])
	}
	if len(s.Lights) != 1 || len(s.Markers) != 1 {
		t.Fatalf("got %v and %v", s.Lights, s.Markers)
	}
	want := scene.Light{Name: "lamp", Kind: scene.SpotLight, At: geom.Vec3{Y: 4}, Color: [3]float32{0, 1, 0}, Intensity: 40, Range: 9, Outer: 0.5}
	if want.Direction = s.Lights[0].Direction; s.Lights[0] != want || want.Direction.Y > -0.9999 {
		t.Errorf("got %+v", s.Lights[0])
	}
	if m := s.Markers[0]; m.Kind != scene.SeatMarker || m.Name != "bench" || m.Order != 2 || m.At != (geom.Vec3{X: 1, Y: 2, Z: 3}) ||
		geom.Abs(m.Heading-math.Pi/2) > 1e-5 || m.Extras["slots"] != 3.0 {
		t.Errorf("got %+v", m)
	}
}

// The picture is white on the left and black on the right. This mapping puts a corner of one triangle on the white.
var withGlow = strings.NewReplacer(
	`"emissiveFactor"`, `"emissiveTexture": {"index": 0, "texCoord": 2,
   "extensions": {"KHR_texture_transform": {"offset": [0.55, 0], "scale": [1, 0]}}}, "emissiveFactor"`,
	`"TEXCOORD_1": 4`, `"TEXCOORD_1": 4, "TEXCOORD_2": 4`,
).Replace(sampler)

func TestOnlyTrianglesOnTheBrightPartOfAPictureGlow(t *testing.T) {
	s := mustParse(t, strings.Replace(withGlow, `"scale": [1, 0]`, `"scale": [0.4, 0]`, 1), nil)
	if m := s.Meshes[0]; m.Triangles() != 2 || s.Materials[m.Material].Emissive != [3]float32{} {
		t.Errorf("on the black half, %d triangles glow with %v", m.Triangles(), s.Materials[m.Material].Emissive)
	}
	s = mustParse(t, withGlow, nil)
	lit, dark := s.Meshes[0], s.Meshes[1]
	if glow := s.Materials[lit.Material].Emissive; lit.Triangles() != 1 || len(lit.UVs) != 3 || glow[0] < 1 || glow[0] > 3.5 || glow[1] != glow[0]/2 {
		t.Errorf("the triangle that has 30%% of its area on the white half glows with %v", glow)
	}
	if dark.Name != "mirrored" || dark.Triangles() != 1 || s.Materials[dark.Material].Emissive != [3]float32{} {
		t.Errorf("the other is %+v", dark)
	}
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	if mustParse(t, strings.ReplaceAll(sampler, `"count": 4`, `"count": 4.0`), nil).Hash() != mustParse(t, sampler, nil).Hash() {
		t.Error("the scene differs")
	}
}

func TestPatternsOverrideTheFile(t *testing.T) {
	s := mustParse(t, sampler, map[string]scene.Markup{
		"park*": {Walkable: new(false)}, "path": {Cost: new(9.0)}, "GLASS": {Decoration: new(true)}, "copies": {Ignore: new(true)}, "notes": {Ignore: new(false)},
	})
	if m := s.Meshes; len(m) != 5 || !m[0].Unwalkable || m[0].Decoration || m[1].Cost != 9 || !m[1].Decoration || len(s.Markers) != 2 {
		t.Errorf("got %+v and %v", m, s.Markers)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range [][3]string{
		{`"KHR_materials_unlit"`, `"KHR_draco_mesh_compression"`, "Draco (KHR_draco_mesh_compression), which Throng does not read; export it again with Compression off"},
		{`"KHR_materials_unlit"`, `"VENDOR_voxels"`, "requires the glTF extension VENDOR_voxels"},
		{`"2.0"`, `"1.0"`, "export it as glTF 2.0"},
		{`"asset"`, `"other"`, "JSON, but not glTF"},
		{`"scene": 1,`, `"scene": 1,,`, "a.gltf:2:41: its JSON is damaged"},
		{`"mesh": 2`, `"mesh": 9`, "node 3 refers to mesh 9, but there are 5"},
		{`"children": [10]`, `"children": [1]`, `node "mirrored" has two parents`},
		{`"children": [10]`, `"children": [9]`, "its own ancestor"},
		{`"count": 6`, `"count": 60`, "accessor 1 runs past the end"},
		{`"count": 6`, `"count": 6000000000`, "triangles in a level: 14,000,000,004"},
		{`"count": 4, "type": "VEC2"`, `"count": 400000000, "type": "VEC2"`, "values unpacked for each byte of a file"},
		{`"byteOffset": 6,`, `"byteOffset": 7,`, `a triangle of node "path" uses vertex 255, but there are 4`},
		{`"byteLength": 76`, `"byteLength": 80`, "buffer 0 is cut short at 76 of its 80 bytes"},
		{`76, "uri": "`, `76, "uri": "level.bin", "was": "`, "level.bin: it is not embedded"},
		{`76, "uri": "`, `76, "uri": "https://example.invalid/a.bin", "was": "`, "is not a local file"},
		{`[-2, 1, 1]`, `[-2, 1e300, 1]`, `the transform of node "mirrored"`},
		{`{"light": 0}`, `{"light": 1}`, "refers to light 1"},
	} {
		if _, err := parse(strings.Replace(sampler, c[0], c[1], 1), nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestSmallFaultsAreWarnings(t *testing.T) {
	for _, c := range [][3]string{
		{`{"cost": 1}`, `{"cost": "dear"}`, `node "path" is passed over: its property "cost" is "dear"`},
		{`{"slots": 3}`, `{"marker": "sead"}`, `did you mean "seat"?`},
		{`[{"uri": "`, `[{"uri": "data:;base64,AAAA", "was": "`, "image 0 is left out"},
	} {
		if s := mustParse(t, strings.Replace(sampler, c[0], c[1], 1), nil); !strings.Contains(s.Warnings.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], s.Warnings, c[2])
		}
	}
}

func checkSound(t interface{ Fatalf(string, ...any) }, data []byte) {
	s, err := parse(string(data), nil)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "a.gltf") {
			t.Fatalf("the error names no file: %v", err)
		}
		return
	}
	for _, m := range s.Meshes {
		for _, length := range []int{len(m.UVs), len(m.Normals), len(m.Colors)} {
			if length != 0 && length != len(m.Positions) || int(slices.Max(m.Indices)) >= len(m.Positions) || m.Material >= len(s.Materials) {
				t.Fatalf("an unsound mesh: %+v", m)
			}
		}
	}
}

func TestDamageGivesAnErrorOrASoundScene(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			checkSound(t, gltftest.Damage(t, []byte(withGlow)))
		}
	})
}

func FuzzRead(f *testing.F) {
	var glb bytes.Buffer
	s, _ := parse(sampler, nil)
	Write(&glb, s)
	f.Add([]byte(sampler))
	f.Add(glb.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) { checkSound(t, data) })
}
