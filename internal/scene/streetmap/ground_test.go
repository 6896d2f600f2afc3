package streetmap_test

import (
	"math"
	"testing"

	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"
)

func TestWhatCrossesAMainRoad(t *testing.T) {
	for _, c := range []struct {
		road, path, settings string
		want                 float64 // straight over is 40 m, and by the path about 114
	}{
		{"highway=residential", "", "", 40},
		{"highway=tertiary", "", "", -1},
		{"highway=tertiary_link", "", "", -1},
		{"highway=tertiary", "", `"crossings_from": "secondary"`, 40},
		{"highway=residential", "", `"crossings_from": "residential"`, -1},
		{"highway=primary", "", `"crossings_from": "none"`, 40},
		{"highway=primary", "", `"costs": {"main_road": 2}`, 40},
		{"highway=primary|tunnel=yes|layer=-1", "", "", 40},
		{"highway=primary", "highway=footway", "", 111},
		{"highway=primary", "highway=footway|bridge=yes|layer=1", "", 111},
		{"highway=primary", "highway=footway|tunnel=yes|layer=-1", "", 111},
		{"highway=primary", "highway=footway|tunnel=yes|layer=-3", "", -1},
		{"highway=primary", "highway=footway|indoor=yes", "", -1},
		{"highway=primary", "highway=service", "", -1},
		{"highway=primary|bridge=yes|layer=1|sidewalk=no", "highway=service", "", 109},
		{"highway=primary", "highway=service|bridge=yes|layer=1", "", 109},
		{"railway=rail", "", "", -1},
		{"railway=rail", "highway=service", "", 107},
		{"railway=rail", "highway=residential|tunnel=yes|layer=-1", "", 107},
		{"railway=rail", "highway=service|tunnel=yes|layer=-1", "", -1}, // the ramp of a garage
		{"railway=rail", "highway=primary|bridge=yes|layer=1", "", 102},
		{"railway=rail", "highway=primary|bridge=yes|layer=1|sidewalk=no", "", -1},
		{"railway=rail", "highway=primary|sidewalk=both", "", 102},
		{"highway=motorway", "highway=primary|bridge=yes|layer=1", "", 106},
		{"highway=primary", "highway=primary|sidewalk=both", "", -1},
		{"waterway=river", "highway=primary|bridge=yes|layer=1", "", 106},
		{"railway=tram", "", "", 40},
		{"waterway=river", "", "", -1},
		{"waterway=river", "highway=path|bridge=yes", "", 114},
		{"barrier=fence", "", "", -1},
		{"barrier=fence", "", `"costs": {"barrier": 5}`, 40},
		{"barrier=fence", "highway=footway", "", 106},
	} {
		s := new(sketch).box("building=yes", 80, 80, 90, 90).way(c.road, 0, -300, 0, 300).way(c.path, -10, 50, 10, 50)
		near(t, c.road+", "+c.path+", "+c.settings, s.level(t, c.settings).walk(-20, 0, 20, 0), c.want, 2.5)
	}
}

func TestWaterLiesOverLawnsAndSquares(t *testing.T) {
	for ground, dry := range map[string]bool{
		"landuse=grass": false, "leisure=park": false, "place=square": false, "highway=pedestrian|area=yes": false,
		"highway=pedestrian|area=yes|bridge=yes": true, "highway=pedestrian|area=yes|layer=1": true, "man_made=pier": true,
	} {
		s := new(sketch).box("building=yes", 80, 80, 90, 90).box(ground, -50, -50, 50, 50)
		l := s.box("natural=water|amenity=fountain", -5, -5, 5, 5).way("waterway=stream", 20, -40, 20, 40).level(t, "")
		_, inFountain := l.at(0, 0)
		if _, inStream := l.at(20, 0); inFountain != dry || inStream != dry {
			t.Errorf("%s: one can stand in the fountain: %v, and in the stream: %v", ground, inFountain, inStream)
		}
	}
}

func TestACrossingIsOnePlaceThatClosesBothCarriageways(t *testing.T) {
	s := new(sketch)
	s.node("highway=crossing|name=Zebra", -6, 0)
	s.node("highway=crossing", 6, 0)
	s.node("highway=crossing|crossing=no", 6, -60)
	s.way("highway=primary|name=Ring", -6, -300, -6, 300).way("highway=primary|name=Ring", 6, -300, 6, 300)
	s.way("highway=footway", -30, 60, -6, 60) // ends at the road
	l := s.level(t, "")
	found := l.places("crossing", "")
	if len(found) != 1 || found[0].Name != "Ring crossing 1" || len(l.places("crossing", "Zebra")) != 1 || len(l.places("crossing", "node/2")) != 1 {
		t.Fatalf("crossings: %+v", found)
	}
	says(t, found[0].Extras["area"], "-9.5 -2.5", "9.5 2.5")
	near(t, "over it", l.walk(-20, 0, 20, 0), 40, 0.1)
}

func TestCostsDecideBetweenThePathAndTheLawn(t *testing.T) {
	s := new(sketch).way("highway=footway", -40, -40, 40, -40, 40, 40).box("landuse=grass", -45, -39, 39, 45)
	for settings, want := range map[string]float64{`"costs": {"grass": 1}`: 80 * math.Sqrt2, `"costs": {"grass": 4}`: 158, `"costs": {"grass": 0, "ground": 0}`: 158} {
		near(t, settings, s.level(t, settings).walk(-40, -40, 40, 40), want, 2)
	}
	l := s.level(t, `"costs": {"grass": 4, "ground": 3}`)
	if l.Map.GroundCost != 3 || len(l.Map.Paths) != 1 || l.Map.Paths[0].ID != "way/1" {
		t.Errorf("the map says %v and %+v", l.Map.GroundCost, l.Map.Paths)
	}
	_, err := s.read(`"costs": {"grass": 0.5}`, "")
	says(t, err, "a cost is 1 or more")
}

func TestAGateOpensAFence(t *testing.T) {
	s := new(sketch).box("building=yes", 80, 80, 90, 90).box("barrier=fence", -20, -20, 20, 20)
	near(t, "shut", s.level(t, "").walk(0, 0, 40, 0), -1, 0)
	s.node("barrier=gate", 20, 0)
	near(t, "open", s.level(t, "").walk(0, 0, 40, 0), 40, 0.01)
}

func TestTheSeaIsOnTheRightOfTheCoast(t *testing.T) {
	l := new(sketch).box("building=yes", -90, 80, -80, 90).way("natural=coastline", -300, 0, 0, 0, 0, 95).box("natural=coastline", 40, -60, 60, -40).level(t, "")
	for _, c := range []struct {
		east, north float64
		land        bool
	}{{-50, 50, true}, {-50, -50, false}, {50, 50, false}, {90, -90, false}, {50, -50, true}} {
		if _, land := l.at(c.east, c.north); land != c.land {
			t.Errorf("%+v is wrong", c)
		}
	}
}

func TestAnyScribbleIsALevelThatItsSurfacesCover(t *testing.T) {
	tags := []string{
		"building=yes", "building=roof", "highway=footway", "highway=primary|sidewalk=both", "highway=service|tunnel=building_passage", "barrier=hedge",
		"natural=water", "landuse=grass", "highway=pedestrian|area=yes", "natural=coastline", "railway=rail", "highway=steps|width=0",
	}
	rapid.Check(t, func(r *rapid.T) {
		s := new(sketch).way("highway=footway|width=9", -90, -110, -90, 110)
		for range rapid.IntRange(1, 8).Draw(r, "ways") {
			var corners []float64
			for range 2 * rapid.IntRange(2, 6).Draw(r, "corners") {
				corners = append(corners, 13*float64(rapid.IntRange(-4, 9).Draw(r, "at")))
			}
			if rapid.Bool().Draw(r, "closed") {
				corners = append(corners, corners[:2]...)
			}
			s.way(rapid.SampledFrom(tags).Draw(r, "tags"), corners...)
		}
		l, area := s.level(t, ""), 0.0
		for _, surface := range l.Map.Surfaces {
			for _, piece := range surface.Pieces {
				area += planar.Area(piece)
			}
		}
		if want := planar.Area(l.Map.Bounds); math.Abs(area-want) > 1 {
			r.Fatalf("the surfaces cover %v of %v m²", area, want)
		}
	})
}

func TestNobodyWalksRoundTheEndOfARoadThatTheExtractCutShort(t *testing.T) {
	gone := math.NaN()
	for name, c := range map[string]struct {
		corners []float64
		way     bool
	}{
		"beyond the buildings": {[]float64{0, -70, 0, 70}, false},
		"with missing nodes":   {[]float64{0, -300, 0, 40, gone, gone}, false},
		"a dead end":           {[]float64{0, -300, 0, 40}, true},
	} {
		l := new(sketch).box("building=yes", -60, -60, -50, -50).box("building=yes", 50, 50, 60, 60).way("highway=primary", c.corners...).level(t, "")
		if walk := l.walk(-20, 0, 20, 0); walk > 0 != c.way {
			t.Errorf("%s: the walk is %v m", name, walk)
		}
	}
}
