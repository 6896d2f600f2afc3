package ground

import (
	"math"

	"github.com/paulmach/orb"
)

// Squares returns the union of squares that lie on one lattice, as rectangles to fill and as the edges of its rim.
func Squares(centres []orb.Point, side float64) (fill, rim []orb.LineString) {
	type square struct{ column, row int }
	var all []square
	taken := map[square]bool{}
	for _, c := range centres {
		s := square{int(math.Round((c[0] - centres[0][0]) / side)), int(math.Round((c[1] - centres[0][1]) / side))}
		if !taken[s] {
			all, taken[s] = append(all, s), true
		}
	}
	corner := func(column, row int) orb.Point {
		return orb.Point{centres[0][0] + (float64(column)-0.5)*side, centres[0][1] + (float64(row)-0.5)*side}
	}
	for _, s := range all {
		x, y := s.column, s.row
		if !taken[square{x - 1, y}] {
			end := x + 1
			for taken[square{end, y}] {
				end++
			}
			fill = append(fill, orb.LineString{corner(x, y), corner(end, y), corner(end, y+1), corner(x, y+1), corner(x, y)})
			rim = append(rim, orb.LineString{corner(x, y), corner(x, y+1)}, orb.LineString{corner(end, y), corner(end, y+1)})
		}
		if !taken[square{x, y - 1}] {
			rim = append(rim, orb.LineString{corner(x, y), corner(x+1, y)})
		}
		if !taken[square{x, y + 1}] {
			rim = append(rim, orb.LineString{corner(x, y+1), corner(x+1, y+1)})
		}
	}
	return fill, rim
}
