package scenefile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func saved(t testing.TB, name string, data []byte) files.Ref {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return files.Disk(path)
}

func glb(t testing.TB, s *scene.Scene) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := gltf.Write(&data, s); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

const yard = "o yard\nv 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n"

func TestFilesThatAreNoLevel(t *testing.T) {
	whole := string(glb(t, shape.GridTown()))
	for _, c := range [][3]string{
		{"a.glb", "", "the file is empty"},
		{"a.obj", "\ufeff \r\n", "the file is empty"},
		{"a.glb", strings.Repeat("\x00", 500), "the file is empty"},
		{"a.glb", whole[:1000], "cut short at 1000 of its"},
		{"a.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"},
		{"a.obj", "\n<!DOCTYPE html><html>", "download the raw file"},
		{"a.fbx", "Kaydara FBX Binary  \x00", "it is an FBX file; export it"},
		{"a.glb", "\xff\xfe<\x00h\x00t\x00m\x00l\x00>\x00", "it is a web page"},
		{"a.blend", "\x28\xb5\x2f\xfd\x00", "as Blender's own files are"},
		{"a.osm.bz2", "BZh91AY", "bzip2"},
		{"a.glb", "PK\x03\x04\x14", "zip archive"},
		{"a.xlsx", "PK\x03\x04" + strings.Repeat("\x00", 26) + "[Content_Types].xml", "it is a workbook"},
		{"a.dae", `<?xml version="1.0"?>` + "\n<COLLADA>", "Collada"},
		{"a.dxf", "  0\r\nSECTION\r\n", "CAD drawing; save the floor's polygons as GeoJSON or WKT"},
		{"a.shp", "\x00\x00\x27\x0a\x00", "shapefile"},
		{"._a.obj", "\x00\x05\x16\x07\x00\x02", "macOS"},
		{"a.osm", `<osm><node id="1" lon="1" lat="1"/><remark> runtime error: Query timed out </remark></osm>`, "the map is not whole"},
		{"a.geojson", "// a map\n" + `{"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[8.671, 49.41], [8.672, 49.41], [8.673, null]]}}`, "its numbers"},
		{"a.stl", "solid a\n", "unknown kind of level file; Throng reads .glb, .gltf, .obj"},
		{"a.glb", yard, "not a glTF file"},
		{"a.gltf", `{"asset": {"version": "2.0"}}`, "it has no triangles"},
		{"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "nothing in it is solid"},
		{"a.obj", strings.Replace(yard, "yard", "yard-decoration", 1), "nothing in it is solid"},
		{"a.obj", yard + "v 1e20 0 0\nf 1 2 5\n", "out of all range"},
		{"a.obj", yard + strings.Repeat("f 1 2 3\n", 99) + "o spike\nv 9e6 0 0\nf 1 2 5\n", `the mesh "spike" lies 9000 km from the rest`},
	} {
		ref := saved(t, c[0], []byte(c[1]))
		if _, err := Load(ref, scene.Settings{}); err == nil || !strings.HasPrefix(err.Error(), ref.String()) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s, %.20q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
	if _, err := Load(files.Disk(filepath.Join(t.TempDir(), "a.glb")), scene.Settings{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := Load(files.Disk(t.TempDir()), scene.Settings{}); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
}

func TestNamesNeedNotBeTidy(t *testing.T) {
	for name, data := range map[string][]byte{
		"Yard v2.OBJ": []byte(yard), "yard.obj.txt": []byte(yard), "yard.obj (1)": []byte(yard),
		"download": glb(t, shape.GridTown()), "a.obj": glb(t, shape.GridTown()),
	} {
		if _, err := Load(saved(t, name, data), scene.Settings{}); err != nil {
			t.Error(err)
		}
	}
}

func TestALevelFarFromItsOriginKeepsItsMillimetres(t *testing.T) {
	s, err := Load(saved(t, "a.obj", []byte("v 475000.001 110 -5473000\nv 475000.001 110 -5472980\nv 475030 110 -5472980.002\nf 1 2 3\n")), scene.Settings{})
	if err != nil || s.Origin != (r3.Vec{X: 475015, Y: 110, Z: -5472990}) || s.Meshes[0].Positions[0].Dist(geom.Vec3{X: -14.999, Z: -10}) > 1e-5 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestSettingsMoveLightsAndMarkersToo(t *testing.T) {
	level := shape.Scene(shape.Floor(-10, -10, 10, 10, 0))
	onItsSide(level)
	inCentimetres(level)
	level.Lights = []scene.Light{{At: geom.Vec3{Y: 100, Z: 300}, Direction: geom.Vec3{Z: -1}, Range: 800}}
	level.Markers = []scene.Marker{{At: geom.Vec3{X: 200, Y: 500}}}
	s, err := Load(saved(t, "a.glb", glb(t, level)), scene.Settings{Up: "z", Scale: new(0.01)})
	if err != nil {
		t.Fatal(err)
	}
	if l := s.Lights[0]; l.At != (geom.Vec3{Y: 3, Z: -1}) || l.Direction.Y != -1 || l.Range != 8 || s.Markers[0].At != (geom.Vec3{X: 2, Z: -5}) {
		t.Errorf("got %+v and %+v", l, s.Markers)
	}
}

func TestAPatternThatMatchesNothingIsPointedOut(t *testing.T) {
	s, err := Load(saved(t, "a.obj", []byte(yard)), scene.Settings{Markup: map[string]scene.Markup{"yadr": {}, "y*": {}}})
	if err != nil || len(s.Warnings) != 1 || !strings.Contains(s.Warnings.Error(), `"yadr"; did you mean "yard"?`) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func BenchmarkLoadTown(b *testing.B) {
	for b.Loop() {
		if _, err := Load(files.Disk("../../../assets/town/town.glb"), scene.Settings{}); err != nil {
			b.Fatal(err)
		}
	}
}
