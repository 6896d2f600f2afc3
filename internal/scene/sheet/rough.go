package sheet

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom/overlay"
)

// ByCost yields the edges round the floor of each cost, from the least, with that floor on their left.
func (o Outline) ByCost(yield func(float32, []Edge) bool) {
	edges := map[float32][]Edge{}
	for _, e := range o {
		edges[e.Left] = append(edges[e.Left], e)
		if e.Segment = e.Reversed(); e.Right != 0 {
			edges[e.Right] = append(edges[e.Right], e)
		}
	}
	for _, cost := range slices.Sorted(maps.Keys(edges)) {
		if !yield(cost, edges[cost]) {
			return
		}
	}
}

// Areas returns the floor of each cost, from the least.
func (o Outline) Areas() (areas []Area) {
	for cost, edges := range o.ByCost {
		area := Area{Cost: cost}
		for _, e := range edges {
			area.Shape = append(area.Shape, e.Segment)
		}
		areas = append(areas, area)
	}
	return areas
}

// Roughened returns the sheet with fewer borders between its costs, and with the same walls. A dearer patch that is
// on average no wider than width metres joins the cheaper floor beside it, and a border may move by a third of that.
func (s Sheet) Roughened(width float64) Sheet {
	outline := Outlines([]Sheet{s}, 0)[0]
	beside := map[overlay.Segment]float32{}
	for _, e := range outline {
		beside[e.Segment] = e.Right
	}
	s.Areas = outline.Areas()
	for _, area := range s.Areas {
		patches := map[float32]overlay.Shape{}
		for _, ring := range area.Shape.Rings() {
			if cost, ok := absorbed(ring, beside, width/Unit); ok {
				patches[cost] = append(patches[cost], ring...)
			}
		}
		for _, cost := range slices.Sorted(maps.Keys(patches)) {
			s.Areas = append(s.Areas, Area{overlay.Intersect(patches[cost], area.Shape), cost}) // less any holes
		}
	}
	s.Areas = Outlines([]Sheet{s}, 0)[0].simplified(width/3, math.Pi, false).Areas()
	return s
}

// absorbed returns the cheaper cost that a narrow patch borders on most.
func absorbed(ring overlay.Shape, beside map[overlay.Segment]float32, width float64) (cost float32, ok bool) {
	round, longest, lengths := 0.0, 0.0, map[float32]float64{}
	for _, s := range ring {
		round += s.Length()
		if other := beside[s]; other > 0 {
			if lengths[other] += s.Length(); lengths[other] > longest {
				cost, longest = other, lengths[other]
			}
		}
	}
	area := ring.Area()
	return cost, cost > 0 && area > 0 && 2*area/round <= width
}
