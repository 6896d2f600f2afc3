package world

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

func onCampus(keys string) (*World, error) {
	return Parse(files.Disk(filepath.Join("..", "..", "assets", "campus", "a.json")), []byte(`{"scene": {"file": "campus.osm"},`+"\n"+keys+`}`), Options{Variant: "v"})
}

func TestDegreesBecomeMetres(t *testing.T) {
	w, err := onCampus(`"start": {"lon": -29.999, "lat": 45.001, "height": 2}, "variants": {"v": {"places": {
		"site": {"area": "POLYGON((-30 45, -29.999 45, -29.999 45.001, -30 45.001, -30 45))"},
		"yard": {"area": "POLYGON((-30 45, -20 45, -20 55, -30 45))"},
		"post": {"at": "POINT(-30 45.001)"}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	for i, pair := range [][2]float64{
		{w.Start[0], 78.85}, {w.Start[1], 2}, {w.Start[2], -111.13}, {w.Places["post"].At[2], -111.13},
		{w.Places["site"].Area.Size() / 111.13, 78.85}, {w.Places["yard"].Area.Size(), 50},
	} {
		if math.Abs(pair[0]-pair[1]) > 0.01 {
			t.Errorf("%d: got %v, want %v", i, pair[0], pair[1])
		}
	}
}

func TestMistakesInDegrees(t *testing.T) {
	for keys, want := range map[string]string{
		`"start": {"lon": 45, "lat": -30}`: "a.json:2:10: longitude 45 and latitude -30 are far from the map",
		`"start": {"lon": -30}`:            "a.json:2:10: a point in degrees is",
		`"places": {"a": {"area": "POLYGON((45 -30, 45.001 -30, 45 -30.001, 45 -30))"}}`:                          "longitude comes first",
		`"start": {"lon": -30, "lat": 45}, "variants": {"v": {"scene": {"file": "../validation/gate/plan.wkt"}}}`: "the level is not a map",
	} {
		if !strings.Contains(keys, "variants") {
			keys += `, "variants": {"v": {}}`
		}
		if _, err := onCampus(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", keys, err)
		}
	}
}
