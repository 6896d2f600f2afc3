package study

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// floorsOf returns the heights at which floors begin: the fewest that part all ground from the ground above it.
func floorsOf(mesh *navmesh.Mesh, polys []int32) []float32 {
	const below = 0.3 // how far under a floor it begins, metres
	type gap struct{ low, high float32 }
	var gaps []gap
	used := map[int32]bool{}
	for _, i := range polys {
		used[i] = true
	}
	for _, i := range polys {
		// Either of two may be too large for its middle to be over the other, so each looks both ways.
		at := mesh.Centre(i).Pos
		for _, way := range [...]float32{-1, 1} {
			if other, ok := beyond(mesh, at, way); ok && used[other.Poly] {
				gaps = append(gaps, gap{min(at.Y, other.Pos.Y), max(at.Y, other.Pos.Y) - below})
			}
		}
	}
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Or(cmp.Compare(a.high, b.high), cmp.Compare(a.low, b.low)) })
	floors := []float32{mesh.Bounds().Min.Y - below}
	for _, g := range gaps {
		if g.low >= floors[len(floors)-1] {
			floors = append(floors, g.high)
		}
	}
	return floors
}

// beyond returns the ground straight above a position, or below it, past head height.
func beyond(mesh *navmesh.Mesh, at geom.Vec3, way float32) (navmesh.Point, bool) {
	const headRoom, stride = 1.5, 3.0 // metres
	bounds := mesh.Bounds()
	for y := at.Y + way*headRoom; y >= bounds.Min.Y && y <= bounds.Max.Y; y += way * stride {
		if p, ok := mesh.Nearest(at.Flat().At(y+way*stride/2), navmesh.Reach{Across: 0.01, Vertical: stride / 2}); ok {
			return p, true
		}
	}
	return navmesh.Point{}, false
}
