package config

import (
	"fmt"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Figure is a point, a line or a polygon of well-known text.
type Figure struct {
	Kind    string      // "POINT", "LINESTRING" or "POLYGON"
	Rings   orb.Polygon // a point or a line has one; no corner repeats the one before
	Heights [][]float64 // of each corner; nil if they have none
	Group   int         // in a collection that holds only collections, which of those it is in, from one; else zero
	at      position
}

// Place returns where the figure starts.
func (f Figure) Place() diag.Place { return f.at.place() }

// ReadWKT returns the figures in a file of well-known text. It may hold several geometries, comments,
// and, under a header that names a WKT or geometry column, other columns. It does not check polygons.
func ReadWKT(ref files.Ref, data []byte) ([]Figure, error) {
	r := newWKTReader(newSource(ref, data))
	table := wktHeader.Match(r.source.text)
	for len(r.tokens) > 0 {
		if kind, _ := wktTag(r.tokens[0].text); kind == "" && (table || r.tokens[0].text == ",") {
			r.tokens = r.tokens[1:]
		} else {
			r.geometry(0)
		}
	}
	if r.mistake != "" {
		return nil, diag.Errorf(r.mistakeAt.place(), "%s; write a polygon like %q", r.mistake, exampleArea)
	}
	return r.figures, nil
}

func parseWKT(text string) (polygons orb.MultiPolygon, err error) {
	r := newWKTReader(&source{text: []byte(text)})
	r.within = " in this area"
	if r.geometry(0); len(r.tokens) > 0 {
		r.fail("the end")
	}
	if r.mistake != "" {
		return nil, fmt.Errorf("%s; write it like %q", r.mistake, exampleArea)
	}
	for _, f := range r.figures {
		if f.Kind != "POLYGON" {
			return nil, fmt.Errorf("expected POLYGON or MULTIPOLYGON in this area, but found %q; write it like %q", f.Kind, exampleArea)
		}
		polygons = append(polygons, f.Rings)
	}
	if len(polygons) == 0 {
		return nil, fmt.Errorf("this area is empty; write it like %q", exampleArea)
	}
	return polygons, nil
}
