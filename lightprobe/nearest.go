package lightprobe

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// pointTree is a k-d tree laid out in one slice: the middle of a range splits it.
// Unlike gonum's it allocates nothing in a search and always breaks ties the same way.
type pointTree []treePoint

type treePoint struct {
	at    r3.Vec
	index int32
	axis  int8
}

type neighbour struct {
	distance2 float64
	index     int32
}

const leafPoints = 8

func newPointTree(n int, at func(i int) r3.Vec) pointTree {
	t := make(pointTree, n)
	for i := range t {
		t[i] = treePoint{at: at(i), index: int32(i)}
	}
	t.arrange()
	return t
}

func (t pointTree) arrange() {
	if len(t) <= leafPoints {
		return
	}
	box := noBounds()
	for i := range t {
		box = box.with(t[i].at)
	}
	axis := box.longestAxis()
	slices.SortFunc(t, func(a, b treePoint) int {
		return cmp.Compare(component(a.at, axis), component(b.at, axis))
	})
	middle := len(t) / 2
	t[middle].axis = int8(axis)
	t[:middle].arrange()
	t[middle+1:].arrange()
}

// nearest fills found, up to its capacity, with the points nearest to p, nearest first.
func (t pointTree) nearest(p r3.Vec, found []neighbour) []neighbour {
	if len(t) <= leafPoints {
		for i := range t {
			found = offer(found, neighbour{distance2(p, t[i].at), t[i].index})
		}
		return found
	}
	middle := len(t) / 2
	split := &t[middle]
	gap := component(p, int(split.axis)) - component(split.at, int(split.axis))
	near, far := t[:middle], t[middle+1:]
	if gap > 0 {
		near, far = far, near
	}
	found = near.nearest(p, found)
	if len(found) < cap(found) || gap*gap < found[len(found)-1].distance2 {
		found = far.nearest(p, offer(found, neighbour{distance2(p, split.at), split.index}))
	}
	return found
}

func offer(found []neighbour, n neighbour) []neighbour {
	if len(found) < cap(found) {
		found = found[:len(found)+1]
	} else if n.distance2 >= found[len(found)-1].distance2 {
		return found
	}
	i := len(found) - 1
	for ; i > 0 && found[i-1].distance2 > n.distance2; i-- {
		found[i] = found[i-1]
	}
	found[i] = n
	return found
}
