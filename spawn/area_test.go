package spawn_test

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/spawn"
)

func TestAreasHoldWhatTheirSettingsSay(t *testing.T) {
	for name, c := range map[string]struct {
		area    spawn.Area
		in, out orb.Point
	}{
		"circle ahead": {spawn.Area{Radius: 5, Centre: orb.Point{0, 10}}, orb.Point{0, 14}, orb.Point{0, 4}},
		"ring":         {spawn.Area{Radius: 5, Inner: 3}, orb.Point{-4, 0}, orb.Point{2, 0}},
		"sector":       {spawn.Area{Radius: 5, Angle: math.Pi / 2}, orb.Point{2, 3}, orb.Point{3, 2}},
		"turned right": {spawn.Area{Radius: 5, Angle: 1, Turn: math.Pi / 2}, orb.Point{4, 0}, orb.Point{-4, 0}},
		"box":          {spawn.Area{Width: 2, Length: 10}, orb.Point{0, 4}, orb.Point{4, 0}},
	} {
		if !c.area.Contains(c.in) || c.area.Contains(c.out) {
			t.Errorf("%s: should hold %v and not %v", name, c.in, c.out)
		}
	}
}

func TestAnOutlineAgreesWithItsArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "x") }
		a := spawn.Area{Centre: orb.Point{between(-5, 5), between(-5, 5)}, Turn: between(-7, 7), Width: between(1, 20), Length: between(1, 20)}
		if rapid.Bool().Draw(t, "round") {
			a.Radius, a.Inner, a.Angle = between(5, 10), between(0, 4), between(0, 7)
		}
		p, outline := orb.Point{between(-15, 15), between(-15, 15)}, a.Outline()
		if planar.DistanceFrom(outline, p) > 0.02 && a.Contains(p) != planar.PolygonContains(outline, p) {
			t.Fatalf("%+v and its outline disagree on %v", a, p)
		}
		if a.Contains(p) && math.Hypot(p[0], p[1]) > a.Reach()+1e-6 {
			t.Fatalf("%v is beyond the reach of %g", p, a.Reach())
		}
	})
}
