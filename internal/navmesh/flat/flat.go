// Package flat builds a navmesh from a level's polygons, with no voxels, so that a gap keeps its
// width at any angle and the time depends on the corners and not on the area.
//
// It outlines the sheets, takes the margin along the walls away, and cuts what is left of each
// cost into convex polygons.
package flat

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/geom/partition"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// Version changes whenever the same sheets and settings would give another mesh.
const Version = 2

// Radius is the inset for a world that gives none, in metres. It leaves a 0.5 m gate open.
const Radius = 0.15

// ErrNoFloor means that nowhere is far enough from the walls.
var ErrNoFloor = errors.New("the level has no floor to walk on")

// How far the rim may stray from the true inset, in metres. A gap has two sides, and keeps its width to 2 cm.
const (
	cornerTolerance = 0.0085 // the least that takes a right angle with two points at [Radius]
	curveTolerance  = 0.005
	curveTurn       = 0.4 // radians; a corner that turns less is part of a curve
)

// Build returns the navmesh of the sheets. It has no use for the settings' Height and Cell.
func Build(ctx context.Context, sheets []sheet.Sheet, settings navmesh.Settings) (*navmesh.Mesh, error) {
	for _, s := range sheets {
		if slope := math.Atan(s.Rise()) * 180 / math.Pi; slope > settings.Slope+0.1 {
			return nil, fmt.Errorf(`%s rises at %.0f°, and "slope" under "navmesh" allows %g°; make it longer, or raise that`, s.Name, slope, settings.Slope)
		}
	}
	var tiles []navmesh.Tile
	for i, outline := range sheet.Outlines(inset(sheets, settings), settings.Climb) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tile, err := tileOf(sheets[i].Plane, withoutSpecks(outline))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sheets[i].Name, err)
		}
		if len(tile.Polygons) > 0 {
			tiles = append(tiles, tile)
		}
	}
	if len(tiles) == 0 {
		return nil, ErrNoFloor
	}
	settings.Height = 2 * (sheet.HighestStep + 0.05) // edges within half of this are joined
	return navmesh.Assemble(tiles, sheet.Unit, settings), nil
}

// inset returns the sheets with the margins of their walls as obstacles.
func inset(sheets []sheet.Sheet, settings navmesh.Settings) []sheet.Sheet {
	outlines := sheet.Outlines(sheets, settings.Climb)
	for i, o := range outlines {
		outlines[i] = o.Simplified(curveTolerance, curveTurn)
	}
	sheets = slices.Clone(sheets)
	tolerance := cornerTolerance
	if slices.ContainsFunc(sheets, func(s sheet.Sheet) bool { return s.Rough }) {
		tolerance = max(tolerance, sheet.Square*settings.Radius)
	}
	for i, margin := range sheet.Margins(outlines, settings.Radius, tolerance) {
		sheets[i].Areas = append(outlines[i].Areas(), sheet.Area{Shape: margin})
	}
	return sheets
}

// withoutSpecks drops the islands, too small to stand on, that an inset leaves in a recess or between obstacles.
func withoutSpecks(outline sheet.Outline) (kept sheet.Outline) {
	const speck = 0.01 / (sheet.Unit * sheet.Unit) // a square decimetre
	degree := map[overlay.Point]int{}
	for _, e := range outline {
		degree[e.From]++
		degree[e.To]++
	}
	// A ring that touches nothing comes as a run of edges.
	for len(outline) > 0 {
		var ring overlay.Shape
		for _, e := range outline {
			if !e.Wall() || degree[e.To] != 2 || ring != nil && e.From != ring[len(ring)-1].To {
				break
			}
			ring = append(ring, e.Segment)
		}
		run := max(1, len(ring))
		if area := ring.Area(); area <= 0 || area >= speck || ring[0].From != ring[run-1].To {
			kept = append(kept, outline[:run]...)
		}
		outline = outline[run:]
	}
	return kept
}

func tileOf(plane sheet.Plane, outline sheet.Outline) (tile navmesh.Tile, err error) {
	for cost, edges := range outline.ByCost {
		segments := make([]partition.Segment, len(edges))
		for i, e := range edges {
			segments[i] = partition.Segment{From: partition.Point(e.From), To: partition.Point(e.To), Open: !e.Wall()}
		}
		polygons, err := partition.Convex(segments)
		if err != nil {
			return tile, err
		}
		for _, corners := range polygons {
			tile.Polygons = append(tile.Polygons, navmesh.Polygon{Corners: corners, Cost: cost})
		}
	}
	low, high := outline.Rim().Bounds()
	tile.Surfaces = []navmesh.Surface{surfaceOf(plane, low, high)}
	return tile, nil
}

func surfaceOf(plane sheet.Plane, low, high overlay.Point) navmesh.Surface {
	metres := func(x, z int32) geom.Vec2 { return geom.Vec2{X: float32(x) * sheet.Unit, Z: float32(z) * sheet.Unit} }
	s := navmesh.Surface{Min: metres(low.X, low.Z), Step: metres(high.X-low.X, high.Z-low.Z), Columns: 2, Rows: 2}
	for _, p := range []overlay.Point{low, {X: high.X, Z: low.Z}, {X: low.X, Z: high.Z}, high} {
		s.Heights = append(s.Heights, float32(plane.At(p)))
	}
	return s
}
