package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Thinning says which probes [Set.Thin] may drop.
type Thinning struct {
	// Tolerance is the share, such as 0.1, by which the irradiance may change where a probe is dropped.
	Tolerance float64
	// Keep, if not nil, reports whether the probe of that index must stay.
	Keep func(i int) bool
}

// Thin returns a set without most of the probes that stand in even light, away from walls.
// Probes that were baked one after another on a vertical line go or stay together.
func (s *Set) Thin(t Thinning) *Set {
	columns, tolerance := s.columns(t.Keep), t.Tolerance
	dropped := make([]bool, len(s.probes))
	even := make([]bool, len(s.probes))
	for _, c := range columns {
		c.mark(even, c.all(func(i int) bool { return s.evenAt(i, tolerance) }))
	}
	for _, c := range columns {
		c.mark(dropped, even[c.first] && s.covered(c, even, dropped))
	}
	for {
		thin, restored := s.without(dropped), false
		for _, c := range columns {
			if dropped[c.first] && !c.all(func(i int) bool {
				sh := thin.Sample(s.probes[i].At)
				return sh.unlike(&s.probes[i].SH) <= tolerance
			}) {
				c.mark(dropped, false)
				restored = true
			}
		}
		if !restored {
			return thin
		}
	}
}

// span is a range of probes.
type span struct{ first, end int }

func (c span) mark(flags []bool, value bool) {
	for i := c.first; i < c.end; i++ {
		flags[i] = value
	}
}

func (c span) all(holds func(i int) bool) bool {
	for i := c.first; i < c.end; i++ {
		if !holds(i) {
			return false
		}
	}
	return true
}

// columns returns those of the probes that need not be kept.
func (s *Set) columns(keep func(i int) bool) []span {
	var columns []span
	for i := range s.probes {
		if keep != nil && keep(i) {
			continue
		}
		if len(columns) == 0 || columns[len(columns)-1].end < i || s.probes[i].At.X != s.probes[i-1].At.X || s.probes[i].At.Z != s.probes[i-1].At.Z {
			columns = append(columns, span{first: i})
		}
		columns[len(columns)-1].end = i + 1
	}
	return columns
}

// evenAt reports whether a probe sees all its neighbours at about its height, and they are much like it.
func (s *Set) evenAt(i int, tolerance float64) bool {
	var buffer [fewProbes]neighbour
	p := &s.probes[i]
	for _, n := range s.tree.nearest(p.At, buffer[:0]) {
		other, d := &s.probes[n.index], math.Sqrt(n.distance2)
		offset := r3.Sub(other.At, p.At)
		if math.Abs(offset.Y) <= d/3 && (p.sight.sees(offset, d) < 0.5 || p.SH.unlike(&other.SH) > 2*tolerance) {
			return false
		}
	}
	return true
}

// covered reports whether a column that is sure to stay stands in sight, under three of the set's own spacings away.
func (s *Set) covered(c span, even, dropped []bool) bool {
	var buffer [3 * fewProbes]neighbour
	p, spacing := &s.probes[c.first], 0.0
	for _, n := range s.tree.nearest(p.At, buffer[:0]) {
		other := int(n.index)
		if other >= c.first && other < c.end {
			continue
		}
		d := math.Sqrt(n.distance2)
		if spacing == 0 {
			spacing = d
		}
		stays := !even[other] || other < c.first && !dropped[other]
		if stays && d < 2.5*spacing && p.sight.sees(r3.Sub(s.probes[other].At, p.At), d) > 0.5 {
			return true
		}
	}
	return false
}

func (s *Set) without(dropped []bool) *Set {
	var kept []probe
	for i := range s.probes {
		if !dropped[i] {
			kept = append(kept, s.probes[i])
		}
	}
	return newSet(kept)
}
