package overlay

import (
	"cmp"
	"slices"
)

// Index finds the segments near another. It is a tree of boxes, each half of its parent's segments.
type Index struct {
	items []item
	boxes []box // the children of i are 2i+1 and 2i+2
}

type item struct {
	box
	number int32
}

type box struct{ low, high Point }

const leafSize = 8

func boxOf(s Segment) box { return box{s.From, s.From}.with(box{s.To, s.To}) }

func (b box) with(c box) box {
	return box{Point{min(b.low.X, c.low.X), min(b.low.Z, c.low.Z)}, Point{max(b.high.X, c.high.X), max(b.high.Z, c.high.Z)}}
}

func (b box) meets(c box) bool {
	return b.low.X <= c.high.X && c.low.X <= b.high.X && b.low.Z <= c.high.Z && c.low.Z <= b.high.Z
}

// near reports whether the segment meets the box, once that has grown by reach on every side.
func (b box) near(s Segment, reach int32) bool {
	b = box{Point{b.low.X - reach, b.low.Z - reach}, Point{b.high.X + reach, b.high.Z + reach}}
	if !b.meets(boxOf(s)) {
		return false
	}
	dx, dz := s.delta()
	return abs(s.Side(b.low)+s.Side(b.high)) <= abs(dx)*int64(b.high.Z-b.low.Z)+abs(dz)*int64(b.high.X-b.low.X)
}

// NewIndex indexes segments by their place in the slice.
func NewIndex(segments []Segment) *Index {
	x := &Index{items: make([]item, len(segments)), boxes: make([]box, 4*len(segments)/leafSize+3)}
	for i, s := range segments {
		x.items[i] = item{boxOf(s), int32(i)}
	}
	if len(segments) > 0 {
		x.build(0, x.items)
	}
	return x
}

// IndexPoints is [NewIndex] for points.
func IndexPoints(points []Point) *Index {
	segments := make([]Segment, len(points))
	for i, p := range points {
		segments[i] = Segment{p, p}
	}
	return NewIndex(segments)
}

func (x *Index) build(node int, items []item) {
	b := items[0].box
	for _, it := range items {
		b = b.with(it.box)
	}
	if x.boxes[node] = b; len(items) <= leafSize {
		return
	}
	if b.high.X-b.low.X > b.high.Z-b.low.Z {
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.low.X+a.high.X, b.low.X+b.high.X) })
	} else {
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.low.Z+a.high.Z, b.low.Z+b.high.Z) })
	}
	x.build(2*node+1, items[:len(items)/2])
	x.build(2*node+2, items[len(items)/2:])
}

// Near visits every segment that comes within reach of s, and some that are further.
func (x *Index) Near(s Segment, reach int32, visit func(i int)) { x.walk(0, x.items, s, reach, visit) }

func (x *Index) walk(node int, items []item, s Segment, reach int32, visit func(i int)) {
	switch {
	case !x.boxes[node].near(s, reach):
	case len(items) > leafSize:
		x.walk(2*node+1, items[:len(items)/2], s, reach, visit)
		x.walk(2*node+2, items[len(items)/2:], s, reach, visit)
	default:
		for _, it := range items {
			if it.near(s, reach) {
				visit(int(it.number))
			}
		}
	}
}
