package streetmap_test

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/scene/streetmap"
)

func TestHeights(t *testing.T) {
	for _, c := range []struct {
		tags    string
		want    float64
		warning string
	}{
		{"height=22", 22, ""},
		{"height=9.5E0", 9.5, ""},
		{"height=22 m", 22, `way/1 height="22 m" as 22`},
		{"height=12,5", 12.5, `way/1 height="12,5" as 12.5`},
		{`height=30'6"`, 9.3, "way/1"},
		{"building:levels=3", 9.6, ""},
		{"building:levels=1,2", 3.84, `way/1 building:levels="1,2" as 1.2`},
		{"height=tall|building:levels=2", 6.4, `way/1 height="tall"`},
		{"height=-4", 30, `way/1 height="-4"`},
		{"", 30, ""},
		{"location=underground", 0, ""},
	} {
		l := new(sketch).box("building=yes|"+c.tags, 0, 0, 20, 20).way("highway=path", -50, 0, -50, 9).level(t, `"heights": [30, 30]`)
		near(t, c.tags, l.roof(7, 9), c.want, 0.01)
		if says(t, l.Warnings, c.warning); c.warning == "" && l.Warnings != nil {
			t.Errorf("%s: %v", c.tags, l.Warnings)
		}
	}
}

func TestAGuessedHeightFollowsTheSeed(t *testing.T) {
	s := new(sketch).box("building=yes", 0, 0, 20, 20)
	first, again, other := s.level(t, ""), s.level(t, ""), s.level(t, `"seed": 2`)
	if near(t, "in range", first.roof(7, 9), 11.5, 4.5); first.Hash() != again.Hash() || first.roof(7, 9) == other.roof(7, 9) {
		t.Errorf("heights %v, %v and %v", first.roof(7, 9), again.roof(7, 9), other.roof(7, 9))
	}
}

func TestCourtyardsAndPassagesStayOpen(t *testing.T) {
	for tags, want := range map[string]float64{
		"highway=footway": -1, "highway=corridor": -1, "highway=footway|tunnel=yes|layer=-1": -1,
		"highway=footway|tunnel=building_passage": 50, "highway=service|tunnel=yes": 50, "highway=footway|covered=yes": 50,
	} {
		s := new(sketch).box("", -30, -30, 30, 30).box("", -10, -10, 10, 10).way(tags, 10, 0, 30, 0)
		s.WriteString(`<relation id="1"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="inner"/>` +
			tagsOf("type=multipolygon|building=yes|height=12") + "</relation>")
		l := s.level(t, "")
		near(t, tags, l.walk(0, 0, 50, 0), want, 0.01)
		near(t, "within the yard", l.walk(-5, 0, 5, 0), 10, 0.01)
		near(t, "over the yard", l.roof(1, 2), 0, 0.01)
		near(t, "over the passage", l.roof(20, 0.3), 12, 0.01)
	}
	for _, tags := range []string{"building=roof", "building=yes|min_height=4"} {
		near(t, tags, new(sketch).box(tags, -10, -10, 10, 10).level(t, "").walk(-20, 0, 20, 0), 40, 0.01)
	}
}

func TestFaultyOutlinesAreFilledAndNamed(t *testing.T) {
	gone := math.NaN()
	l := new(sketch).way("building=yes|height=5", 0, 0, 20, 20, 20, 0, 0, 20, 0, 0).
		way("building=yes|height=6", -50, 0, -30, 0, gone, gone, -30, 20, -50, 20, -50, 0).
		way("highway=footway", 0, -50, 20, -50, gone, gone, 40, -50, 60, -50).level(t, "")
	says(t, l.Warnings, "a.osm:6: warning: a ring touches or crosses itself, so all that it encloses is filled: way/1", "is used: way/2, way/3")
	near(t, "one wing", l.roof(3, 10), 5, 0.01)
	near(t, "the other", l.roof(17, 10), 5, 0.01)
	near(t, "the clipped one", l.roof(-41, 10), 6, 0.01)
	near(t, "stretches of path", float64(len(l.Map.Paths)), 2, 0)
}

func TestDoorsAndStops(t *testing.T) {
	s := new(sketch)
	s.node("entrance=main|ref=A", 10, 0)
	s.node("entrance=yes", -80, -80) // a gate
	s.node("entrance=yes", 60, 60)   // beyond the road
	s.node("highway=bus_stop|name=Corner", 38, 0)
	s.node("public_transport=stop_position|railway=tram_stop|name=Corner", 40, 5)
	s.node("highway=bus_stop|name=Beyond", 50, 0)
	s.box("building=yes|ref=306|name=Hall", 0, 0, 20, 20).box("building=yes|name=Annex", -50, 0, -30, 20).box("building=yes", 60, 50, 80, 70)
	l := s.way("highway=footway", -60, 25, -20, 25).way("highway=primary", 40, -300, 40, 300).level(t, "")

	for _, c := range []struct {
		kind, tag, name string
		east, north     float64
	}{
		{"door", "306", "306 door 1", 10, -0.7}, {"door", "A", "306 door 1", 10, -0.7}, {"door", "Hall", "306 door 1", 10, -0.7},
		{"door", "Annex", "Annex door 1", -40, 20.7}, {"stop", "Corner", "Corner stop 1", 36.3, 0},
	} {
		if found := l.places(c.kind, c.tag); len(found) != 1 || found[0].Name != c.name || found[0].At.Dist(l.local(c.east, c.north)) > 0.05 {
			t.Errorf("%+v: got %+v", c, found)
		}
	}
	near(t, "doors", float64(len(l.places("door", ""))), 2, 0)
	says(t, l.Warnings, "a door that nobody can reach", "node/3", "a stop that nobody can reach", "node/6 Beyond")
	says(t, l.Map.Notes, "got one in the wall nearest to a path: way/2", "got no door: way/3")
}

func TestDoorsFromATable(t *testing.T) {
	s := new(sketch)
	s.node("entrance=main", 10, 0)
	s.box("building=yes|name=Hall", 0, 0, 20, 20)
	read := func(rows string) (*scene.Scene, error) {
		s.beside = fstest.MapFS{"doors.csv": {Data: []byte("Kind,Name,Building,Longitude,Latitude\n" + rows)}}
		return s.read("", `"doors": "doors.csv"`)
	}
	door, stop := sixty.Degrees(orb.Point{10, 0.5}), sixty.Degrees(orb.Point{-40, 0})
	l := levelOf(t)(read(fmt.Sprintf("door,front,306,%v,%v\nspawn,,,%v,%v\n", door[0], door[1], stop[0], stop[1])))
	if found := l.places("door", "Hall"); len(found) != 1 || found[0].Name != "front" || len(l.places("door", "306")) != 1 {
		t.Errorf("doors: %+v", found)
	}
	if found := l.places("stop", ""); len(found) != 1 || found[0].At.Dist(l.local(-40, 0)) > 0.01 {
		t.Errorf("stops: %+v", found)
	}
	_, err := read("door,a,1,60,25\n")
	says(t, err, "doors.csv:2:", "swapped")
	_, err = read("window,a,1,25,60\n")
	says(t, err, "doors.csv:2:", `unknown kind "window"`)
}

func TestGeoJSONInDegreesIsAMap(t *testing.T) {
	for properties, warnings := range map[string]int{
		`{"building": "yes", "height": 9}`: 0, `{"tags": {"building": "yes", "height": "9"}}`: 0,
		`{"building": "yes", "name": null, "other_tags": "\"height\"=>\"9\""}`: 0, `{"Height": 9}`: 1,
	} {
		text := `{"type": "FeatureCollection", "features": [{"type": "Feature", "id": "way/7", "properties": ` + properties +
			`, "geometry": {"type": "Polygon", "coordinates": [[[25, 60], [25.001, 60], [25.001, 60.001], [25, 60.001], [25, 60]]]}}]}`
		l := levelOf(t)(scenefile.Load(files.Bundled(&fstest.MapFS{"a.geojson": {Data: []byte(text)}}, "a.geojson"), scene.Settings{}))
		near(t, properties, l.roof(1, 2), 9, 0.01)
		near(t, "width", l.Map.Bounds.Right()-l.Map.Bounds.Left(), 55.8+100, 0.05)
		if len(l.Warnings) != warnings || l.Credit != streetmap.Credit || len(l.places("door", "way/7")) != 1 {
			t.Errorf("%s: %v, %q, %+v", properties, l.Warnings, l.Credit, l.Markers)
		}
	}
}
