package voxel

import (
	"cmp"
	"fmt"
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
)

const thinner = `delete the copies that lie over one another, or mark foliage "decoration" in scene.markup`

// checkBudget refuses a level that would take too long, before any tile is made. Faces count as far as they are over or under its floor.
func (s *soup) checkBudget(floor geom.Box) error {
	const sliver = tileCells // voxels' worth of work to find that a long face misses a tile
	var voxels, covered float64
	for ref := range s.solids {
		t := s.triangle(ref)
		box := geom.EmptyBox().With(t.corners[0]).With(t.corners[1]).With(t.corners[2])
		wide := float64(min(box.Max.X, floor.Max.X) - max(box.Min.X, floor.Min.X))
		deep := float64(min(box.Max.Z, floor.Max.Z) - max(box.Min.Z, floor.Min.Z))
		if wide < 0 || deep < 0 {
			continue
		}
		area, tiles := min(math.Abs(t.normal.y)/2, wide*deep), wide*deep/math.Pow(tileCells*s.cell, 2)
		voxels += area/(s.cell*s.cell) + max(wide, deep)/s.cell + tiles*sliver
		covered += area
	}
	return cmp.Or(limit.Voxels.Check(voxels, s.coarser(floor)), limit.Layers.Check(covered/float64(floor.Size().X)/float64(floor.Size().Z), thinner))
}

func (s *soup) coarser(floor geom.Box) string {
	return fmt.Sprintf(`the floor is %.0f by %.0f m and a cell %.3g m, so check "scale" in "scene", delete any stray vertex, or raise "cell" in "navmesh"`,
		floor.Size().X, floor.Size().Z, s.cell)
}
