// Package overlay lays flat shapes over one another, on a lattice of integers.
//
// [Combine] gives unions, intersections and differences; [Arrange] tells which shapes lie on each
// side of every edge. Crossings are moved to the lattice by snap rounding (Hobby 1999), and every
// decision is exact, so whatever goes in, no two edges that come out cross and none runs through a
// corner. Nothing moves by more than half a lattice diagonal.
package overlay

import (
	"cmp"
	"math"
)

// Farthest bounds the magnitude of a coordinate.
const Farthest = 1 << 26

// Point is a node of the lattice.
type Point struct{ X, Z int32 }

// Round returns the node that is nearest to a position.
func Round(x, z float64) Point { return Point{int32(math.Floor(x + 0.5)), int32(math.Floor(z + 0.5))} }

// Compare orders points by X, and then by Z.
func (p Point) Compare(q Point) int {
	if p.X != q.X {
		return cmp.Compare(p.X, q.X)
	}
	return cmp.Compare(p.Z, q.Z)
}

// Segment is a piece of an outline. What it bounds lies on its left, where [Segment.Side] is positive.
type Segment struct{ From, To Point }

// Reversed returns the segment from its end to its start.
func (s Segment) Reversed() Segment { return Segment{s.To, s.From} }

func (s Segment) delta() (dx, dz int64) { return int64(s.To.X - s.From.X), int64(s.To.Z - s.From.Z) }

// Side is positive when p lies to the left of the segment's line, and zero when it is on it.
func (s Segment) Side(p Point) int64 {
	dx, dz := s.delta()
	return dx*int64(p.Z-s.From.Z) - dz*int64(p.X-s.From.X)
}

// Along rises as p moves in the segment's direction: from zero at its start to its squared length at its end.
func (s Segment) Along(p Point) int64 {
	dx, dz := s.delta()
	return dx*int64(p.X-s.From.X) + dz*int64(p.Z-s.From.Z)
}

// At returns the node nearest to the point that is a fraction t of the way along.
func (s Segment) At(t float64) Point {
	dx, dz := s.delta()
	return Round(float64(s.From.X)+t*float64(dx), float64(s.From.Z)+t*float64(dz))
}

// Length returns the distance between the ends.
func (s Segment) Length() float64 { return math.Sqrt(float64(s.Along(s.To))) }

// Angle returns the direction in radians, from +X towards +Z.
func (s Segment) Angle() float64 {
	dx, dz := s.delta()
	return math.Atan2(float64(dz), float64(dx))
}

// Distance returns how far p is from the nearest point of the segment.
func (s Segment) Distance(p Point) float64 {
	switch along := s.Along(p); {
	case along <= 0:
		return Segment{s.From, p}.Length()
	case along >= s.Along(s.To):
		return Segment{s.To, p}.Length()
	}
	return math.Abs(float64(s.Side(p))) / s.Length()
}

// Shape is closed outlines, as segments in any order. It covers the points that they wind round
// more often to the left than to the right, so shapes that are appended give their union.
type Shape []Segment

// Ring returns the outline through the corners, in their order.
func Ring(corners ...Point) Shape {
	ring := make(Shape, 0, len(corners))
	for i, p := range corners {
		if q := corners[(i+1)%len(corners)]; p != q {
			ring = append(ring, Segment{p, q})
		}
	}
	return ring
}

// Reversed returns the shape with every segment reversed.
func (s Shape) Reversed() Shape {
	reversed := make(Shape, len(s))
	for i, segment := range s {
		reversed[i] = segment.Reversed()
	}
	return reversed
}

// Area returns the area covered, with what is covered twice counted twice.
func (s Shape) Area() float64 {
	var twice int64
	for _, segment := range s {
		twice += segment.Side(s[0].From)
	}
	return float64(twice) / 2
}

// Rings splits the shape into closed outlines. Those that touch at a corner may come as one.
func (s Shape) Rings() (rings []Shape) {
	leaving := make(map[Point]Shape, len(s))
	for _, segment := range s {
		leaving[segment.From] = append(leaving[segment.From], segment)
	}
	for _, first := range s {
		var ring Shape
		for at := first.From; len(leaving[at]) > 0; at = ring[len(ring)-1].To {
			ring, leaving[at] = append(ring, leaving[at][0]), leaving[at][1:]
		}
		if ring != nil {
			rings = append(rings, ring)
		}
	}
	return rings
}

// Combine returns the outline of the points whose cover passes the rule. A cover that is empty must fail it.
func Combine(rule func(Cover) bool, shapes ...Shape) (result Shape) {
	for _, e := range Arrange(shapes) {
		if left := rule(e.Left); left == rule(e.Right) {
			continue
		} else if !left {
			e.Segment = e.Reversed()
		}
		result = append(result, e.Segment)
	}
	return result
}

// Union returns what any of the shapes covers.
func Union(shapes ...Shape) Shape {
	return Combine(func(c Cover) bool { return c.Top(0, len(shapes)) >= 0 }, shapes...)
}

// Subtract returns what the first shape covers and none of the others does.
func Subtract(shapes ...Shape) Shape {
	return Combine(func(c Cover) bool { return c.Top(0, len(shapes)) == 0 }, shapes...)
}

// Intersect returns what both shapes cover.
func Intersect(a, b Shape) Shape {
	return Combine(func(c Cover) bool { return c.Top(0, 1) == 0 && c.Top(1, 2) == 1 }, a, b)
}

// Bounds returns the least and the greatest corner of the box round the shape.
func (s Shape) Bounds() (low, high Point) {
	if len(s) == 0 {
		return Point{}, Point{}
	}
	b := boxOf(s[0])
	for _, segment := range s {
		b = b.with(boxOf(segment))
	}
	return b.low, b.high
}
