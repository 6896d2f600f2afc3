package game

import (
	"image/color"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/client-g3n/internal/signs"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// aimedAt returns the floor under the crosshair, or under the mouse while that is free.
func (g *Game) aimedAt() (floor navmesh.Point, ok bool) {
	level, camera := g.state.Level, g.frame.Camera
	ray := camera.Forward()
	if p := g.works.pointer; p != nil && !g.Captured() {
		ray = camera.Ray(p.X, p.Y)
	}
	far, mesh := level.Cast(camera.Eye, ray, worksRange), level.Baked.Mesh
	if far >= worksRange {
		return floor, false
	}
	return mesh.NearestIn(mesh.Component(level.Baked.Start), camera.Eye.Add(ray.Scale(far)), navmesh.Reach{Across: 2, Vertical: 2})
}

// obstacleAt returns the index of the latest obstacle that covers a point, or −1.
func (g *Game) obstacleAt(floor geom.Vec3) int {
	at := floor.World(g.state.Level.World.Origin)
	for i, o := range slices.Backward(g.works.placed) {
		if at.Y >= o.heights[0] && at.Y <= o.heights[1] && planar.PolygonContains(o.area, orb.Point{at.X, -at.Z}) {
			return i
		}
	}
	return -1
}

// obstacleOn returns a square round a point, which faces the camera and reaches as high and low as the ground does.
func (g *Game) obstacleOn(floor navmesh.Point) obstacle {
	level := g.state.Level
	out := geom.Facing(g.frame.Camera.Heading).Scale(obstacleSides[g.works.side] / 2)
	ring, low, high := orb.Ring{}, floor.Pos.Y, floor.Pos.Y
	for range 4 {
		corner := floor.Pos.Flat().Add(out).Add(out.Perp())
		reached, _ := level.Baked.Mesh.Ray(floor, corner)
		ring, low, high, out = append(ring, corner.Plan(level.World.Origin)), min(low, reached.Pos.Y), max(high, reached.Pos.Y), out.Perp()
	}
	y := level.World.Origin.Y
	return obstacle{area: orb.Polygon{append(ring, ring[0])}, heights: [2]float64{y + float64(low-headroom), y + float64(high+headroom)}}
}

func (g *Game) outline(o obstacle, tint color.NRGBA) {
	level := g.state.Level
	height := float32((o.heights[0]+o.heights[1])/2 - level.World.Origin.Y)
	for _, ring := range signs.Rings(o.area, level.World.Origin) {
		signs.Fence(signs.Drape(ring, height, level.Baked.Mesh), tint, &g.frame.Sketch.Marks)
	}
}
