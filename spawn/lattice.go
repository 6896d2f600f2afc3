package spawn

import (
	"math"

	"github.com/paulmach/orb"
)

// lattice is a rectangle of equal squares. Their edges lie on multiples of their size, so
// that changing one end of a level moves nothing at the other.
type lattice struct {
	size          float64
	west, south   float64 // in squares
	columns, rows int
}

func newLattice(over orb.Bound, size float64) lattice {
	l := lattice{size: size, west: math.Floor(over.Min[0] / size), south: math.Floor(over.Min[1] / size)}
	l.columns = int(math.Floor(over.Max[0]/size)-l.west) + 1
	l.rows = int(math.Floor(over.Max[1]/size)-l.south) + 1
	return l
}

func (l *lattice) count() int { return l.columns * l.rows }

// locate returns the column and row of the square that holds p, or of the nearest.
func (l *lattice) locate(p orb.Point) (column, row int) {
	return clampIndex(p[0]/l.size-l.west, l.columns), clampIndex(p[1]/l.size-l.south, l.rows)
}

func clampIndex(x float64, n int) int {
	if !(x > 0) {
		return 0
	}
	return int(min(x, float64(n-1)))
}

func (l *lattice) index(p orb.Point) int {
	column, row := l.locate(p)
	return row*l.columns + column
}

func (l *lattice) square(column, row int) orb.Bound {
	x, y := l.west+float64(column), l.south+float64(row)
	return orb.Bound{Min: orb.Point{x * l.size, y * l.size}, Max: orb.Point{(x + 1) * l.size, (y + 1) * l.size}}
}

// near yields the index of every square that the box of that half width round p overlaps.
func (l *lattice) near(p orb.Point, reach float64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		west, south := l.locate(orb.Point{p[0] - reach, p[1] - reach})
		east, north := l.locate(orb.Point{p[0] + reach, p[1] + reach})
		for row := south; row <= north; row++ {
			for column := west; column <= east; column++ {
				if !yield(row*l.columns + column) {
					return
				}
			}
		}
	}
}
