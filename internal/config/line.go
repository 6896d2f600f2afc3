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

// UnmarshalText implements [encoding.TextUnmarshaler]. It is as lenient as [ParseArea].
func (l *Line) UnmarshalText(text []byte) error {
	r := newWKTReader(&source{text: text})
	r.within = " in this line"
	if kind, _ := wktTag(r.next()); !strings.HasSuffix(kind, "LINESTRING") {
		r.fail("LINESTRING")
	}
	if r.geometry(0); len(r.tokens) > 0 {
		r.fail("the end")
	}
	if len(r.figures) != 1 || len(r.figures[0].Rings[0]) < 2 {
		r.stop(r.here(), "a line is one run of two or more different points")
	}
	if r.mistake != "" {
		return fmt.Errorf("%s; write it like %q", r.mistake, exampleLine)
	}
	*l = Line(r.figures[0].Rings[0])
	return nil
}

// MarshalText implements [encoding.TextMarshaler].
func (l Line) MarshalText() ([]byte, error) { return wkt.Marshal(orb.LineString(l)), nil }

// JSONSchema describes the type.
func (Line) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Title: "WKT line", Type: "string", Examples: []any{exampleLine}}
}
