package priority

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type number int

func (a number) Before(b number) bool { return a < b }

func TestTheLeastComesFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q Queue[number]
		var sorted []number
		for _, n := range rapid.SliceOf(rapid.IntRange(-5, 10)).Draw(t, "steps") {
			if n >= 0 {
				q.Add(number(n))
				sorted = append(sorted, number(n))
				slices.Sort(sorted)
			} else if len(sorted) > 0 {
				if got := q.Take(); got != sorted[0] {
					t.Fatalf("took %d of %v", got, sorted)
				}
				sorted = sorted[1:]
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(q)), sorted) {
			t.Fatalf("it holds %v, want %v", q, sorted)
		}
	})
}

func TestAWarmQueueAllocatesNothing(t *testing.T) {
	q := make(Queue[number], 0, 2)
	if n := testing.AllocsPerRun(10, func() { q.Add(1000); q.Add(999); q.Take(); q.Take() }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
