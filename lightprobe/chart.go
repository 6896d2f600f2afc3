package lightprobe

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// chart is a connected piece of surface, projected on a plane under a grid of nodes. The outer nodes
// lie on the piece's bounding rectangle, so filtering never reads beyond them and an atlas needs no gutters.
type chart struct {
	sides         []side
	u, v, axis    r3.Vec  // the plane's frame
	low, step     point   // of the grid
	columns, rows int     // of nodes; two or more
	nodes         []int32 // row by row, the index of each node's texel; noTexel where no triangle is near

	texels  []texel
	patches []patch
	shown   reflection
	light   []Texel // by node, once baked; nil if the whole chart is buried
}

const noTexel = -1

// point is a position in a chart's plane.
type point struct{ x, y float64 }

func (a point) minus(b point) point   { return point{a.x - b.x, a.y - b.y} }
func (a point) dot(b point) float64   { return a.x*b.x + a.y*b.y }
func (a point) cross(b point) float64 { return a.x*b.y - a.y*b.x }

// project returns where a position lies on the grid, in nodes from the first.
func (c *chart) project(p r3.Vec) point {
	return point{(r3.Dot(p, c.u) - c.low.x) / c.step.x, (r3.Dot(p, c.v) - c.low.y) / c.step.y}
}

// cellAt returns the first of the four nodes round a point of the grid, and how far beyond it the point lies.
func (c *chart) cellAt(p point) (node int, beyond point) {
	x, y := max(0, min(c.columns-2, int(p.x))), max(0, min(c.rows-2, int(p.y)))
	return y*c.columns + x, point{clamp(p.x - float64(x)), clamp(p.y - float64(y))}
}

// cell returns the four nodes of the cell that starts at a node.
func (c *chart) cell(node int) [4]int {
	return [4]int{node, node + 1, node + c.columns, node + c.columns + 1}
}

// unwrap divides the wanted sides into charts whose nodes are at most the spacing apart.
func (s *surfaces) unwrap(wanted []side, spacing float64) []chart {
	free := make([]bool, 2*len(s.triangles))
	for _, one := range wanted {
		free[one] = true
	}
	// Large triangles go first, as theirs is the best plane to project on.
	slices.SortStableFunc(wanted, func(a, b side) int { return cmp.Compare(s.areas[b.face()], s.areas[a.face()]) })
	var charts []chart
	for _, seed := range wanted {
		if free[seed] {
			axis := seed.turn(s.flat[seed.face()])
			if axis.Y > 0.85 {
				axis = up // keeps rolling ground in one piece
			}
			charts = s.lay(charts, s.grow(seed, axis, free), axis, spacing)
		}
	}
	return charts
}

// grow takes all the free sides that join the seed without a crease and roughly face along the axis.
// A shared corner is enough, since levels are full of edges that end half-way along another.
func (s *surfaces) grow(seed side, axis r3.Vec, free []bool) []side {
	const steepest = 0.6 // cos 53°
	const hub = 1000     // faces at a vertex, as in a fan, beyond which they are looked through only once
	free[seed] = false
	sides, hubs := []side{seed}, []int32(nil)
	for i := 0; i < len(sides); i++ {
		face := sides[i].face()
		for nth, vertex := range s.vertices[face] {
			if len(s.meeting[vertex]) > hub {
				if slices.Contains(hubs, vertex) {
					continue
				}
				hubs = append(hubs, vertex)
			}
			for _, other := range s.meeting[vertex] {
				next := sideOf(int(other.face), seed.back())
				if free[next] && r3.Dot(next.turn(s.flat[other.face]), axis) > steepest && s.continuous(corner{int32(face), int8(nth)}, other) {
					free[next], sides = false, append(sides, next)
				}
			}
		}
	}
	return sides
}

// lay appends a chart of the sides, or several if one would be mostly empty, too long, or cover itself as a spiral ramp does.
func (s *surfaces) lay(charts []chart, sides []side, axis r3.Vec, spacing float64) []chart {
	const longest, small, leastFill = 2048, 1024, 0.1
	c := chart{sides: sides, axis: axis}
	size := s.frame(&c)
	across, down := max(1, math.Ceil(size.x/spacing)), max(1, math.Ceil(size.y/spacing))
	c.columns, c.rows = int(min(across+1, longest)), int(min(down+1, longest))
	c.step = point{size.x / float64(c.columns-1), size.y / float64(c.rows-1)}
	area := 0.0
	for _, one := range sides {
		area += s.areas[one.face()]
	}
	var cut r3.Vec
	switch unwieldy := max(across, down) >= longest || across*down > small && area < leastFill*size.x*size.y; {
	case len(sides) == 1:
		return append(charts, c)
	case unwieldy && size.x > size.y:
		cut = c.u
	case unwieldy:
		cut = c.v
	case s.coversItself(&c):
		cut = axis
	default:
		return append(charts, c)
	}
	depth := func(one side) float64 { return r3.Dot(s.triangles[one.face()].at(1.0/3, 1.0/3), cut) }
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(depth(a), depth(b)) })
	return s.lay(s.lay(charts, sides[:len(sides)/2], axis, spacing), sides[len(sides)/2:], axis, spacing)
}

// frame turns a chart's grid to fit it, and returns its size. The grid stays level, or follows
// the world's axes, unless one that follows an edge of the first triangle is much smaller.
func (s *surfaces) frame(c *chart) (size point) {
	level := r3.Cross(up, c.axis)
	if r3.Norm2(level) < 0.01 {
		level = r3.Cross(c.axis, r3.Vec{Z: 1})
	}
	corners := &s.triangles[c.sides[0].face()].Corners
	least := math.Inf(1)
	for _, dir := range [...]r3.Vec{level, r3.Sub(corners[1], corners[0]), r3.Sub(corners[2], corners[1]), r3.Sub(corners[0], corners[2])} {
		v := unit(r3.Cross(c.axis, dir))
		u, box := r3.Cross(v, c.axis), noBounds()
		for _, one := range c.sides {
			for _, p := range s.triangles[one.face()].Corners {
				box = box.with(r3.Vec{X: r3.Dot(p, u), Y: r3.Dot(p, v)})
			}
		}
		extent := point{max(box.high.X-box.low.X, 1e-6), max(box.high.Y-box.low.Y, 1e-6)}
		if area := extent.x * extent.y; area < 0.7*least && v != (r3.Vec{}) {
			least, size, c.u, c.v, c.low = area, extent, u, v, point{box.low.X, box.low.Y}
		}
	}
	return size
}

// coversItself reports whether two parts of the surface lie over one node.
func (s *surfaces) coversItself(c *chart) bool {
	const apart = 0.1 // metres
	if !slices.ContainsFunc(c.sides, func(one side) bool { return r3.Dot(one.turn(s.flat[one.face()]), c.axis) < 0.99999 }) {
		return false
	}
	depths, found := make([]float64, c.columns*c.rows), false
	taken := make([]bool, len(depths))
	for _, one := range c.sides {
		triangle := &s.triangles[one.face()]
		c.raster(triangle, 0, func(node int, u, v, _ float64) {
			depth := r3.Dot(triangle.at(u, v), c.axis)
			found = found || taken[node] && math.Abs(depth-depths[node]) > apart
			depths[node], taken[node] = depth, true
		})
	}
	return found
}
