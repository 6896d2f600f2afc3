package place

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// ground answers what laying out places asks of the navmesh.
type ground struct {
	Level
	boxes []geom.Box // round each polygon, flat; made when first needed
}

func newGround(level Level) *ground { return &ground{Level: level} }

func (g *ground) reachable(p navmesh.Point) bool { return g.Mesh.Reachable(g.Start, p) }

// snap finds the floor at p. If joined is set, floor that the start leads to comes before nearer
// floor that it does not, such as a table top.
func (g *ground) snap(p geom.Vec3, across float32, joined bool) (navmesh.Point, bool) {
	for _, vertical := range [...]float32{storey, 2 * storey} {
		reach := navmesh.Reach{Across: across, Vertical: vertical}
		if point, ok := g.Mesh.NearestIn(g.Mesh.Component(g.Start), p, reach); ok && joined {
			return point, true
		}
		if point, ok := g.Mesh.Nearest(p, reach); ok {
			return point, true
		}
	}
	return navmesh.Point{}, false
}

// preferReachable drops the points that the start does not lead to, unless that is all of them.
func (g *ground) preferReachable(points []navmesh.Point) []navmesh.Point {
	if !slices.ContainsFunc(points, g.reachable) {
		return points
	}
	return slices.DeleteFunc(points, func(p navmesh.Point) bool { return !g.reachable(p) })
}

// cover returns points on a grid over the region's floors, and whether one reachable floor lies above another.
func (g *ground) cover(r *region) (points []navmesh.Point, stacked bool) {
	const wanted, enough, finest = 200, 24, 0.1
	box := r.Bounds()
	floor := g.Mesh.Bounds()
	low := geom.Vec2{X: max(box.Min.X, floor.Min.X), Z: max(box.Min.Z, floor.Min.Z)}
	high := geom.Vec2{X: min(box.Max.X, floor.Max.X), Z: min(box.Max.Z, floor.Max.Z)}
	if low.X >= high.X || low.Z >= high.Z {
		return nil, false
	}
	step := max(2*finest, geom.Sqrt((high.X-low.X)*(high.Z-low.Z)/wanted))
	// A thin or scattered region slips through a coarse grid.
	for tries := 0; tries < 6 && step >= finest && len(points) < enough; tries, step = tries+1, step/2 {
		points, stacked = g.grid(r, low, high, step)
	}
	return points, stacked
}

func (g *ground) grid(r *region, low, high geom.Vec2, step float32) (points []navmesh.Point, stacked bool) {
	heights := map[[2]int]float32{}
	for poly, box := range g.polyBoxes() {
		from := geom.Vec2{X: max(box.Min.X, low.X), Z: max(box.Min.Z, low.Z)}.Sub(low).Scale(1 / step)
		to := geom.Vec2{X: min(box.Max.X, high.X), Z: min(box.Max.Z, high.Z)}.Sub(low).Scale(1 / step)
		for x := geom.Floor(from.X); float32(x) <= to.X; x++ {
			for z := geom.Floor(from.Z); float32(z) <= to.Z; z++ {
				flat := low.Add(geom.Vec2{X: float32(x) + 0.5, Z: float32(z) + 0.5}.Scale(step))
				if !geom.Encloses(g.Mesh.Poly(int32(poly)).Corners, flat) {
					continue
				}
				point := navmesh.Point{Pos: flat.At(g.Mesh.Height(int32(poly), flat)), Poly: int32(poly)}
				if !r.Contains(point.Pos) {
					continue
				}
				points = append(points, point)
				if g.reachable(point) {
					other, seen := heights[[2]int{x, z}]
					stacked = stacked || seen && geom.Abs(other-point.Pos.Y) > storey
					heights[[2]int{x, z}] = point.Pos.Y
				}
			}
		}
	}
	return points, stacked
}

func (g *ground) polyBoxes() []geom.Box {
	for poly := len(g.boxes); poly < g.Mesh.Polys(); poly++ {
		g.boxes = append(g.boxes, geom.EmptyBox().WithFlat(g.Mesh.Poly(int32(poly)).Corners))
	}
	return g.boxes
}

// beside returns the floor next to an area that holds none, as a doorway against a wall does:
// the navmesh keeps its distance from walls.
func (g *ground) beside(r *region) (points []navmesh.Point) {
	floor := g.Mesh.Bounds()
	low, high := max(r.low, floor.Min.Y), min(r.high, floor.Max.Y)
	reach := navmesh.Reach{Across: g.Mesh.Inset() + Arrival, Vertical: (high-low)/2 + 0.1}
	for _, polygon := range r.area.Polygons() {
		p := geom.FromPlan(polygon.Bound().Center(), g.Origin).At((low + high) / 2)
		if point, ok := g.Mesh.NearestIn(g.Mesh.Component(g.Start), p, reach); ok && low <= high {
			points = append(points, point)
		}
	}
	return points
}

// along returns the floor that an area which holds none touches, to within so many metres, all along
// its outline, and whether it touches one floor above another.
func (g *ground) along(r *region, touching float32) (points []navmesh.Point, stacked bool) {
	const pitch = 0.25 // metres
	floor := g.Mesh.Bounds()
	low, high := max(r.low, floor.Min.Y), min(r.high, floor.Max.Y)
	bands := 1 + geom.Floor((high-low)/storey)
	band := (high - low) / float32(bands)
	reach := navmesh.Reach{Across: g.Mesh.Inset() + touching, Vertical: band/2 + 0.01}
	for at := range r.outline(pitch) {
		first := len(points)
		for j := range bands {
			if point, ok := g.Mesh.NearestIn(g.Mesh.Component(g.Start), at.At(low+(float32(j)+0.5)*band), reach); ok {
				points = append(points, point)
				stacked = stacked || point.Pos.Y-points[first].Pos.Y > storey
			}
		}
	}
	return points, stacked
}

// format writes a point as the user would.
func (g *ground) format(p geom.Vec3) string {
	world := p.World(g.Origin)
	return fmt.Sprintf("[%.1f, %.1f, %.1f]", world.X, world.Y, world.Z)
}
