package overlay

import (
	"cmp"
	"math/bits"
	"slices"
)

// snapped bends each stroke through every hot node whose square it passes. A node is hot if a stroke
// ends there, or two cross in its square.
func snapped(strokes []stroke) []stroke {
	hot := hotNodes(strokes)
	index := IndexPoints(hot)
	pieces := make([]stroke, 0, 2*len(strokes))
	var stops []Point
	for _, s := range strokes {
		stops = stops[:0]
		index.Near(s.Segment, 1, func(i int) {
			if s.passes(hot[i]) {
				stops = append(stops, hot[i])
			}
		})
		slices.SortFunc(stops, func(p, q Point) int { return cmp.Compare(s.Along(p), s.Along(q)) })
		for i := 1; i < len(stops); i++ {
			pieces = append(pieces, strokeOf(Segment{stops[i-1], stops[i]}, s.change))
		}
	}
	return pieces
}

func hotNodes(strokes []stroke) (hot []Point) {
	segments := make([]Segment, len(strokes))
	for i, s := range strokes {
		segments[i] = s.Segment
	}
	index := NewIndex(segments)
	for i, s := range segments {
		hot = append(hot, s.From, s.To)
		index.Near(s, 0, func(j int) {
			if j > i && s.Crosses(segments[j]) {
				hot = append(hot, s.crossing(segments[j]))
			}
		})
	}
	slices.SortFunc(hot, Point.Compare)
	return slices.Compact(hot)
}

// CrossMoreThan reports whether the segments cross at more than so many places. It stores none of them.
func CrossMoreThan(segments []Segment, most int) bool {
	segments = slices.Clone(segments)
	slices.SortFunc(segments, func(a, b Segment) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	segments = slices.Compact(segments)
	index, count := NewIndex(segments), 0
	for i := 0; i < len(segments) && count <= most; i++ {
		index.Near(segments[i], 0, func(j int) {
			if j > i && segments[i].Crosses(segments[j]) {
				count++
			}
		})
	}
	return count > most
}

// Crosses reports whether the segments pass through each other, away from their ends.
func (s Segment) Crosses(t Segment) bool { return s.parts(t) && t.parts(s) }

func (s Segment) parts(t Segment) bool {
	from, to := s.Side(t.From), s.Side(t.To)
	return min(from, to) < 0 && max(from, to) > 0
}

// crossing returns the node in whose square two segments cross.
func (s Segment) crossing(t Segment) Point {
	before, after := abs(t.Side(s.From)), abs(t.Side(s.To))
	dx, dz := s.delta()
	return Point{s.From.X + share(dx, before, before+after), s.From.Z + share(dz, before, before+after)}
}

// share returns d × part / whole, with a half rounded up. The product may need more than 64 bits.
func share(d, part, whole int64) int32 {
	if d < 0 {
		return int32(d) + share(-d, whole-part, whole)
	}
	high, low := bits.Mul64(uint64(d), uint64(part))
	quotient, rest := bits.Div64(high, low, uint64(whole))
	if 2*rest >= uint64(whole) {
		quotient++
	}
	return int32(quotient)
}

// passes reports whether the segment meets the square of the points that round to p.
// Of that square's corners, only the least belongs to it.
func (s Segment) passes(p Point) bool {
	if !boxOf(s).meets(box{p, p}) {
		return false
	}
	dx, dz := s.delta()
	side := 2 * s.Side(p)
	return abs(side) < abs(dx)+abs(dz) || side == dx-dz
}

func abs(x int64) int64 { return max(x, -x) }
