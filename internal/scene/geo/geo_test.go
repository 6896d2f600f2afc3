package geo

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"
)

func TestADegreeHasItsLengthOnTheEllipsoid(t *testing.T) {
	for latitude, want := range map[float64]orb.Point{0: {111319.5, 110574.3}, 60: {55800.0, 111412.3}, -45: {78846.8, 111131.8}} {
		p := Around(orb.Point{180, latitude})
		east, north := p.Metres(orb.Point{-179.999, latitude})[0], p.Metres(orb.Point{180, latitude + 0.001})[1]
		if math.Abs(1000*east-want[0]) > 0.2 || math.Abs(1000*north-want[1]) > 0.2 {
			t.Errorf("at %v°: %v and %v m, want %v", latitude, 1000*east, 1000*north, want)
		}
	}
}

func TestDegreesUndoesMetres(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Around(orb.Point{rapid.Float64Range(-180, 180).Draw(t, "lon"), rapid.Float64Range(-85, 85).Draw(t, "lat")})
		at := orb.Point{rapid.Float64Range(-1e4, 1e4).Draw(t, "east"), rapid.Float64Range(-1e4, 1e4).Draw(t, "north")}
		if back := p.Metres(p.Degrees(at)); planar.Distance(at, back) > 0.001 {
			t.Fatalf("%v came back as %v", at, back)
		}
	})
}

func TestTheAntipodeIsFarAway(t *testing.T) {
	if p := Around(orb.Point{0, 0}).Metres(orb.Point{180, 0}); math.Hypot(p[0], p[1]) < 1e6 {
		t.Errorf("it is at %v", p)
	}
}
