// Package partition cuts a flat shape with holes into few, well-proportioned convex polygons.
//
// It triangulates the shape (constrained Delaunay) and then removes every diagonal that it
// can, longest first (Hertel and Mehlhorn 1983). Coordinates are integers of magnitude below 2²⁶,
// so every decision on which side of a line a point lies is exact.
package partition

import (
	"cmp"
	"errors"
	"slices"
)

// Point is a node of the lattice.
type Point struct{ X, Z int32 }

// Side is positive when c lies on the positive side of the line from a to b, and zero when it is on it.
func Side(a, b, c Point) int64 {
	return int64(b.X-a.X)*int64(c.Z-a.Z) - int64(b.Z-a.Z)*int64(c.X-a.X)
}

// Segment is a piece of a shape's outline. The shape lies on its positive side.
type Segment struct {
	From, To Point
	Open     bool // becomes [Corner.Open]
}

// Corner is a node of a polygon, and the start of an edge.
type Corner struct {
	X, Z int32
	Open bool // the edge is a diagonal, or an open segment of the outline
}

// errTangled means that an outline crosses itself, runs through one of its own corners, or is not closed.
var errTangled = errors.New("the outline is tangled")

// mostCorners bounds a polygon, since queries take time in proportion.
const mostCorners = 12

// Convex returns the corners of polygons that cover the shape. The outline's segments may come in
// any order, and its rings may touch at corners.
func Convex(outline []Segment) ([][]Corner, error) {
	if len(outline) == 0 {
		return nil, nil
	}
	t, ends := triangulate(outline)
	for _, end := range ends {
		if !t.constrain(end[0], end[1]) {
			return nil, errTangled
		}
	}
	rim := make([]*Segment, len(t.start))
	for i, end := range ends {
		rim[t.edge(end[0], end[1])] = &outline[i]
	}
	inside, ok := t.interior(rim)
	if !ok {
		return nil, errTangled
	}
	return t.merge(inside, rim), nil
}

// interior marks the edges of the triangles that the rim encloses.
func (t *triangulation) interior(rim []*Segment) (inside []bool, ok bool) {
	inside = make([]bool, len(t.start))
	var waiting []int32
	for e, segment := range rim {
		if segment != nil {
			waiting = append(waiting, int32(e))
		}
	}
	for len(waiting) > 0 {
		e := waiting[len(waiting)-1]
		if waiting = waiting[:len(waiting)-1]; inside[e] {
			continue
		}
		inside[e] = true
		waiting = append(waiting, next(e))
		if rim[e] != nil {
			continue
		}
		if t.fixed[e] || t.twin[e] < 0 {
			return nil, false
		}
		waiting = append(waiting, t.twin[e])
	}
	return inside, true
}

// merge joins the triangles inside for as long as they stay convex.
func (t *triangulation) merge(inside []bool, rim []*Segment) [][]Corner {
	after, before := make([]int32, len(inside)), make([]int32, len(inside))
	var diagonals []int32
	for e := range int32(len(inside)) {
		after[e], before[e] = next(e), previous(e)
		if inside[e] && !t.fixed[e] && e < t.twin[e] {
			diagonals = append(diagonals, e)
		}
	}
	length := func(e int32) int64 {
		a, b := t.at(e), t.at(next(e))
		return int64(b.X-a.X)*int64(b.X-a.X) + int64(b.Z-a.Z)*int64(b.Z-a.Z)
	}
	corners := func(e int32) (n int) {
		for f := after[e]; f != e; f = after[f] {
			n++
		}
		return n
	}
	slices.SortStableFunc(diagonals, func(e, f int32) int { return cmp.Compare(length(f), length(e)) })
	for _, e := range diagonals {
		f := t.twin[e]
		if Side(t.at(before[e]), t.at(e), t.at(after[after[f]])) < 0 ||
			Side(t.at(before[f]), t.at(f), t.at(after[after[e]])) < 0 || corners(e)+corners(f) > mostCorners {
			continue
		}
		after[before[e]], before[after[f]] = after[f], before[e]
		after[before[f]], before[after[e]] = after[e], before[f]
		inside[e], inside[f] = false, false
	}
	var polygons [][]Corner
	for first := range int32(len(inside)) {
		var polygon []Corner
		for e := first; inside[e]; e = after[e] {
			inside[e] = false
			polygon = append(polygon, Corner{X: t.at(e).X, Z: t.at(e).Z, Open: rim[e] == nil || rim[e].Open})
		}
		if polygon != nil {
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}
