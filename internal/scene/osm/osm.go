// Package osm reads OpenStreetMap's data, as XML, PBF or GeoJSON, into tagged points, lines and rings.
// It knows nothing of what the tags mean.
//
// The PBF reader is our own because the usual one needs zlib's C headers whenever cgo is on.
package osm

import (
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
)

// Extract is what a file holds, in longitude and latitude.
type Extract struct {
	Features  []*Feature // nodes, ways and then relations, each in the order of their ids; for GeoJSON, as written
	Bounds    *orb.Bound // for which the file says that it is complete; may be nil
	Generator string     // the program that wrote it
}

// Feature is a node, a way or a multipolygon that has tags.
type Feature struct {
	ID    string            // as in "way/123"
	Place func() diag.Place // in its file. In JSON that takes a pass over all before it
	Tags  Tags

	Points       []orb.Point      // a node's one
	Lines        []orb.LineString // the stretches of a way that the file holds
	Outer, Inner []orb.Ring       // closed; a closed way has a line as well
	Clipped      bool             // the file lacks some of its nodes or members
}

// Runs yields the points, each line and each ring. They are the feature's own, and share no memory.
func (f *Feature) Runs(yield func([]orb.Point) bool) {
	if len(f.Points) > 0 && !yield(f.Points) {
		return
	}
	for _, line := range f.Lines {
		if !yield(line) {
			return
		}
	}
	for _, ring := range slices.Concat(f.Outer, f.Inner) {
		if !yield(ring) {
			return
		}
	}
}

// Bound returns the box round the feature.
func (f *Feature) Bound() orb.Bound {
	var all orb.MultiPoint
	for run := range f.Runs {
		all = append(all, run...)
	}
	return all.Bound()
}

// Tags are a feature's keys and values.
type Tags map[string]string

// Has reports whether the key is there, with any value but "no".
func (t Tags) Has(key string) bool { return t[key] != "" && t[key] != "no" }

// Is reports whether the key has one of the values.
func (t Tags) Is(key string, values ...string) bool { return slices.Contains(values, t[key]) }
