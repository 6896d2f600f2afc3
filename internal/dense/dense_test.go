package dense

import (
	"slices"
	"testing"
)

func TestGrowingKeepsWhatWasThereAndAddsZeros(t *testing.T) {
	var s []int64
	for _, n := range []int{0, 3, 2, 1 << 18, 1 << 20} {
		want := append(slices.Clone(s), make([]int64, max(0, n-len(s)))...)
		if s = Grow(s, n); !slices.Equal(s, want) || cap(s) != len(want) {
			t.Fatalf("grown to %d, it has %d elements in room for %d, or other values", n, len(s), cap(s))
		}
		for i := range s {
			Fetch(&s[i])
			s[i] = int64(i + n)
		}
	}
}
