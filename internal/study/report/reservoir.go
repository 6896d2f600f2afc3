package report

import "math/rand/v2"

// reservoir is a uniform sample of any number of items, which is the same each time.
type reservoir[T any] struct {
	items      []T
	room, seen int
	random     *rand.Rand
}

func newReservoir[T any](room int) *reservoir[T] {
	return &reservoir[T]{room: max(room, 1), random: rand.New(rand.NewPCG(1, 1))}
}

func (r *reservoir[T]) add(item T) {
	if r.seen++; len(r.items) < r.room {
		r.items = append(r.items, item)
	} else if i := r.random.IntN(r.seen); i < r.room {
		r.items[i] = item
	}
}
