package config

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
)

// wktReader reads polygons from well-known text. orb's own parser refuses much that real
// tools write (line ends, doubled spaces, POLYGON Z, an SRID) and accepts NaN.
type wktReader struct {
	tokens []string
	err    error
}

var (
	wktSRID  = regexp.MustCompile(`^\s*SRID\s*=\s*\d+\s*;`)
	wktToken = regexp.MustCompile(`[(),]|[^\s\pZ(),]+`)
)

func parseWKT(text string) (orb.MultiPolygon, error) {
	r := wktReader{tokens: wktToken.FindAllString(wktSRID.ReplaceAllString(strings.ToUpper(text), ""), -1)}
	polygons := r.geometry(0)
	if len(r.tokens) > 0 {
		r.fail("the end")
	}
	if r.err == nil && len(polygons) == 0 {
		r.err = fmt.Errorf("this area is empty; write it like %q", exampleArea)
	}
	return polygons, r.err
}

// fail keeps the first mistake, and ends the reading.
func (r *wktReader) fail(expected string) {
	found := "nothing more"
	if len(r.tokens) > 0 {
		found = strconv.Quote(abridge(r.tokens[0]))
	}
	if r.err == nil {
		r.err = fmt.Errorf("expected %s in this area, but found %s; write it like %q", expected, found, exampleArea)
	}
	r.tokens = nil
}

func (r *wktReader) take(token string) bool {
	if len(r.tokens) == 0 || r.tokens[0] != token {
		return false
	}
	r.tokens = r.tokens[1:]
	return true
}

// list reads items between brackets, or EMPTY.
func (r *wktReader) list(item func()) {
	if r.take("EMPTY") {
		return
	}
	if !r.take("(") {
		r.fail(`"("`)
		return
	}
	for item(); r.take(","); {
		item()
	}
	if !r.take(")") {
		r.fail(`"," or ")"`)
	}
}

// tag takes the name of a geometry, with its Z, M or ZM joined to it or apart.
func (r *wktReader) tag(name string) bool {
	if r.take(name) {
		_ = r.take("Z") || r.take("M") || r.take("ZM")
		return true
	}
	return r.take(name+"Z") || r.take(name+"M") || r.take(name+"ZM")
}

func (r *wktReader) geometry(depth int) (polygons orb.MultiPolygon) {
	polygon := func() {
		var rings orb.Polygon
		r.list(func() { rings = append(rings, r.ring()) })
		if rings != nil {
			polygons = append(polygons, rings)
		}
	}
	switch {
	case r.tag("POLYGON"):
		polygon()
	case r.tag("MULTIPOLYGON"):
		r.list(polygon)
	case depth < deepest && r.tag("GEOMETRYCOLLECTION"):
		r.list(func() { polygons = append(polygons, r.geometry(depth+1)...) })
	default:
		r.fail("POLYGON or MULTIPOLYGON")
	}
	return polygons
}

// ring reads corners, less any that repeats the one before.
func (r *wktReader) ring() (ring orb.Ring) {
	r.list(func() {
		var coordinates []float64
		for len(r.tokens) > 0 && len(coordinates) < 4 {
			x, err := strconv.ParseFloat(r.tokens[0], 64)
			if err != nil || !(math.Abs(x) <= Farthest) {
				break
			}
			coordinates, r.tokens = append(coordinates, x), r.tokens[1:]
		}
		if len(coordinates) < 2 {
			r.fail("a corner of two numbers with a space between them")
		} else if p := (orb.Point{coordinates[0], coordinates[1]}); len(ring) == 0 || p != ring[len(ring)-1] {
			ring = append(ring, p)
		}
	})
	return ring
}
