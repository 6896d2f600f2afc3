package stats

import (
	"math"
	"testing"
)

func TestEstimates(t *testing.T) {
	nan := math.NaN()
	// Student's own data: the hours of sleep that ten patients gained from two drugs.
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	for name, c := range map[string]struct{ got, want Estimate }{
		"two values":       {Of(1, 3).Estimate(), Estimate{2, 2, 12.7062}},
		"five values":      {Of(1, 2, 3, 4, 5).Estimate(), Estimate{5, 3, 2.77645 * math.Sqrt(0.5)}},
		"far from zero":    {Of(1e9+1, 1e9+3).Estimate(), Estimate{2, 1e9 + 2, 12.7062}},
		"a missing value":  {Of(1, nan, 3).Estimate(), Estimate{2, 2, 12.7062}},
		"equal values":     {Of(0.1, 0.1, 0.1).Estimate(), Estimate{3, 0.1, 0}},
		"one value":        {Of(7).Estimate(), Estimate{1, 7, nan}},
		"none":             {Of().Estimate(), Estimate{0, nan, nan}},
		"paired":           {Paired(first, second), Estimate{10, 1.58, 0.879886}},
		"Welch":            {Welch(Of(first...), Of(second...)), Estimate{10, 1.58, 1.785483}},
		"Welch, constants": {Welch(Of(1, 1), Of(4, 4, 4)), Estimate{2, 3, 0}},
		"Welch, one value": {Welch(Of(1), Of(3, 5)), Estimate{1, 3, nan}},
		"Welch, no values": {Welch(Of(), Of()), Estimate{0, nan, nan}},
	} {
		same := func(a, b float64) bool { return math.Abs(a-b) < 1e-4 || math.IsNaN(a) && math.IsNaN(b) }
		if c.got.N != c.want.N || !same(c.got.Mean, c.want.Mean) || !same(c.got.Margin, c.want.Margin) {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
	if !Paired(first, second).ExcludesZero() || Welch(Of(first...), Of(second...)).ExcludesZero() || Of(7).Estimate().ExcludesZero() {
		t.Error("only the paired difference excludes zero")
	}
}
