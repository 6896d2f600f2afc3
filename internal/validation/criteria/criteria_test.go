package criteria

import (
	"math"
	"testing"
)

func TestBands(t *testing.T) {
	for _, c := range []struct {
		band    Band
		text    string
		in, out float64
	}{
		{percent(1.9, 15), "1.615 to 2.185", 2.18, 2.19},
		{exactly(0), "0", 0, 1},
		{above(1), "above 1", 1.01, 1},
		{below(1), "below 1", 0.99, 1},
		{atLeast(2), "at least 2", 2, 1.99},
		{atMost(2), "at most 2", 2, math.NaN()},
		{reported(), "reported only", -7, math.NaN()},
	} {
		if c.band.String() != c.text || !c.band.Holds(c.in) || c.band.Holds(c.out) {
			t.Errorf("%q should read %q, and hold %g but not %g", c.band, c.text, c.in, c.out)
		}
	}
}

func TestCurves(t *testing.T) {
	for density, want := range map[float64][2]float64{0.25: {1.34, 1.34}, 1.14: {1.2, 0.98}, 2.26: {0.54, 0.52}, 6: {0.33, 0}} {
		if measured, weidmann := MeasuredSpeed(density), Weidmann(density); math.Abs(measured-want[0]) > 0.005 || math.Abs(weidmann-want[1]) > 0.005 {
			t.Errorf("at %g /m² the speeds are %g and %g, want %v", density, measured, weidmann, want)
		}
	}
}
