package spawn

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// ground is the points gathered into cells: those of one square, one floor and one zone.
// People are counted, and wanted, by the cell.
type ground struct {
	squares lattice
	points  []Point
	order   []int32 // indices of points, by square and then by cell
	cells   []cell  // by square
	starts  []int32 // by square, and one more: its first cell
}

type cell struct {
	from, to int32 // its part of ground.order
	zone     int32
	centre   r3.Vec
	area     float64 // m²

	// What the last survey found, if round is the spawner's.
	round   uint64
	eye     int32   // the nearest viewer of those who ask for the greatest density
	shape   int32   // the area that asks for it
	density float64 // a m², before the zone's factor
	want    float64 // people
	have    float64
	account int32

	stocked float64 // the want for which the cell was last filled as new ground
	watched float64 // how much of the last few seconds it spent in plain view, 0 to 1
}

// floorGap is the difference in height, in metres, that parts two floors in one square.
const floorGap = 1.9

// newGround gathers the points into squares of about that size.
func newGround(points []Point, size float64) ground {
	const mostSquares = 1 << 22
	g := ground{points: points, order: make([]int32, len(points))}
	var bounds orb.Bound
	total := 0.0
	for i, p := range points {
		if i == 0 {
			bounds = plan(p.At).Bound()
		}
		bounds, total, g.order[i] = bounds.Extend(plan(p.At)), total+p.Ground, int32(i)
	}
	// A square much smaller than a point's share of the ground would often hold none.
	size = max(size, 1.25*math.Sqrt(total/float64(max(1, len(points)))))
	for (bounds.Max[0]-bounds.Min[0]+size)*(bounds.Max[1]-bounds.Min[1]+size) > mostSquares*size*size {
		size *= 2
	}
	g.squares = newLattice(bounds, size)

	square := make([]int, len(points))
	for i, p := range points {
		square[i] = g.squares.index(plan(p.At))
	}
	slices.SortFunc(g.order, func(a, b int32) int {
		p, q := &points[a], &points[b]
		return cmp.Or(square[a]-square[b], p.Zone-q.Zone, cmp.Compare(p.At.Y, q.At.Y), int(a-b))
	})
	g.starts = make([]int32, g.squares.count()+1)
	from := 0
	for i, a := range g.order {
		if i+1 < len(g.order) {
			b := g.order[i+1]
			if square[a] == square[b] && points[a].Zone == points[b].Zone && points[b].At.Y-points[a].At.Y < floorGap {
				continue
			}
		}
		g.addCell(from, i+1)
		g.starts[square[a]+1]++
		from = i + 1
	}
	for i := range g.squares.count() {
		g.starts[i+1] += g.starts[i]
	}
	return g
}

func (g *ground) addCell(from, to int) {
	c := cell{from: int32(from), to: int32(to), zone: int32(g.points[g.order[from]].Zone)}
	for _, i := range g.order[from:to] {
		c.centre = r3.Add(c.centre, r3.Scale(1/float64(to-from), g.points[i].At))
		c.area += g.points[i].Ground
	}
	g.cells = append(g.cells, c)
}

// cellAt returns the cell of someone standing at p, or −1 if no point is near.
func (g *ground) cellAt(p r3.Vec) int32 {
	square := g.squares.index(plan(p))
	if from, to := g.starts[square], g.starts[square+1]; to == from+1 {
		if c := &g.cells[from]; math.Abs(c.centre.Y-p.Y) < floorGap && across2(c.centre, p) < 2*g.squares.size*g.squares.size {
			return from
		}
	}
	best, least := g.nearestIn(square, p, -1, g.squares.size*g.squares.size*4)
	if least > floorGap*floorGap {
		for square := range g.squares.near(plan(p), min(math.Sqrt(least), g.squares.size)) {
			best, least = g.nearestIn(square, p, best, least)
		}
	}
	return best
}

// nearestIn improves on a cell and the squared distance of its nearest point, if the square can.
func (g *ground) nearestIn(square int, p r3.Vec, best int32, least float64) (int32, float64) {
	const storeyWeight = 4 // a metre up counts as two across, so that people stay with their own floor
	for c := g.starts[square]; c < g.starts[square+1]; c++ {
		for _, i := range g.order[g.cells[c].from:g.cells[c].to] {
			at := g.points[i].At
			if d := across2(at, p) + storeyWeight*(at.Y-p.Y)*(at.Y-p.Y); d < least {
				best, least = c, d
			}
		}
	}
	return best, least
}

// pointIn returns one of the cell's points, by its share of the ground, given a random number in [0, 1).
func (g *ground) pointIn(c *cell, u float64) int {
	left := u * c.area
	for _, i := range g.order[c.from : c.to-1] {
		if left -= g.points[i].Ground; left < 0 {
			return int(i)
		}
	}
	return int(g.order[c.to-1])
}
