package sheet

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom/overlay"
)

// Straightened drops the corners that are off a straight line only because they lie on the lattice.
func (o Outline) Straightened() Outline { return o.Simplified(1.5*Unit, math.Pi) }

// Simplified drops corners that turn by less than sharpest radians and lie within tolerance metres of
// what remains (Douglas and Peucker 1973). It never moves an edge over a corner, so edges still
// meet only at their ends; and it never moves a joint, which another sheet shares.
func (o Outline) Simplified(tolerance, sharpest float64) Outline {
	return o.simplified(tolerance, sharpest, true)
}

func (o Outline) simplified(tolerance, sharpest float64, rimToo bool) Outline {
	s := simplifier{tolerance: tolerance / Unit, taken: make(map[overlay.Segment]bool, len(o))}
	for _, e := range o {
		if s.corners = append(s.corners, e.From); e.Right != 0 {
			s.corners = append(s.corners, e.To) // a rim is closed, but a border is not
		}
		s.taken[e.Segment] = true
	}
	for _, c := range o.chains(sharpest) {
		if rimToo || o[c[0]].Right != 0 {
			s.reduce(o, c)
			continue
		}
		for _, i := range c {
			s.kept = append(s.kept, o[i])
		}
	}
	return s.kept
}

// chains returns the edges by number, in runs that have the same sides and neither a junction nor a sharp corner.
func (o Outline) chains(sharpest float64) (chains [][]int) {
	degree, leaving := map[overlay.Point]int{}, map[overlay.Point]int{}
	for i, e := range o {
		degree[e.From]++
		degree[e.To]++
		leaving[e.From] = i
	}
	next, follows := make([]int, len(o)), make([]bool, len(o))
	for i, e := range o {
		next[i] = -1
		if j, ok := leaving[e.To]; ok && degree[e.To] == 2 && o[j].Sides == e.Sides && math.Abs(turn(e.Segment, o[j].Segment)) < sharpest {
			next[i], follows[j] = j, true
		}
	}
	used := make([]bool, len(o))
	for _, rings := range []bool{false, true} {
		for first := range o {
			if used[first] || follows[first] != rings {
				continue
			}
			var chain []int
			for i := first; i >= 0 && !used[i]; i = next[i] {
				chain, used[i] = append(chain, i), true
			}
			if rings {
				chain = o.fromLeast(chain)
			}
			chains = append(chains, chain)
		}
	}
	return chains
}

// fromLeast makes a ring start at its least corner, which is a true one.
func (o Outline) fromLeast(ring []int) []int {
	least := 0
	for k, i := range ring {
		if o[i].From.Compare(o[ring[least]].From) < 0 {
			least = k
		}
	}
	return append(ring[least:], ring[:least]...)
}

// turn returns the radians by which b bends to the left of a.
func turn(a, b overlay.Segment) float64 { return math.Remainder(b.Angle()-a.Angle(), 2*math.Pi) }

type simplifier struct {
	tolerance float64
	corners   []overlay.Point
	index     *overlay.Index // of the corners, once it is needed
	taken     map[overlay.Segment]bool
	kept      Outline
}

func (s *simplifier) reduce(o Outline, chain []int) {
	chord := Edge{overlay.Segment{From: o[chain[0]].From, To: o[chain[len(chain)-1]].To}, o[chain[0]].Sides}
	split, furthest := len(chain)/2, 0.0
	for k := 1; k < len(chain); k++ {
		if d := chord.Distance(o[chain[k]].From); d > furthest {
			split, furthest = k, d
		}
	}
	straight := furthest == 0
	if straight || furthest <= s.tolerance && chord.Leads == Nowhere && s.free(o, chain, chord.Segment, furthest) {
		s.kept, s.taken[chord.Segment] = append(s.kept, chord), true
		return
	}
	s.reduce(o, chain[:split])
	s.reduce(o, chain[split:])
}

// free reports whether a chord that is within reach of its chain would pass no other corner, and double no edge.
func (s *simplifier) free(o Outline, chain []int, chord overlay.Segment, reach float64) bool {
	free := chord.From != chord.To && !s.taken[chord] && !s.taken[chord.Reversed()]
	own := map[overlay.Point]bool{chord.To: true}
	for _, i := range chain {
		own[o[i].From] = true
	}
	if s.index == nil {
		s.index = overlay.IndexPoints(s.corners)
	}
	s.index.Near(chord, int32(reach)+1, func(i int) {
		free = free && (own[s.corners[i]] || chord.Distance(s.corners[i]) > reach+1e-6)
	})
	return free
}
