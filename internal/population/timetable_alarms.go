package population

import (
	"cmp"
	"container/heap"
)

// alarm wakes a student for their next departure.
type alarm struct {
	time    float64
	student int32
	count   uint32 // of their alarms
	atDoor  bool   // it is their turn to come out
}

// alarms is a heap, the earliest first. It goes round heap.Push and heap.Pop, which would allocate.
type alarms []alarm

func (h *alarms) add(a alarm) {
	*h = append(*h, a)
	heap.Fix(h, len(*h)-1)
}

func (h *alarms) take() alarm {
	first, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	if *h = (*h)[:last]; last > 0 {
		heap.Fix(h, 0)
	}
	return first
}

func (h *alarms) Len() int      { return len(*h) }
func (h *alarms) Swap(i, j int) { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *alarms) Push(a any)    { *h = append(*h, a.(alarm)) }

func (h *alarms) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (h *alarms) Less(i, j int) bool {
	a, b := &(*h)[i], &(*h)[j]
	return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.student, b.student)) < 0
}
