package streetmap

import (
	"math"

	"github.com/paulmach/orb"
)

func minus(a, b orb.Point) orb.Point { return orb.Point{a[0] - b[0], a[1] - b[1]} }

// moved returns p plus so many times d.
func moved(p, d orb.Point, times float64) orb.Point {
	return orb.Point{p[0] + d[0]*times, p[1] + d[1]*times}
}

func dot(a, b orb.Point) float64   { return a[0]*b[0] + a[1]*b[1] }
func cross(a, b orb.Point) float64 { return a[0]*b[1] - a[1]*b[0] }
func left(d orb.Point) orb.Point   { return orb.Point{-d[1], d[0]} }

func distance(a, b orb.Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// towards returns the unit vector from a to b, or zero if they are one point.
func towards(a, b orb.Point) orb.Point {
	if a == b {
		return orb.Point{}
	}
	return moved(orb.Point{}, minus(b, a), 1/distance(a, b))
}

// onSegment returns the point between a and b that is nearest to p.
func onSegment(a, b, p orb.Point) orb.Point {
	d := towards(a, b)
	return moved(a, d, max(0, min(distance(a, b), dot(minus(p, a), d))))
}

// rectangle returns the corners of one round a centre, whose length lies along a unit vector.
func rectangle(centre, along orb.Point, length, width float64) []orb.Point {
	a, b, side := moved(centre, along, -length/2), moved(centre, along, length/2), left(along)
	return []orb.Point{moved(a, side, -width/2), moved(b, side, -width/2), moved(b, side, width/2), moved(a, side, width/2)}
}
