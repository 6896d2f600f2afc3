package place

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// threshold is a spot at which an area's outline lies on the floor, and the floor behind it.
type threshold struct {
	edge, inside navmesh.Point
}

// Rim returns points that lie a step inside an area, all along those parts of its outline that can be
// walked over. Whoever heads for the nearest comes in by the shortest way, anywhere along a wide door,
// and is in before slowing down. It returns none for a place that has no such outline.
func (pl *Place) Rim(mesh *navmesh.Mesh) (points []navmesh.Point) {
	if !pl.IsArea() {
		return nil
	}
	all := pl.thresholds(mesh)
	// Near a corner, a step in from one side is hardly inside the next, and would draw everybody to it.
	shallow := func(t threshold) bool {
		depth := t.inside.Pos.Dist(t.edge.Pos)
		return slices.ContainsFunc(all, func(other threshold) bool { return other.edge.Pos.Dist(t.inside.Pos) < 0.9*depth })
	}
	kept := slices.DeleteFunc(slices.Clone(all), shallow)
	if len(kept) == 0 {
		kept = all
	}
	for _, t := range kept {
		points = append(points, t.inside)
	}
	return points
}

func (pl *Place) thresholds(mesh *navmesh.Mesh) (all []threshold) {
	const pitch = 0.2 // metres
	for at, across := range pl.outline(pitch) {
		if t, ok := pl.thresholdAt(mesh, at, across); ok {
			all = append(all, t)
		}
	}
	return all
}

func (pl *Place) thresholdAt(mesh *navmesh.Mesh, at, across geom.Vec2) (threshold, bool) {
	const onFloor, least = 0.1, 0.1 // metres
	near, _ := pl.Nearest(at.At(pl.Middle.Y))
	edge, ok := mesh.NearestIn(mesh.Component(near), at.At(near.Pos.Y), navmesh.Reach{Across: onFloor, Vertical: storey})
	if !ok {
		return threshold{}, false
	}
	for _, depth := range [...]float32{0.5, -0.5, 0.25, -0.25, 0.12, -0.12} {
		inside, _ := mesh.Ray(edge, edge.Pos.Flat().Add(across.Scale(depth)))
		outside, _ := mesh.Ray(edge, edge.Pos.Flat().Sub(across.Scale(depth)))
		if inside.Pos.Dist(edge.Pos) >= least && pl.Contains(inside.Pos) && !pl.Contains(outside.Pos) {
			return threshold{edge, inside}, true
		}
	}
	return threshold{}, false
}
