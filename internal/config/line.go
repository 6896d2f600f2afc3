package config

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
)

// Line is two or more points in plan coordinates (east = x, north = −z), written as a WKT LINESTRING.
type Line orb.LineString

const exampleLine = "LINESTRING(20 6, 20 8)"

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Line) UnmarshalText(text []byte) error {
	points, err := wkt.UnmarshalLineString(strings.Join(strings.Fields(string(text)), " "))
	if err != nil || len(points) < 2 {
		return fmt.Errorf("this is not a line; write it like %q", exampleLine)
	}
	*l = Line(points)
	return nil
}

// MarshalText implements [encoding.TextMarshaler].
func (l Line) MarshalText() ([]byte, error) { return wkt.Marshal(orb.LineString(l)), nil }

// JSONSchema describes the type.
func (Line) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "WKT line", Type: "string", Examples: []any{exampleLine}}
}
