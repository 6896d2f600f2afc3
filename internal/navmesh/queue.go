package navmesh

// queue is a binary heap of a search's cones and roots, least bound first.
// container/heap would allocate for each entry.
type queue []entry

type entry struct {
	bound float64
	item  int32 // a cone's index, or the complement of a root's
}

func (q *queue) push(bound float64, item int32) {
	*q = append(*q, entry{})
	h, i := *q, len(*q)-1
	for ; i > 0 && h[(i-1)/2].bound >= bound; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = entry{bound, item}
}

func (q *queue) pop() int32 {
	h := *q
	top, last := h[0], h[len(h)-1]
	*q = h[:len(h)-1]
	i := 0
	for child := 1; child < len(h)-1; child = 2*i + 1 {
		if h[child+1].bound < h[child].bound {
			child++
		}
		if last.bound <= h[child].bound {
			break
		}
		h[i], i = h[child], child
	}
	h[i] = last
	return top.item
}
