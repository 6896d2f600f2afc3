// Package priority is a queue that gives the least of its items first.
package priority

// Item is what a [Queue] holds.
type Item[T any] interface {
	// Before reports whether the item is to be taken before another.
	Before(T) bool
}

// Queue is a binary heap, with the next item at index zero. The zero value is empty.
// Unlike container/heap, it allocates only to grow.
type Queue[T Item[T]] []T

// Add puts an item in.
func (q *Queue[T]) Add(item T) {
	*q = append(*q, item)
	h, i := *q, len(*q)-1
	for ; i > 0 && item.Before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = item
}

// Take removes the next item. There must be one.
func (q *Queue[T]) Take() T {
	h, n := *q, len(*q)-1
	first, last, i := h[0], h[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && h[child+1].Before(h[child]) {
			child++
		}
		if !h[child].Before(last) {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *q = last, h[:n]
	return first
}
