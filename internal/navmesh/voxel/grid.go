package voxel

import (
	"fmt"
	"math"

	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	tileCells = 128 // columns along a tile's side

	usualCell  = 0.15 // m
	usualCells = 90e6 // columns beyond which the cell, if it is ours to choose, grows
	coarsest   = 13   // usual cells to the widest; beyond this a level is surely in the wrong unit
	finest     = 3    // fine cells to a usual one
	mostRadius = 64   // cells
)

// grid is the settings in the terms of the voxels.
type grid struct {
	cell   float64 // m
	nodes  int     // cells of the finest grid to one of this
	inset  float64 // the radius, in cells
	radius int     // cells to erode
	crack  int     // columns of a gap in the floor that is filled in, at most
	margin int     // columns that a tile looks at beyond each of its sides
	width  int     // columns along a side, with both margins

	height float32 // m of head room
	climb  float32 // m
	rise   float32 // m that the steepest floor rises across one cell
	step   float32 // m between cells that are linked, at most
}

// grids are the sizes of cell that a level is built with.
type grids struct {
	*grid       // for all of it
	usual *grid // for the walls of a huge level, or nil
	fine  *grid // for narrow gaps, or nil
}

// chooseGrids returns those for a level with that area of floor. A cell that was given is used everywhere.
func chooseGrids(s navmesh.Settings, area float64) (g grids, err error) {
	if s.Cell != 0 {
		g.grid = newGrid(s, s.Cell, 1, 0)
	} else {
		wide := min(coarsest, int(math.Ceil(math.Sqrt(area/usualCells)/usualCell)))
		g.grid = newGrid(s, float64(wide)*usualCell, wide*finest, 0)
		if usual := newGrid(s, usualCell, finest, 0); wide > 1 && usual.radius <= mostRadius {
			g.usual = usual
		}
		if fine := newGrid(s, usualCell/finest, 1, finest+1); fine.radius <= mostRadius {
			g.fine = fine
		}
	}
	if g.radius > mostRadius {
		return g, fmt.Errorf(`a radius of %g m is over %d cells of %.3g m; raise "cell" in "navmesh"`, s.Radius, mostRadius, g.cell)
	}
	return g, nil
}

func newGrid(s navmesh.Settings, cell float64, nodes, crack int) *grid {
	g := &grid{cell: cell, nodes: nodes, crack: crack, inset: s.Radius / cell}
	g.radius = max(1, int(math.Ceil(min(g.inset, mostRadius+1)-1e-6)))
	g.margin = g.radius + crack + 3
	g.width = tileCells + 2*g.margin
	// The millimetre lets a step or a door of exactly the stated height pass.
	g.height, g.climb = float32(s.Height)-1e-3, float32(s.Climb)+1e-3
	g.rise = float32(g.cell * math.Tan(s.Slope*math.Pi/180))
	g.step = max(g.climb, g.rise+1e-3)
	return g
}
