package spawnpoint

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

// DefaultStart returns a point among the level's detail, on the lowest floor that has at least a quarter
// of the largest's area, since the largest is often a roof. Of equally low ones it takes the largest.
// The ground inside a solid is no floor, unless there is no other.
func DefaultStart(level *scene.Scene, mesh *navmesh.Mesh, solids *scene.BVH) navmesh.Point {
	const equallyLow = 0.5 // metres
	all := slices.Clone(mesh.Components())
	slices.SortStableFunc(all, func(a, b navmesh.Component) int { return cmp.Compare(b.Area, a.Area) })

	var floors []navmesh.Component
	for _, c := range all {
		if len(floors) > 0 && c.Area < floors[0].Area/4 {
			break
		}
		if at, ok := inTheOpen(mesh, solids, c.Centre); ok {
			c.Centre = at
			floors = append(floors, c)
		}
	}
	if len(floors) == 0 {
		return all[0].Centre
	}
	// A floor is lower than another only if most of it is: a dip or a tilt does not make it so.
	lowest := float32(math.Inf(1))
	for _, c := range floors {
		lowest = min(lowest, medianHeight(mesh, mesh.Component(c.Centre)))
	}
	chosen := floors[max(0, slices.IndexFunc(floors, func(c navmesh.Component) bool { return c.Low <= lowest+equallyLow }))]
	return amongDetail(level, mesh, solids, chosen.Centre)
}

// Buried reports for each of the mesh's floors whether it is only the ground inside a solid: whether both its
// centre and the middle of its largest polygon lie in one.
func Buried(mesh *navmesh.Mesh, solids *scene.BVH) []bool {
	floors := mesh.Components()
	largest, buried := make([]int32, len(floors)), make([]bool, len(floors))
	for c := range floors {
		largest[c] = floors[c].Centre.Poly
	}
	for i := range int32(mesh.Polys()) {
		if poly := mesh.Poly(i); poly.Area > mesh.Poly(largest[poly.Component]).Area {
			largest[poly.Component] = i
		}
	}
	for c := range floors {
		buried[c] = !isOpen(solids, floors[c].Centre) && !isOpen(solids, middleOf(mesh, largest[c]))
	}
	return buried
}

// medianHeight returns the height below which half of a floor's area lies.
func medianHeight(mesh *navmesh.Mesh, component int32) float32 {
	middles := middlesOf(mesh, component)
	slices.SortFunc(middles, func(a, b navmesh.Point) int { return cmp.Compare(a.Pos.Y, b.Pos.Y) })
	for left := mesh.Components()[component].Area / 2; len(middles) > 1; middles = middles[1:] {
		if left -= mesh.Poly(middles[0].Poly).Area; left <= 0 {
			break
		}
	}
	return middles[0].Pos.Y
}

// middlesOf returns the middle of each polygon of a floor.
func middlesOf(mesh *navmesh.Mesh, component int32) (middles []navmesh.Point) {
	for i := range int32(mesh.Polys()) {
		if mesh.Poly(i).Component == component {
			middles = append(middles, middleOf(mesh, i))
		}
	}
	return middles
}

func isOpen(solids *scene.BVH, p navmesh.Point) bool {
	return !solids.Inside(p.Pos.Add(geom.Vec3{Y: 0.5}))
}

// inTheOpen returns the point, or if that is inside a solid, the nearest of some others on its floor that is not.
func inTheOpen(mesh *navmesh.Mesh, solids *scene.BVH, middle navmesh.Point) (best navmesh.Point, ok bool) {
	const samples = 32
	if isOpen(solids, middle) {
		return middle, true
	}
	component, clear := mesh.Component(middle), 0
	step := mesh.Components()[component].Area / samples
	covered := step / 2
	for i := range int32(mesh.Polys()) {
		poly := mesh.Poly(i)
		if poly.Component != component {
			continue
		}
		if covered += poly.Area; covered < step {
			continue
		}
		weight := int(covered / step)
		covered -= float32(weight) * step
		if p := middleOf(mesh, i); isOpen(solids, p) {
			if clear == 0 || p.Pos.Dist(middle.Pos) < best.Pos.Dist(middle.Pos) {
				best = p
			}
			clear += weight
		}
	}
	return best, 2*clear > samples
}

func middleOf(mesh *navmesh.Mesh, poly int32) navmesh.Point {
	var sum geom.Vec2
	corners := mesh.Poly(poly).Corners
	for _, c := range corners {
		sum = sum.Add(c)
	}
	middle := sum.Scale(1 / float32(len(corners)))
	return navmesh.Point{Pos: middle.At(mesh.Height(poly, middle)), Poly: poly}
}
