package cli

import (
	"slices"
	"testing"
)

func FuzzSeeds(f *testing.F) {
	f.Add("1,4-6, 5")
	f.Add("18446744073709551614-18446744073709551615")
	f.Fuzz(func(t *testing.T, text string) {
		var seeds Seeds
		if seeds.UnmarshalText([]byte(text)) != nil {
			return
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(seeds))); len(seeds) == 0 || len(distinct) != len(seeds) {
			t.Errorf("got %v", seeds)
		}
	})
}
