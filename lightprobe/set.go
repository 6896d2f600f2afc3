package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Probe is the light at one point.
type Probe struct {
	At r3.Vec
	SH SH
}

type probe struct {
	Probe
	sight sight
}

// Set is baked probes, each with a memory of the walls round it. The zero Set is empty.
// Any number of goroutines may read a Set at once.
type Set struct {
	probes []probe
	tree   pointTree
}

func newSet(probes []probe) *Set {
	return &Set{probes, newPointTree(len(probes), func(i int) r3.Vec { return probes[i].At })}
}

// Len returns how many probes there are.
func (s *Set) Len() int { return len(s.probes) }

// Probe returns the i-th probe. They keep the order in which their positions were given.
func (s *Set) Probe(i int) Probe { return s.probes[i].Probe }

// How many probes a sample blends; and how many if hardly any of those can see it.
const (
	fewProbes  = 16
	manyProbes = 96
)

// Sample returns the light at any point: a blend of the nearest probes that can see it. It is
// continuous, and equals a probe's light at that probe. Where no probe can see the point,
// as inside a solid or far from the set, it is a blend of the nearest, so it is
// zero only for an empty set or a point that is not finite. It does not allocate.
func (s *Set) Sample(p r3.Vec) SH {
	if len(s.probes) == 0 || !(r3.Norm2(p) < math.MaxFloat32) {
		return SH{}
	}
	var few [fewProbes + 1]neighbour
	sh, support := s.blend(p, s.tree.nearest(p, few[:0]))
	if doubt := 1 - ease(0.002, 0.02, support); doubt > 0 {
		var many [manyProbes + 1]neighbour
		wide, _ := s.blend(p, s.tree.nearest(p, many[:0]))
		wide.addScaled(&sh, -1)
		sh.addScaled(&wide, doubt)
	}
	return sh
}

// blend weighs probes by Franke and Nielson's form of Shepard's method (1980). The farthest has no
// weight, so nothing jumps when another takes its place. The support is zero if none sees p.
func (s *Set) blend(p r3.Vec, near []neighbour) (sh SH, support float64) {
	const unseen = 1e-9 // the weight left to a hidden probe, for when all are hidden
	radius := math.Sqrt(near[len(near)-1].distance2)*(1+1e-6) + 1e-6
	if len(s.probes) < cap(near) {
		radius *= 2
	}
	total := 0.0
	var weights [manyProbes + 1]float64
	for i, n := range near {
		probe, d := &s.probes[n.index], math.Sqrt(n.distance2)
		seen, fade := probe.sight.sees(r3.Sub(p, probe.At), d), 1-d/radius
		weights[i] = (seen + unseen) * fade * fade / (n.distance2 + 1e-8)
		total += weights[i]
		support += seen * fade * fade
	}
	for i, n := range near {
		if share := weights[i] / total; share > 1e-7 {
			sh.addScaled(&s.probes[n.index].SH, share)
		}
	}
	return sh, support
}
