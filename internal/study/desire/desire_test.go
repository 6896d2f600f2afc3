package desire

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
)

func strip(west, south, east, north float64) orb.LineString {
	return orb.LineString(orb.Bound{Min: orb.Point{west, south}, Max: orb.Point{east, north}}.ToRing())
}

func find(t *testing.T, paving []orb.LineString, lines ...Line) []Link {
	t.Helper()
	found, err := Find(t.Context(), paving, lines, 10)
	if err != nil {
		t.Fatal(err)
	}
	return found.Links
}

func TestLinksAreRankedByMetresSaved(t *testing.T) {
	// A path along y = 0, with an arm north at either end: of 80 m in the west, and of 30 m in the east.
	paving := []orb.LineString{strip(0, -1, 200, 1), strip(-1, -1, 1, 80), strip(199, -1, 201, 30)}
	links := find(t, paving,
		Line{orb.LineString{{0, 0}, {200, 0}}, 500},
		Line{orb.LineString{{160, 0}, {200, 30}}, 100}, // 50 m for 70
		Line{orb.LineString{{0, 80}, {60, 0}}, 60},     // 100 m for 140
		Line{orb.LineString{{0, 75}, {65, 0}}, 10},     // much the same: it adds trips, and is no third link
	)
	if len(links) != 2 {
		t.Fatalf("%+v", links)
	}
	for i, want := range []Link{{Metres: 100, Trips: 70, Saved: 2700}, {Metres: 50, Trips: 100, Saved: 2000}} {
		if got := links[i]; got.Trips != want.Trips || math.Abs(got.Metres/want.Metres-1) > 0.1 || math.Abs(got.Saved/want.Saved-1) > 0.15 {
			t.Errorf("link %d is %+v, want about %+v", i+1, got, want)
		}
	}
}

func TestALineBesideAPathOrWithNoPathSavesNothing(t *testing.T) {
	slanting := orb.LineString{{0, -1}, {300, 69}, {300, 71}, {0, 1}, {0, -1}}
	if links := find(t, []orb.LineString{slanting}, Line{orb.LineString{{1, 0}, {150, 39}, {299, 70}}, 100}); len(links) != 0 {
		t.Errorf("beside a path: %+v", links)
	}
	if links := find(t, nil, Line{orb.LineString{{0, 0}, {90, 20}}, 100}); len(links) != 0 {
		t.Errorf("with no paths: %+v", links)
	}
}
