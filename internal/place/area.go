package place

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
	"github.com/paulmach/orb/planar"
)

// Area is a flat region in plan coordinates (east = x, north = −z), written as WKT.
// The zero Area holds nothing.
type Area struct {
	Shape orb.MultiPolygon
	bound orb.Bound
}

// Empty reports whether no area was given.
func (a *Area) Empty() bool { return len(a.Shape) == 0 }

// Bound returns the box round the area.
func (a *Area) Bound() orb.Bound { return a.bound }

// Contains reports whether the point in plan coordinates lies inside.
func (a *Area) Contains(p orb.Point) bool {
	return !a.Empty() && a.bound.Contains(p) && planar.MultiPolygonContains(a.Shape, p)
}

// MarshalText returns the WKT.
func (a Area) MarshalText() ([]byte, error) {
	switch len(a.Shape) {
	case 0:
		return nil, nil
	case 1:
		return wkt.Marshal(a.Shape[0]), nil
	}
	return wkt.Marshal(a.Shape), nil
}

// UnmarshalText reads a POLYGON, a MULTIPOLYGON or a collection of them.
func (a *Area) UnmarshalText(text []byte) error {
	geometry, err := wkt.Unmarshal(plainWKT(string(text)))
	if err != nil {
		return errors.New(`this is not a WKT polygon; write it as "POLYGON((0 0, 20 0, 20 15, 0 15, 0 0))"`)
	}
	shape, err := polygons(geometry)
	if err != nil {
		return err
	}
	if len(shape) == 0 {
		return errors.New("the area is empty; give it at least three corners")
	}
	for _, polygon := range shape {
		for _, ring := range polygon {
			if err := checkRing(ring); err != nil {
				return err
			}
		}
	}
	*a = Area{shape, shape.Bound()}
	return nil
}

var (
	wktSRID       = regexp.MustCompile(`^SRID=\d+ ?; ?`)
	wktDimensions = regexp.MustCompile(`POLYGON ?(ZM|Z|M)\b`)
	wktPadding    = regexp.MustCompile(` ?([(),]) ?`)
	wktExtra      = regexp.MustCompile(`([(,][^ (),]+ [^ (),]+)( [^ (),]+){1,2}`)
)

// plainWKT rewrites what GIS tools save, and people type, in the one spelling that orb reads.
func plainWKT(text string) string {
	text = strings.ToUpper(strings.Join(strings.Fields(text), " "))
	text = wktSRID.ReplaceAllString(text, "")
	flat := wktDimensions.ReplaceAllString(text, "POLYGON")
	hasMore := flat != text
	flat = wktPadding.ReplaceAllString(flat, "$1")
	if hasMore {
		return wktExtra.ReplaceAllString(flat, "$1")
	}
	return flat
}

func polygons(g orb.Geometry) (all orb.MultiPolygon, err error) {
	switch g := g.(type) {
	case orb.Polygon:
		if len(g) > 0 {
			all = orb.MultiPolygon{g}
		}
	case orb.MultiPolygon:
		all = g
	case orb.Collection:
		for _, part := range g {
			more, err := polygons(part)
			if err != nil {
				return nil, err
			}
			all = append(all, more...)
		}
	default:
		return nil, fmt.Errorf("a %s covers no ground; use a POLYGON", strings.ToUpper(g.GeoJSONType()))
	}
	return all, nil
}

func checkRing(ring orb.Ring) error {
	for _, p := range ring {
		if sum := p[0] + p[1]; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return errors.New("a corner is not a finite number")
		}
	}
	if len(ring) > 0 && ring[0] != ring[len(ring)-1] {
		return fmt.Errorf("the outline is open; end it with its first corner, %v %v", ring[0][0], ring[0][1])
	}
	for i := 1; i < len(ring); i++ {
		for j := i + 2; j < len(ring); j++ {
			if cross(ring[i-1], ring[i], ring[j-1], ring[j]) {
				return fmt.Errorf("the outline crosses itself after the corner %v %v; list the corners in order round it", ring[i-1][0], ring[i-1][1])
			}
		}
	}
	if len(ring) < 4 || planar.Area(ring) == 0 {
		return errors.New("the outline covers no ground; give it at least three corners that are not in a line")
	}
	return nil
}

// cross reports whether the segments ab and cd pass through each other.
func cross(a, b, c, d orb.Point) bool {
	side := func(p, q, r orb.Point) float64 { return (q[0]-p[0])*(r[1]-p[1]) - (q[1]-p[1])*(r[0]-p[0]) }
	return side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0
}
