package config

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
	"github.com/paulmach/orb/planar"
)

// Area is one or more valid polygons in plan coordinates (east = x, north = −z), written as WKT.
// The zero Area is empty.
type Area struct {
	polygons orb.MultiPolygon
	bound    orb.Bound
}

// ParseArea reads a POLYGON, a MULTIPOLYGON, or a GEOMETRYCOLLECTION of them. It takes any spacing
// and case, drops an SRID and third and fourth coordinates, and refuses open and crossed rings.
func ParseArea(text string) (Area, error) {
	polygons, err := parseWKT(text)
	if err != nil {
		return Area{}, err
	}
	for _, polygon := range polygons {
		if err := CheckPolygon("this area", polygon); err != nil {
			return Area{}, err
		}
	}
	return Area{polygons, polygons.Bound()}, nil
}

// Empty reports whether the area was left out.
func (a Area) Empty() bool { return len(a.polygons) == 0 }

// Contains reports whether the point is inside, or on the outline.
func (a Area) Contains(east, north float64) bool {
	p := orb.Point{east, north}
	return a.bound.Contains(p) && planar.MultiPolygonContains(a.polygons, p)
}

// Bound returns the rectangle round the area.
func (a Area) Bound() orb.Bound { return a.bound }

// Size returns the square metres covered.
func (a Area) Size() float64 { return planar.Area(a.polygons) }

// Polygons returns the polygons, which the caller must not change.
func (a Area) Polygons() orb.MultiPolygon { return a.polygons }

// String returns the area as WKT.
func (a Area) String() string {
	switch len(a.polygons) {
	case 0:
		return ""
	case 1:
		return wkt.MarshalString(a.polygons[0])
	}
	return wkt.MarshalString(a.polygons)
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *Area) UnmarshalText(text []byte) (err error) {
	*a, err = ParseArea(string(text))
	return err
}

// MarshalText implements [encoding.TextMarshaler].
func (a Area) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// JSONSchema describes the type.
func (Area) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "WKT polygon", Type: "string", Examples: []any{exampleArea}}
}

const exampleArea = "POLYGON((0 0, 20 0, 20 15, 0 15, 0 0))"
