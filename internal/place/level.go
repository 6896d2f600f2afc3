package place

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

// Level is what places are laid onto.
type Level struct {
	Mesh    *navmesh.Mesh
	Start   navmesh.Point
	Origin  r3.Vec
	Markers []scene.Marker

	AllFloor bool // the mesh is a plan's, so its doors are drawn to their widths
}

// Snap finds the floor at a point that a world names, and reports through the point's scope if
// there is none. Floor that the start leads to comes first only if it is close by.
func (l Level) Snap(at diag.Scope, p config.Point) navmesh.Point {
	g, local := newGround(l), geom.Local(p.Vec(), l.Origin)
	point, ok := g.snap(local, slotReach, true)
	if !ok {
		point, ok = g.snap(local, pointReach, true)
	}
	switch {
	case !ok:
		at.Errorf("the point %s has no floor near it; check its position, and that y is its height", g.format(local))
		return l.Start
	case !g.reachable(point):
		at.Warnf("nobody can reach the point %s from the start; move it, or open a way to it", g.format(local))
	}
	return point
}

// Survey reports whether an area covers any floor, and whether it covers one reachable floor above another.
func (l Level) Survey(area config.Area, heights *[2]float64) (covers, stacked bool) {
	r := areaRegion(area, heights, l.Origin)
	points, stacked := newGround(l).cover(&r)
	return len(points) > 0, stacked
}

// MostOpen returns the direction in which the floor runs farthest from p, looking as far as length.
func MostOpen(mesh *navmesh.Mesh, p navmesh.Point, length float32) (way geom.Vec2) {
	longest := float32(-1)
	for i := range 8 {
		try := geom.Facing(float32(i) * math.Pi / 4)
		end, _ := mesh.Ray(p, p.Pos.Flat().Add(try.Scale(length)))
		if run := end.Pos.Flat().Dist(p.Pos.Flat()); run > longest+0.01 {
			way, longest = try, run
		}
	}
	return way
}
