package config

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// CheckPolygon refuses a polygon whose inside is not well defined, and calls it by the name. Rings may touch.
func CheckPolygon(name string, polygon orb.Polygon) error {
	for _, ring := range polygon {
		switch {
		case len(ring) >= 3 && ring[0] != ring[len(ring)-1]:
			return fmt.Errorf("the outline of %s is not closed; end it with its first corner, %s", name, Corner(ring[0]))
		case len(ring) < 4:
			return fmt.Errorf("the outline of %s needs at least three different corners", name)
		}
	}
	if at, crossed := crossing(polygon); crossed {
		return fmt.Errorf("the outline of %s crosses itself at %s; list the corners in order round it, and keep holes apart", name, Corner(at))
	}
	inside := insideOf(polygon[0])
	for _, hole := range polygon[1:] {
		if slices.ContainsFunc(hole, func(p orb.Point) bool { return !inside(p) }) {
			return fmt.Errorf("the hole at %s lies outside the outline of %s; for separate pieces use MULTIPOLYGON", Corner(hole[0]), name)
		}
	}
	if planar.Area(polygon) <= 0 {
		return fmt.Errorf("%s covers nothing; its corners must not lie on one line", name)
	}
	return nil
}

// Corner words a position for a message, as WKT has it, to three decimals.
func Corner(p orb.Point) string {
	number := func(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }
	return number(p[0]) + " " + number(p[1])
}

// crossing finds two edges that pass through each other, sweeping from west to east.
func crossing(polygon orb.Polygon) (at orb.Point, found bool) {
	var edges [][2]orb.Point
	for _, ring := range polygon {
		for i := 1; i < len(ring); i++ {
			west, east := ring[i-1], ring[i]
			if west[0] > east[0] {
				west, east = east, west
			}
			edges = append(edges, [2]orb.Point{west, east})
		}
	}
	slices.SortStableFunc(edges, func(a, b [2]orb.Point) int { return cmp.Compare(a[0][0], b[0][0]) })
	for i, a := range edges {
		for _, b := range edges[i+1:] {
			if b[0][0] > a[1][0] {
				break
			}
			from, to := side(b, a[0]), side(b, a[1])
			if from*to < 0 && side(a, b[0])*side(a, b[1]) < 0 {
				t := from / (from - to)
				return orb.Point{a[0][0] + t*(a[1][0]-a[0][0]), a[0][1] + t*(a[1][1]-a[0][1])}, true
			}
		}
	}
	return orb.Point{}, false
}

// side is positive to the left of the edge and negative to its right. The conversions
// forbid a fused multiply-add, so that an edge's own ends give exactly zero.
func side(edge [2]orb.Point, p orb.Point) float64 {
	return float64((edge[1][0]-edge[0][0])*(p[1]-edge[0][1])) - float64((edge[1][1]-edge[0][1])*(p[0]-edge[0][0]))
}
