package town

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/world"
)

func TestSpotsAreLitAsTheyAreNamed(t *testing.T) {
	w, err := world.Load("town", world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const degree = math.Pi / 180
	level, sun := built(), w.Light.Sun
	toSun := geom.Facing((180 - sun.Azimuth) * degree).At(float32(math.Tan(float64(sun.Elevation * degree))))
	sight := scene.NewBVH(level, nil)
	for name, want := range map[string][]string{"sunny": {"sun"}, "green-lamp": {"green"}, "dark-lane": nil} {
		i := slices.IndexFunc(level.Markers, func(m scene.Marker) bool { return m.Name == name })
		if i < 0 {
			t.Fatalf("the town has no marker %q", name)
		}
		for _, height := range []float32{0.5, 1.7} {
			at := level.Markers[i].At.Add(vec{Y: height})
			var got []string
			if !sight.Blocked(at, at.Add(toSun.Scale(400))) {
				got = append(got, "sun")
			}
			for _, lamp := range level.Lights {
				switch {
				case lamp.At.Dist(at) > 0.8*lamp.Range || sight.Blocked(at, lamp.At): // near its range, a lamp has all but faded
				case lamp.Color == greenLamp.material.glow.Linear():
					got = append(got, "green")
				default:
					got = append(got, lamp.Name)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%v m above %s, the light comes from %q; want %q", height, name, got, want)
			}
		}
	}
}
