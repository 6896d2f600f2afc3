package parallel

import (
	"slices"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	defer goleak.VerifyNone(t)
	rapid.Check(t, func(t *rapid.T) {
		var pool *Pool
		if workers := rapid.IntRange(-1, 5).Draw(t, "workers"); workers >= 0 {
			pool = NewPool(workers)
		}
		defer pool.Close()
		for range 3 {
			visits, chunk := make([]int, rapid.IntRange(0, 300).Draw(t, "n")), rapid.IntRange(1, 40).Draw(t, "chunk")
			pool.For(len(visits), chunk, func(worker, from, to int) {
				for i := from; i < to && worker < pool.Workers() && to-from <= chunk; i++ {
					visits[i]++
				}
			})
			if slices.ContainsFunc(visits, func(n int) bool { return n != 1 }) {
				t.Fatalf("%v", visits)
			}
		}
	})
}
