// Package sheet holds floors as polygons, for levels that are drawn flat: plans and maps.
//
// A [Sheet] is one plane, such as a storey or a flight of stairs. [Outlines] works out where each
// can be walked on and where it leads to another, and [Margins] gives the strips along its walls.
package sheet

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom/overlay"
)

// Unit is the metres between the nodes of the lattice. A power of two makes each node a float32.
const Unit = 1.0 / 2048

// Farthest is how far from the level's origin a node may lie and still be a float32, in metres.
const Farthest = 8000

// HighestStep is the greatest difference in height across which two sheets can be joined, in metres.
const HighestStep = 0.4

// Sheet is the floor that lies in one plane. Sheets must not pass within a metre of height over each other.
type Sheet struct {
	Name string // for messages
	Plane
	Areas []Area // each hides those before it
	Rough bool   // its walls are not drawn to the centimetre, so a margin may go square round their corners
}

// Area is a part of a sheet.
type Area struct {
	Shape overlay.Shape // in units, relative to the level's origin
	Cost  float32       // of walking a metre; zero for an obstacle
}

// Plane gives a height for every position.
type Plane struct {
	Height       float64 // at the level's origin, in metres
	RiseX, RiseZ float64 // metres a metre
}

// At returns the height at a node, in metres.
func (p Plane) At(node overlay.Point) float64 {
	return p.Height + (p.RiseX*float64(node.X)+p.RiseZ*float64(node.Z))*Unit
}

// Rise returns the metres gained in a metre straight uphill.
func (p Plane) Rise() float64 { return math.Hypot(p.RiseX, p.RiseZ) }

// Node returns the node nearest to a position in metres.
func Node(x, z float64) overlay.Point { return overlay.Round(x/Unit, z/Unit) }
