package rng

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestTheGeneratorIsSplitMix64(t *testing.T) {
	var s Stream
	if got := s.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Errorf("%#x", got)
	}
}

func TestStreamsWithNeighbouringKeysAreUnrelated(t *testing.T) {
	var a, b []float64
	for i := range uint64(20000) {
		first, second := New(1, i), New(1, i+1)
		a, b = append(a, first.Normal()), append(b, second.Normal())
	}
	mean, sd := stat.MeanStdDev(a, nil)
	if r := stat.Correlation(a, b, nil); math.Abs(mean) > 0.03 || math.Abs(sd-1) > 0.03 || math.Abs(r) > 0.03 {
		t.Errorf("mean %g, sd %g, correlation %g", mean, sd, r)
	}
	if New(1, 2) == New(2, 1) || New(1, 2) != New(1).Sub(2) {
		t.Error("keys must count in their order")
	}
}
