package spawn

import (
	"math"

	"github.com/paulmach/orb"
)

// Area is a flat shape that moves and turns with a viewer. Its coordinates are
// metres to the viewer's right and ahead of them, as on a map with the viewer facing north.
//
// With a Radius it is a circle, which Inner makes a ring and Angle a sector. Without, it is a box.
type Area struct {
	Radius float64
	Inner  float64 // radius of the hole
	Angle  float64 // from edge to edge of a sector; zero is all round

	Width, Length float64 // of a box: from left to right, and from back to front

	Centre   orb.Point
	Turn     float64 // clockwise about the centre, seen from above
	Vertical float64 // how far above and below the viewer's eye it reaches; zero is every floor

	Density float64 // people a square metre of walkable ground
}

// Contains reports whether the point lies in the area or on its edge.
func (a Area) Contains(p orb.Point) bool {
	s := newShape(a)
	return s.contains(p)
}

// Reach returns a distance from the viewer that none of the area is beyond.
func (a Area) Reach() float64 {
	if a.Radius > 0 {
		return math.Hypot(a.Centre[0], a.Centre[1]) + a.Radius
	}
	return math.Hypot(a.Centre[0], a.Centre[1]) + math.Hypot(a.Width, a.Length)/2
}

// Outline returns the area's edge, with a corner for every few degrees of an arc.
func (a Area) Outline() orb.Polygon {
	var rings orb.Polygon
	switch w, l := a.Width/2, a.Length/2; {
	case a.Radius <= 0:
		rings = orb.Polygon{{{-w, -l}, {w, -l}, {w, l}, {-w, l}}}
	case a.isSector():
		rings = orb.Polygon{append(arc(a.Radius, a.Angle/2, -a.Angle/2), arc(a.Inner, -a.Angle/2, a.Angle/2)...)}
	case a.Inner > 0:
		rings = orb.Polygon{arc(a.Radius, math.Pi, -math.Pi)[1:], arc(a.Inner, -math.Pi, math.Pi)[1:]}
	default:
		rings = orb.Polygon{arc(a.Radius, math.Pi, -math.Pi)[1:]}
	}
	sin, cos := math.Sincos(a.Turn)
	for r, ring := range rings {
		for i, p := range ring {
			ring[i] = orb.Point{a.Centre[0] + p[0]*cos + p[1]*sin, a.Centre[1] - p[0]*sin + p[1]*cos}
		}
		rings[r] = append(ring, ring[0])
	}
	return rings
}

// arc returns points between two bearings, which are clockwise from straight ahead.
func arc(radius, from, to float64) orb.Ring {
	const step = math.Pi / 36
	if radius <= 0 {
		return orb.Ring{{}}
	}
	steps := math.Ceil(math.Abs(to-from) / step)
	ring := make(orb.Ring, int(steps)+1)
	for i := range ring {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/steps)
		ring[i] = orb.Point{radius * sin, radius * cos}
	}
	return ring
}

func (a Area) isSector() bool { return a.Angle > 0 && a.Angle < 2*math.Pi }

// narrowest returns about how wide the area is where it is thin.
func (a Area) narrowest() float64 {
	switch {
	case a.Radius <= 0:
		return min(a.Width, a.Length)
	case a.isSector():
		return min(a.Radius-a.Inner, a.Angle*(a.Radius+a.Inner)/2)
	}
	return a.Radius - a.Inner
}

// shape is an area with its trigonometry done.
type shape struct {
	Area
	sin, cos float64 // of Turn
	edge     float64 // the cosine of half of Angle
}

func newShape(a Area) shape {
	s := shape{Area: a, edge: math.Cos(a.Angle / 2)}
	s.sin, s.cos = math.Sincos(a.Turn)
	return s
}

func (s *shape) contains(p orb.Point) bool {
	const slack = 1e-9 // metres, so that rounding leaves an outline inside its own area
	x, y := p[0]-s.Centre[0], p[1]-s.Centre[1]
	right, ahead := x*s.cos-y*s.sin, x*s.sin+y*s.cos
	if s.Radius <= 0 {
		return math.Abs(right) <= s.Width/2+slack && math.Abs(ahead) <= s.Length/2+slack
	}
	d := math.Sqrt(right*right + ahead*ahead)
	return d <= s.Radius+slack && d >= s.Inner-slack && (!s.isSector() || ahead >= d*s.edge-slack)
}
