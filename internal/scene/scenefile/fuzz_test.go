package scenefile

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// checkLoad holds a level to being sound, or refused by name.
func checkLoad(t *testing.T, name string, texts map[string]string) {
	folder := fstest.MapFS{}
	for name, text := range texts {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	s, err := Load(files.Bundled(&folder, name), scene.Settings{})
	if err != nil {
		if !strings.HasPrefix(err.Error(), "level.") {
			t.Fatal("the error names no file:", err)
		}
		return
	}
	for _, m := range s.Meshes {
		if len(m.Indices) > 0 && int(slices.Max(m.Indices)) >= len(m.Positions) || m.Material >= len(s.Materials) {
			t.Fatalf("an unsound mesh: %+v", m)
		}
		for _, p := range m.Positions {
			if p.Sub(p) != (geom.Vec3{}) {
				t.Fatalf("a corner is at %v", p)
			}
		}
	}
}

func FuzzWKT(f *testing.F) {
	f.Add("POLYGON((0 0, 10 0, 10 6, 0 6, 0 0), (2 2, 3 2, 3 3, 2 2))")
	f.Add("SRID=25832;GEOMETRYCOLLECTION(MULTIPOLYGON Z (((0 0 0, 9 0 0, 9 9 0, 0 0 0)), ((0 0 3, 9 0 3, 9 9 3, 0 0 3))), POLYGON EMPTY)\r\n")
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "level.wkt", map[string]string{"level.wkt": text}) })
}

func FuzzGeoJSON(f *testing.F) {
	f.Add(`{"type": "MultiPolygon", "coordinates": [[[[0, 0], [10, 0], [10, 6], [0, 6], [0, 0]]]]}`)
	f.Add(`{"type": "FeatureCollection", "features": [
		{"type": "Feature", "properties": {"name": "hall", "height": 0}, "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]}},
		{"type": "Feature", "properties": {"kind": "stairs"}, "geometry": {"type": "Polygon", "coordinates": [[[9, 0, 0], [14, 0, 3], [14, 2, 3], [9, 2, 0], [9, 0, 0]]]}},
		{"type": "Feature", "properties": {"kind": "start"}, "geometry": {"type": "Point", "coordinates": [1, 1]}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		checkLoad(t, "level.geojson", map[string]string{"level.geojson": text})
	})
}

func FuzzMTL(f *testing.F) {
	const level = "mtllib level.mtl\nusemtl m\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
	f.Add("newmtl m\nKd 0.5 0.5 1\nKe 1\nd 0.9\nTr 0.1\nmap_Kd -s 1 1 1 -bm 2 a b.png\nmap_Ke level.obj\n")
	f.Fuzz(func(t *testing.T, text string) {
		checkLoad(t, "level.obj", map[string]string{"level.obj": level, "level.mtl": text})
	})
}
