package plan_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/plan"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

const room = "POLYGON((0 0, 10 0, 10 6, 0 6, 0 0))"

func load(t *testing.T, name, text string, settings scene.Settings) (*scene.Scene, error) {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return scenefile.Load(files.Disk(name), settings)
}

// areas returns each sheet's floor, to a tenth of a square metre.
func areas(s *scene.Scene) (areas []float64) {
	for _, o := range sheet.Outlines(s.Sheets, 0) {
		areas = append(areas, math.Round(o.Rim().Area()*sheet.Unit*sheet.Unit*10)/10)
	}
	return areas
}

func collection(features ...string) string {
	return `{"type": "FeatureCollection", "features": [` + "\n" + strings.Join(features, ",\n") + "]}"
}

func feature(properties, shape, coordinates string) string {
	return fmt.Sprintf(`{"type": "Feature", "properties": {%s}, "geometry": {"type": %q, "coordinates": %s}}`, properties, shape, coordinates)
}

func floor(properties string) string {
	return feature(properties, "Polygon", "[[[0,0],[10,0],[10,6],[0,6],[0,0]]]")
}

func TestOneRoomAsToolsSaveIt(t *testing.T) {
	want, err := load(t, "a.wkt", room, scene.Settings{})
	if err != nil || !slices.Equal(areas(want), []float64{60}) || want.Origin.X != 5 || want.Origin.Z != -3 {
		t.Fatalf("got %v, %v", want, err)
	}
	for name, text := range map[string]string{
		"windows.wkt":   "\ufeffpolygon (\r\n (0  0,0 6 ,\t10 6, 10 6, 1e1 0, 0 0) )\r\n",
		"postgis.wkt":   "SRID=25832;MULTIPOLYGON Z (((0 0 0, 10 0 0, 10 6 0, 0 6 0, 0 0 0)));",
		"measured.wkt":  "POLYGON M ((0 0 1, 10 0 2, 10 6 3, 0 6 4, 0 0 5))",
		"nested.wkt":    "GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (" + room + "), GEOMETRYCOLLECTION EMPTY)",
		"halves.wkt":    "# west\nPOLYGON((0 0, 6 0, 6 6, 0 6, 0 0))\n\nPOLYGON((4 0, 10 0, 10 6, 4 6, 4 0)) -- east\n",
		"qgis.wkt":      "wkt_geom\tid\tname\n" + room + "\t1\tHall (west)\n",
		"gdal.wkt":      "WKT,id\n\"" + room + "\",\"1\"\n",
		"named.txt":     room,
		"bare.geojson":  `{"type": "Polygon", "coordinates": [[[0,0],[10,0],[10,6],[0,6],[0,0]]]}`,
		"text.geojson":  `{"type": "polygon ", "coordinates": [[["0","0"],["10.0","0"],["10","6"],["0","6"],["0","0"]]]}`,
		"named.json":    collection(floor(""), `{"type": "Feature", "properties": null, "geometry": null}`),
		"qgis.geojson":  collection(floor(`"KIND": "Room", "elevation": null, "cost": "", "width": "wide"`)),
		"multi.geojson": feature("", "MultiPolygon", "[[[[0,0,0],[10,0,0],[10,6,0],[0,0,0]]], [[[0,0,0],[0,6,0],[10,6,0],[0,0,0]]]]"),
	} {
		got, err := load(t, name, text, scene.Settings{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !slices.Equal(areas(got), areas(want)) || got.Bounds() != want.Bounds() || got.Origin != want.Origin || got.Warnings != nil {
			t.Errorf("%s: floors of %v in %v; %v", name, areas(got), got.Bounds(), got.Warnings)
		}
	}
}

func TestStoreysAreTheSameInEveryForm(t *testing.T) {
	stairs := feature(`"kind": "stairs", "from": 0, "to": "3,0 m", "width": 2`, "LineString", "[[2,3],[8,3]]")
	for name, c := range map[string]struct {
		text  string
		scale float64
	}{
		"a.wkt": {room + "POLYGON Z((0 0 3, 10 0 3, 10 6 3, 0 6 3, 0 0 3)) POLYGON((2 2 0, 8 2 3, 8 4 3, 2 4 0, 2 2 0))", 1},
		"b.wkt": {"POLYGON((0 0, 100 0, 100 60, 0 60, 0 0)) POLYGON((0 0 30, 100 0 30, 100 60 30, 0 60 30, 0 0 30))" +
			"POLYGON((20 20 0, 80 20 30, 80 40 30, 20 40 0, 20 20 0))", 0.1},
		"a.geojson": {collection(floor(""), floor(`"elevation": 3`), stairs), 1},
		"b.geojson": {collection(floor(""), floor(`"elevation": 3`), feature(`"kind": "stairs", "width": 2`, "LineString", "[[8,3,3],[2,3,0]]")), 1},
		"c.geojson": {strings.NewReplacer("[10,0],[10,6],[0,6]", "[100,0],[100,60],[0,60]", "[2,3],[8,3]", "[20,30],[80,30]").Replace(collection(floor(""), floor(`"elevation": 3`), stairs)), 0.1},
	} {
		s, err := load(t, name, c.text, scene.Settings{Scale: &c.scale})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := areas(s); !slices.Equal(got, []float64{48, 12, 48}) || s.Warnings != nil || math.Abs(s.Sheets[1].RiseX-0.5) > 1e-9 || math.Abs(s.Sheets[2].Height-3) > 1e-9 {
			t.Errorf("%s: floors of %v; %v", name, got, s.Warnings)
		}
	}
}

func TestWallsObstaclesAndTheStart(t *testing.T) {
	s, err := plan.Parse(collection(floor(""), floor(`"elevation": 3`),
		feature(`"kind": "wall", "width": 0.2`, "LineString", "[[1,1],[5,1],[5,5]]"),
		feature(`"kind": "obstacle", "elevation": 3`, "Polygon", "[[[1,1],[3,1],[3,3],[1,3],[1,1]]]"),
		feature(`"kind": "ignore"`, "Polygon", "[[[0,0],[90,0],[0,90],[0,0]]]"),
		feature(`"kind": "start", "elevation": 3`, "Point", "[7,2]")))
	if err != nil {
		t.Fatal(err)
	}
	if got := areas(s); !slices.Equal(got, []float64{58.4, 56}) || len(s.Markers) != 1 || s.Markers[0].At != (geom.Vec3{X: 7, Y: 3, Z: -2}) {
		t.Errorf("floors of %v, markers %v", got, s.Markers)
	}
}

func TestMarksDoNotFillHoles(t *testing.T) {
	s, err := plan.Parse(`GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(POLYGON((0 0, 10 0, 10 6, 0 6, 0 0), (2 2, 3 2, 3 3, 2 3, 2 2))),
		GEOMETRYCOLLECTION(POLYGON((1 1, 5 1, 5 5, 1 5, 1 1)), POLYGON((10 0, 12 0, 12 2, 10 2, 10 0))))`)
	if err != nil || !slices.Equal(areas(s), []float64{63}) || len(s.Warnings) != 1 {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestMistakesAreRefusedByNameAndPlace(t *testing.T) {
	line := func(properties string) string { return collection(feature(properties, "LineString", "[[0,0],[5,0]]")) }
	for _, c := range []struct{ name, text, want string }{
		{"a.wkt", room + "\nPOLYGON((0 0, 2 2, 2 0, 0 2, 0 0))", "a.wkt:2:1: the outline of polygon 2 crosses itself at 1 1"},
		{"a.wkt", "POLYGON((0 0, 2 2, 3 3, 3 1, 2 2, 0 4, 0 0))", "a.wkt:1:1: polygon 1 overlaps itself near 2 2"},
		{"a.wkt", "POLYGON((0 0, 9 0, 9 9, 0 9, 0 0), (1 1, 5 1, 5 5, 1 5, 1 1), (2 2, 3 2, 3 3, 2 2))", "overlaps itself near 2 2"},
		{"a.wkt", "POLYGON((395100.25 5268200, 395110 5268200, 395110 5268210))", "end it with its first corner, 395100.25 5268200"},
		{"a.wkt", "POLYGON((0 0, 10 0 10 6, 0 6, 0 0))", "a.wkt:1:15: a corner has 4 numbers"},
		{"a.wkt", "POLYGON((0 0, 10,5 0, 10 6, 0 0))", "a.wkt:1:17: expected a corner of two numbers"},
		{"a.wkt", "POLYGON((0 0, NaN 0, 10 6, 0 0))", `found "NAN"`},
		{"a.wkt", "POLYGON((0 0, 10 0, 10 6", "nothing more"},
		{"a.wkt", "CURVEPOLYGON(CIRCULARSTRING(0 0, 4 0, 0 0))", "straight segments"},
		{"a.wkt", "LINESTRING(0 0, 1 1)", "it has no polygon"},
		{"a.wkt", strings.Repeat("GEOMETRYCOLLECTION(", 500), "expected POLYGON"},
		{"a.wkt", "POLYGON((0 0 0, 4 0 0, 4 4 1, 0 4 0, 0 0 0))", "does not lie in one plane"},
		{"a.wkt", "POLYGON((0 0 0, 6 0 3, 6 2 3, 0 2 0, 0 0 0)) POLYGON((0 1 3, 6 1 0, 6 3 0, 0 3 3, 0 1 3))", "with less than 2 m between them"},
		{"a.wkt", "POLYGON((0 0, 10000 0, 10000 6000, 0 0))", `"scale": 0.001`},
		{"a.wkt", "POLYGON((0 0, 1 0, 0 90000, 0 0))", "extent of a plan: 90 km is over the limit of 16 km"},
		{"a.wkt", "POLYGON((8.67 49.41, 8.671 49.41, 8.671 49.411, 8.67 49.41))", "longitude and latitude"},
		{"a.geojson", collection(floor(""), feature(`"name": "Hall"`, "Polygon", "[[[0,0],[2,2],[2,0],[0,2],[0,0]]]")),
			`a.geojson:3:100: the outline of feature 2 ("Hall") crosses itself`},
		{"a.geojson", collection(feature("", "Polygon", "[[0,0],[2,2],[2,0],[0,0]]")), "check the brackets"},
		{"a.geojson", collection(floor(`"kind": "stiars"`)), `did you mean "stairs"`},
		{"a.geojson", collection(floor(`"elevation": "3,500"`)), "make it a number"},
		{"a.geojson", collection(floor(`"level": 0`), floor(`"level": "1"`)), "at the same height as storey 0"},
		{"a.geojson", collection(floor(`"kind": "stairs", "from": 0, "to": 3`)), "feature 1 is level"},
		{"a.geojson", line(`"kind": "stairs", "to": 3`), `needs a "width"`},
		{"a.geojson", line(`"kind": "wall"`), "it has no floor"},
		{"a.geojson", collection(floor(""), floor(`"kind": "obstacle"`)), "wholly under obstacles"},
		{"a.geojson", `{"type": "FeatureCollection"}`, `a list under "features"`},
		{"a.geojson", `[1]`, "not GeoJSON"},
	} {
		if _, err := load(t, c.name, c.text, scene.Settings{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.90s: got %.300v, want %q", c.text, err, c.want)
		}
	}
}

func TestLikelyMistakesAreWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		room + "POLYGON((10 0 0, 16 0 3, 16 2 3, 10 2 0, 10 0 0))":     "the head of polygon 2 meets no floor",
		room + "LINESTRING(1 1, 2 2)":                                  "passed over",
		"POLYGON((0 0, 1000 0, 1000 600, 0 600, 0 0))":                 "if it is in centimetres",
		collection(floor(""), floor(`"kind": "wall", "elevation": 9`)): "feature 2 stands on no floor",
	} {
		if s, err := load(t, "plan", text, scene.Settings{}); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if len(s.Warnings) != 1 || !strings.Contains(s.Warnings.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, s.Warnings, want)
		}
	}
}

func TestTheBuildingCanBeWalkedIn(t *testing.T) {
	s, err := plan.Parse(room + "POLYGON((0 0 3, 10 0 3, 10 6 3, 0 6 3, 0 0 3)) POLYGON((2 2 0, 8 2 3, 8 4 3, 2 4 0, 2 2 0))")
	if err != nil {
		t.Fatal(err)
	}
	solids := scene.NewBVH(s, scene.Solid)
	for x := float32(0.5); x < 10; x += 0.13 {
		height := min(max((x-2)/2, 0), 3)
		eye := geom.Vec3{X: x, Y: height + 1.75, Z: -3}
		if hit, ok := solids.Cast(eye, geom.Vec3{Y: -1}, 9); !ok || hit.Back || geom.Abs(hit.At.Y-height) > 0.09 || solids.Inside(eye) {
			t.Errorf("at %g the way up is at %v, not %g", x, hit.At, height)
		}
	}
	for from, want := range map[geom.Vec3]float32{{X: 1, Y: 2.5, Z: -3}: 3, {X: 1, Y: 4.7, Z: -3}: 3, {X: 5, Y: 2, Z: -3}: 0.95, {X: 5, Y: 3.5, Z: -5}: 0.95} {
		if hit, ok := solids.Cast(from, geom.Vec3{Z: 1}, 9); !ok || hit.Back || geom.Abs(hit.Distance-want) > 0.001 {
			t.Errorf("the wall or rail south of %v is %g m off, want %g", from, hit.Distance, want)
		}
	}
	if len(s.Lights) == 0 || slices.ContainsFunc(s.Lights, func(l scene.Light) bool { return l.At.Y > 3 || solids.Inside(l.At) }) {
		t.Errorf("lamps: %v", s.Lights)
	}
}

func TestAColumnIsSolidAndAYardIsNot(t *testing.T) {
	s, err := plan.Parse("POLYGON((0 0, 30 0, 30 20, 0 20, 0 0), (2 2, 4 2, 4 4, 2 4, 2 2), (10 5, 20 5, 20 15, 10 15, 10 5))")
	if err != nil {
		t.Fatal(err)
	}
	if solids := scene.NewBVH(s, scene.Solid); !solids.Inside(geom.Vec3{X: 3, Y: 1, Z: -3}) || solids.Inside(geom.Vec3{X: 15, Y: 1, Z: -10}) {
		t.Error("the column is hollow, or the yard is filled")
	}
}

func TestRealPlans(t *testing.T) {
	for name, want := range map[string]float64{"BUW.wkt": 1377.6, "Geometrie_verwinkelt_v1.wkt": 38746.7, "aknz_evac.wkt": 13188.6} {
		s, err := scenefile.Load(files.Disk(realdata.Path(t, "plans/"+name)), scene.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		if got := areas(s); len(got) != 1 || math.Abs(got[0]-want) > 0.5 {
			t.Errorf("%s: floors of %v, want %g", name, got, want)
		}
	}
}
