package ground

import (
	"math"
	"slices"
)

// Grid is a value for each square of each floor of a plan. The squares are the run's cells, or in a
// very large level blocks of them.
type Grid struct {
	Side float64 // of a square

	west, south   float64
	columns, rows int
	floors        [][]float32 // by rows from the south; nil where all is zero
}

// NewGrid returns a grid of zeros whose squares fit the cell with a centre at (x, y).
func (p *Plan) NewGrid(x, y float64) *Grid {
	const mostSquares, longest = 1 << 20, 4096
	width, height := p.Size()
	least := max(math.Sqrt(width*height*float64(len(p.Floors))/mostSquares), p.Side()/longest)
	g := &Grid{Side: p.Cell * math.Ceil(least/p.Cell), floors: make([][]float32, len(p.Floors))}
	edge := func(centre, limit float64) float64 {
		return centre - p.Cell/2 - math.Ceil((centre-p.Cell/2-limit)/g.Side)*g.Side
	}
	g.west, g.south = edge(x, p.Box.Left()), edge(y, p.Box.Bottom())
	g.columns, g.rows = int(width/g.Side)+2, int(height/g.Side)+2
	return g
}

// Blank returns a grid of zeros with the same squares.
func (g *Grid) Blank() *Grid {
	blank := *g
	blank.floors = make([][]float32, len(g.floors))
	return &blank
}

func (g *Grid) floor(n int) []float32 {
	if g.floors[n] == nil {
		g.floors[n] = make([]float32, g.columns*g.rows)
	}
	return g.floors[n]
}

// Raise makes the square at a point hold at least a value. It ignores a point that is not on the plan.
func (g *Grid) Raise(floor int, x, y, value float64) {
	column, row := (x-g.west)/g.Side, (y-g.south)/g.Side
	if floor >= 0 && floor < len(g.floors) && column >= 0 && column < float64(g.columns) && row >= 0 && row < float64(g.rows) && value > 0 {
		square := &g.floor(floor)[int(row)*g.columns+int(column)]
		*square = max(*square, float32(value))
	}
}

// Add adds a multiple of a grid with the same squares.
func (g *Grid) Add(other *Grid, times float64) {
	for n, values := range other.floors {
		if values != nil {
			sums := g.floor(n)
			for i, v := range values {
				sums[i] += v * float32(times)
			}
		}
	}
}

// Used reports whether a floor holds any value.
func (g *Grid) Used(floor int) bool { return g.floors[floor] != nil }

// Max returns the greatest value.
func (g *Grid) Max() (most float64) {
	for _, values := range g.floors {
		if values != nil {
			most = max(most, float64(slices.Max(values)))
		}
	}
	return most
}

func (g *Grid) square(floor, column, row int) float64 {
	if column < 0 || column >= g.columns || row < 0 || row >= g.rows {
		return 0
	}
	return float64(g.floors[floor][row*g.columns+column])
}

// At returns the value for a pixel of some side. A small one lies between the centres of the squares that
// hold a value, so that a wall does not dim the crowd beside it; a large one takes the greatest that it covers.
func (g *Grid) At(floor int, x, y, pixel float64) float64 {
	if !g.Used(floor) {
		return 0
	}
	u, v, reach := (x-g.west)/g.Side-0.5, (y-g.south)/g.Side-0.5, pixel/g.Side/2
	if reach > 0.5 {
		most := 0.0
		for row := int(math.Ceil(v - reach)); float64(row) < v+reach; row++ {
			for column := int(math.Ceil(u - reach)); float64(column) < u+reach; column++ {
				most = max(most, g.square(floor, column, row))
			}
		}
		return most
	}
	column, row := math.Floor(u), math.Floor(v)
	var sum, weights float64
	for j, up := range [...]float64{1 - (v - row), v - row} {
		for i, across := range [...]float64{1 - (u - column), u - column} {
			if value := g.square(floor, int(column)+i, int(row)+j); value > 0 {
				sum, weights = sum+value*up*across, weights+up*across
			}
		}
	}
	if weights < 0.4 {
		return 0
	}
	return sum / weights
}
