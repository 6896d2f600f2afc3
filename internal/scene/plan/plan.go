// Package plan reads floor plans, from WKT and GeoJSON.
//
// A reader gives features: floors, stairs and obstacles. They are put on a lattice and gathered into
// sheets, from which the navmesh is built. Then slabs, walls, steps and lamps are made to stand on those.
package plan

import (
	"fmt"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

// The sizes of a building, in metres.
const (
	headRoom   = 2     // floors that are closer in height cannot pass over each other
	flatness   = 0.02  // how far a corner may lie from its polygon's plane
	weld       = 0.008 // a narrower crack between two polygons comes of rounding
	coarseWeld = 0.015 // the same for slanted sides, in a plan that was saved in whole centimetres
)

type kind uint8

const (
	floorKind kind = iota // a storey if it is level, and otherwise stairs or a ramp
	obstacleKind
	startKind
)

// feature is a thing in a plan, in the file's own coordinates.
type feature struct {
	kind    kind
	name    string // for messages
	place   func() diag.Place
	rings   orb.Polygon
	heights [][]float64 // by ring and corner
	width   float64     // metres; if it is above zero, the one ring is a line down the feature's middle
	cost    float32
	stairs  bool // it is said to slope
	mark    bool // it may only mark a part of the floor that comes before it
}

func (f *feature) errorf(format string, args ...any) *diag.Problem {
	return diag.Errorf(f.place(), "%s %s", f.name, fmt.Sprintf(format, args...))
}

// level gives every corner the same height.
func (f *feature) level(height float64) {
	f.heights = make([][]float64, len(f.rings))
	for i, ring := range f.rings {
		for range ring {
			f.heights[i] = append(f.heights[i], height)
		}
	}
}

// reader reads a format whose coordinates have scale metres in each unit.
type reader func(source *scene.Source, scale float64) ([]*feature, error)

func (read reader) draft(source *scene.Source, settings scene.Settings, _ *scene.Rules) (*scene.Draft, error) {
	if err := source.Check(limit.DrawingBytes, float64(len(source.Data)), simpler); err != nil {
		return nil, err
	}
	features, err := read(source, scaleOf(settings))
	if err != nil {
		return nil, err
	}
	frame, err := frameOf(source, features, settings)
	if err != nil {
		return nil, err
	}
	return assemble(source, features, frame)
}

func assemble(source *scene.Source, features []*feature, frame frame) (*scene.Draft, error) {
	if err := checkCorners(source, features); err != nil {
		return nil, err
	}
	pieces, err := frame.pieces(features)
	if err != nil {
		return nil, err
	}
	storeys, err := stack(source, pieces)
	if err != nil {
		return nil, err
	}
	d := &scene.Draft{Origin: frame.origin}
	for _, s := range storeys {
		d.Sheets = append(d.Sheets, s.Sheet)
	}
	for _, f := range features {
		if f.kind == startKind {
			at := frame.upright(f.rings[0][0], f.heights[0][0])
			d.Markers = append(d.Markers, scene.Placed[scene.Marker]{Item: scene.Marker{Kind: scene.StartMarker}, At: at, Facing: r3.Vec{Z: -1}})
		}
	}
	return d, erect(d, storeys)
}

// Parse returns the level that a text of WKT or GeoJSON describes, with its origin at zero: the
// corner "x y h" is at {x, h, −y}. It is for small plans that are written in code.
func Parse(text string) (*scene.Scene, error) {
	source, read := scene.Sealed("plan", []byte(text)), readWKT
	if isGeoJSON(source.Data) {
		read = readGeoJSON
	}
	features, err := read(source, 1)
	if err != nil {
		return nil, err
	}
	d, err := assemble(source, features, frame{scale: 1})
	if err != nil {
		return nil, err
	}
	s := d.Scene(d.Origin)
	s.Tidy()
	s.Warnings = source.Warnings
	return s, nil
}
