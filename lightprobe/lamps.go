package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// lamp is a Lamp with its light split in two. Within its reach every point casts a shadow ray at
// it, for sharp shadows and no noise. What it sheds farther off is sampled from the source tree.
// The reach ends about at the eighth nearest lamp, so the cost of a point does not grow with their number.
type lamp struct {
	Lamp
	cosInner, cosOuter float64
	reach              float64
	whole              bool // all its light falls within its reach
}

// arriving returns the share of the lamp's intensity that falls, unshadowed,
// on a surface that faces it from the distance d; towards points from there to the lamp.
func (l *lamp) arriving(towards r3.Vec, d float64) float64 {
	const closest = 0.05 // metres; no lamp is truly a point
	share := 1 / max(d*d, closest*closest)
	if l.Range > 0 {
		x := d * d / (l.Range * l.Range)
		share *= clamp(1 - x*x)
	}
	if l.Direction != (r3.Vec{}) {
		t := clamp((-r3.Dot(towards, l.Direction) - l.cosOuter) / max(1e-3, l.cosInner-l.cosOuter))
		share *= t * t
	}
	return share
}

// farShare returns how much of the light at the distance d is left to the source tree.
func (l *lamp) farShare(d float64) float64 {
	if l.whole {
		return 0
	}
	return ease(0.6*l.reach, l.reach, d)
}

// lampGrid finds the lamps whose reach may hold a point.
type lampGrid struct {
	all        []lamp
	cells      map[cell][]*lamp
	everywhere []*lamp
}

const lampCell = 16.0 // metres

func newLampGrid(lamps []Lamp) lampGrid {
	const crowd, leastReach = 8, 4.0
	g := lampGrid{cells: map[cell][]*lamp{}}
	for _, l := range lamps {
		if l.Intensity.mean() > 0 && finite(l.At) {
			l.Direction = unit(l.Direction)
			g.all = append(g.all, lamp{Lamp: l, cosInner: math.Cos(l.Inner), cosOuter: math.Cos(l.Outer)})
		}
	}
	tree := newPointTree(len(g.all), func(i int) r3.Vec { return g.all[i].At })
	for i := range g.all {
		l := &g.all[i]
		l.reach, l.whole = math.Inf(1), true
		if len(g.all) > crowd {
			others := tree.nearest(l.At, make([]neighbour, 0, crowd+1))
			l.reach, l.whole = max(leastReach, math.Sqrt(others[crowd].distance2)), false
		}
		if l.Range > 0 && l.Range <= l.reach {
			l.reach, l.whole = l.Range, true
		}
		g.insert(l)
	}
	return g
}

func (g *lampGrid) insert(l *lamp) {
	if l.reach > 4*lampCell {
		g.everywhere = append(g.everywhere, l)
		return
	}
	diagonal := r3.Vec{X: 1, Y: 1, Z: 1}
	low, high := cellOf(along(l.At, diagonal, -l.reach), lampCell), cellOf(along(l.At, diagonal, l.reach), lampCell)
	for x := range high[0] - low[0] + 1 {
		for y := range high[1] - low[1] + 1 {
			for z := range high[2] - low[2] + 1 {
				c := cell{low[0] + x, low[1] + y, low[2] + z}
				g.cells[c] = append(g.cells[c], l)
			}
		}
	}
}
