package lighting_test

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/world"
)

func parse(light string) (*world.World, error) {
	return world.Parse(files.Disk("w.json"), []byte(`{"scene": {"file": "x.glb"},`+"\n"+`"light": `+light+`}`), world.Options{})
}

func TestColoursAndDefaults(t *testing.T) {
	w, err := parse(`{"lamps": {"a": {"at": [0, 3, 0], "color": "#ff8000"}}, "sun": {"color": [1, 0.5, 0]}}`)
	if err != nil {
		t.Fatal(err)
	}
	lamp, sun := w.Light.Lamps["a"], w.Light.Sun
	if lamp.Color[0] != 1 || lamp.Color[1] < 0.215 || lamp.Color[1] > 0.217 || lamp.Intensity != 20 || sun.Color != (lighting.Color{1, 0.5, 0}) || sun.Elevation != 48 {
		t.Errorf("lamp %+v, sun %+v", lamp, sun)
	}
}

func TestMistakesNameTheirPlaceAndCure(t *testing.T) {
	for light, cure := range map[string]string{
		`{"quality": "hgih"}`:                                                     `"high"`,
		`{"sun": {"color": "red"}}`:                                               "#rrggbb",
		`{"sky": {"zenith": [255, 0, 0]}}`:                                        "from 0 to 1",
		`{"lamps": {"a": {}}}`:                                                    `add "at"`,
		`{"probes": {"heights": [1]}}`:                                            "layers",
		`{"probes": {"heights": [2, 1]}}`:                                         "more than 2",
		`{"probes": {"boxes": {"a": {}}}}`:                                        "two corners",
		`{"lamps": {"a": {"at": [0, 0, 0], "direction": [0, 0, 0]}}}`:             "straight down",
		`{"lamps": {"a": {"at": [0, 0, 0], "inner": 50}}}`:                        `raise "outer"`,
		`{"probes": {"boxes": {"a": {"min": [1, 0, 0], "max": [0, 1, 1]}}}}`:      "swap",
		`{"probes": {"boxes": {"a": {"min": [0, 0, 0], "max": [900, 90, 900]}}}}`: `raise its "spacing"`,
	} {
		if _, err := parse(light); err == nil || !strings.Contains(err.Error(), "w.json:2:") || !strings.Contains(err.Error(), cure) {
			t.Errorf("%s: got %v, want a place and %q", light, err, cure)
		}
	}
}
