package bake

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

// roofed has a small pit, a ground floor, and a larger roof.
func roofed(markers ...scene.Marker) *scene.Scene {
	level := shape.Scene(shape.Floor(30, 0, 33, 3, -5), shape.Floor(0, 0, 16, 16, 0), shape.Floor(-2, -2, 22, 22, 6))
	level.Markers = markers
	return level
}

func TestTheStartIsTheWorldsOrTheMarkersOrTheLowestLargeFloor(t *testing.T) {
	marker := func(x, y, z float32) *scene.Scene {
		return roofed(scene.Marker{Kind: scene.StartMarker, At: geom.Vec3{X: x, Y: y, Z: z}})
	}
	for _, c := range []struct {
		keys    string
		level   *scene.Scene
		height  float64
		warning string
	}{
		{``, roofed(), 0, ""},
		{``, marker(5, 6, 5), 6, ""},
		{``, marker(90, 6, 5), 0, "the start marker is not on a floor"},
		{`"start": [3, 1.7, 3]`, marker(5, 6, 5), 0, ""},
		{`"start": [31, -5, 1]`, roofed(), -5, "world.json:2:10: warning: only"},
	} {
		level, err := FromScene(t.Context(), bare(t, c.keys), c.level, Options{Until: Navmesh})
		if err != nil {
			t.Fatal(err)
		}
		r := level.Report
		if math.Abs(r.Start[1]-c.height) > 0.05 || math.Abs(r.Floors[0].Low-c.height) > 0.05 || len(r.Floors) != 3 || r.Floors[1].Area < r.Floors[2].Area {
			t.Errorf("%s: start %v, floors %+v", c.keys, r.Start, r.Floors)
		}
		if (len(r.Warnings) == 0) != (c.warning == "") || !strings.Contains(r.Warnings.Error(), c.warning) {
			t.Errorf("%s: warnings %v", c.keys, r.Warnings)
		}
	}
}

func TestAStartInTheAirGetsOneThatWorks(t *testing.T) {
	_, err := FromScene(t.Context(), bare(t, `"start": [4, 50, 5]`), roofed(), Options{})
	const want = "world.json:2:10: the start is not on a floor; move it, say to [4.00, 0.00, 5.00]"
	if _, ok := errors.AsType[StartError](err); !ok || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestRealLevelsReachTheirKnownAreas(t *testing.T) {
	for name, c := range map[string]struct {
		start string
		area  float64
	}{
		"nav_test.obj":   {"[18.433, -2.368, -7.348]", 1885},
		"undulating.obj": {"[5008.943, -2.382, 5090.457]", 9141},
	} {
		w := load(t, realdata.Path(t, "levels/"+name), world.Options{Patch: []byte(`{"start": ` + c.start + `}`)})
		if got := open(t, w, Options{Until: Navmesh, NoCache: true}, Navmesh).Report.Floors[0].Area; math.Abs(got/c.area-1) > 0.07 {
			t.Errorf("%s: reaches %.0f m², want %.0f ± 7%%", name, got, c.area)
		}
	}
}

// BenchmarkOpenUnchanged is the start of a world whose bake is up to date.
func BenchmarkOpenUnchanged(b *testing.B) {
	options := Options{Dir: b.TempDir()}
	start := func() {
		w, err := world.Load("town", world.Options{})
		if err == nil {
			_, err = Open(b.Context(), w, options)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	start()
	for b.Loop() {
		start()
	}
}

func TestTheGroundInsideASolidIsNotOfferedAsAStart(t *testing.T) {
	yard := shape.Scene(shape.Floor(0, 0, 30, 30, 0), shape.Box(10, 10, 20, 20, -1, 4))
	level, err := FromScene(t.Context(), bare(t, ""), yard, Options{Until: Navmesh})
	if err != nil {
		t.Fatal(err)
	}
	if floors := level.Report.Floors; len(level.Mesh.Components()) != 3 || len(floors) != 2 || floors[1].Low < 3.9 {
		t.Errorf("of %d floors, it offers %+v", len(level.Mesh.Components()), floors)
	}
}
