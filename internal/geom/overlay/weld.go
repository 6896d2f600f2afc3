package overlay

import (
	"cmp"
	"slices"
)

// Weld closes the cracks that rounding leaves between shapes that were drawn to touch. A corner within
// reach of an earlier shape's corner moves there, and a side within reach of another shape's corner
// bends through it. A shape's own narrow gaps stay. Rounding cannot part two sides that lie along an axis,
// so the others have a reach of their own, slanted.
func Weld(shapes []Shape, reach, slanted float64) []Shape {
	w := welder{reach: reach, slanted: slanted}
	for i, shape := range shapes {
		for _, s := range shape {
			w.corners, w.owners = append(w.corners, s.From), append(w.owners, i)
		}
	}
	w.index = IndexPoints(w.corners)
	moved := w.gather()
	w.index = IndexPoints(w.corners)
	welded := make([]Shape, len(shapes))
	for i, shape := range shapes {
		for _, s := range shape {
			welded[i] = w.bend(welded[i], i, Segment{moved[ownCorner{i, s.From}], moved[ownCorner{i, s.To}]})
		}
	}
	return welded
}

type welder struct {
	corners        []Point
	owners         []int
	index          *Index
	reach, slanted float64
}

type ownCorner struct {
	shape int
	Point
}

// gather moves each corner to the nearest that is within reach and belongs to an earlier shape.
func (w *welder) gather() map[ownCorner]Point {
	moved := make(map[ownCorner]Point, len(w.corners))
	for i, p := range w.corners {
		nearest := w.reach
		w.index.Near(Segment{p, p}, int32(w.reach)+1, func(j int) {
			if d := (Segment{p, w.corners[j]}).Length(); d < nearest && w.owners[j] < w.owners[i] {
				nearest, w.corners[i] = d, w.corners[j]
			}
		})
		moved[ownCorner{w.owners[i], p}] = w.corners[i]
	}
	return moved
}

// bend appends a side of a shape, by way of the other shapes' corners that are within reach.
func (w *welder) bend(into Shape, shape int, s Segment) Shape {
	reach := w.reach
	if s.From.X != s.To.X && s.From.Z != s.To.Z {
		reach = w.slanted
	}
	var stops, own []Point
	w.index.Near(s, int32(reach)+1, func(j int) {
		p := w.corners[j]
		if w.owners[j] == shape {
			own = append(own, p)
		} else if along := s.Along(p); along > 0 && along < s.Along(s.To) && s.Distance(p) < reach {
			stops = append(stops, p)
		}
	})
	stops = slices.DeleteFunc(stops, func(p Point) bool { return slices.Contains(own, p) })
	slices.SortFunc(stops, func(p, q Point) int { return cmp.Or(cmp.Compare(s.Along(p), s.Along(q)), p.Compare(q)) })
	from := s.From
	for _, to := range append(stops, s.To) {
		if to != from {
			into, from = append(into, Segment{from, to}), to
		}
	}
	return into
}
