package overlay

import (
	"cmp"
	"slices"
	"sort"
)

// Edge is a piece of one or more outlines that no other meets, except at its ends.
type Edge struct {
	Segment
	Left, Right Cover
}

// stroke is a segment that runs from its lesser end, with what crossing it to the left adds to the cover.
type stroke struct {
	Segment
	change Cover
}

func strokeOf(s Segment, change Cover) stroke {
	if s.From.Compare(s.To) > 0 {
		return stroke{s.Reversed(), change.negated()}
	}
	return stroke{s, change}
}

// Arrange cuts the shapes' outlines wherever they meet, and returns the pieces.
func Arrange(shapes []Shape) []Edge {
	var strokes []stroke
	for i, shape := range shapes {
		once := Cover{{int32(i), 1}}
		for _, s := range shape {
			if s.From != s.To {
				strokes = append(strokes, strokeOf(s, once))
			}
		}
	}
	return sweep(merged(snapped(merged(strokes))))
}

// merged makes one stroke of those that coincide, and drops those that cancel.
func merged(strokes []stroke) []stroke {
	slices.SortFunc(strokes, func(a, b stroke) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	kept := strokes[:0]
	for _, s := range strokes {
		if last := len(kept) - 1; last >= 0 && kept[last].Segment == s.Segment {
			kept[last].change = kept[last].change.plus(s.change)
		} else {
			kept = append(kept, s)
		}
	}
	return slices.DeleteFunc(kept, func(s stroke) bool { return len(s.change) == 0 })
}

// sweep finds the covers of strokes that do not cross. A line moves over the corners in order, and each
// stroke takes its right side from the one below it on that line. Outlines are closed, so wherever
// a stroke ends and none starts, the covers above and below already agree.
func sweep(strokes []stroke) []Edge {
	slices.SortFunc(strokes, func(a, b stroke) int { return cmp.Or(a.From.Compare(b.From), cmp.Compare(0, a.Side(b.To))) })
	ends := make([]Point, len(strokes))
	for i, s := range strokes {
		ends[i] = s.To
	}
	slices.SortFunc(ends, Point.Compare)

	edges := make([]Edge, len(strokes))
	var line []int32 // the edges that it crosses, from below
	for i, s := range strokes {
		for ; ends[0].Compare(s.From) <= 0; ends = ends[1:] {
			at := sort.Search(len(line), func(k int) bool { return edges[line[k]].Side(ends[0]) <= 0 })
			line = slices.Delete(line, at, at+1)
		}
		at := sort.Search(len(line), func(k int) bool { return edges[line[k]].Side(s.From) < 0 })
		var below Cover
		if at > 0 {
			below = edges[line[at-1]].Left
		}
		edges[i] = Edge{s.Segment, below.plus(s.change), below}
		line = slices.Insert(line, at, int32(i))
	}
	return edges
}
