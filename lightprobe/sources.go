package lightprobe

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// source is a node of a tree over distant lamps, or over glowing triangles. A few samples walk down it,
// at each fork towards the side likely to shed more light (Conty and Kulla 2018), so that
// thousands of sources cost a point little more than a dozen do.
type source struct {
	centre r3.Vec
	radius float64
	power  float64 // irradiance one metre away, at most
	reach  float64 // distance from the centre beyond which there is none

	halves *[2]source // nil in a leaf
	lamp   *lamp      // a leaf is this,
	face   int        // or else this triangle
}

// findSources builds the trees, and notes which triangles are in one.
func (t *tracer) findSources() {
	var leaves []source
	for i := range t.lamps.all {
		if l := &t.lamps.all[i]; !l.whole {
			leaves = append(leaves, source{centre: l.At, power: l.Intensity.mean(), reach: cmp.Or(l.Range, math.Inf(1)), lamp: l})
		}
	}
	t.farLamps, leaves = treeOf(leaves), nil
	// Rays find a surface that is little brighter than the sky with no more noise than they find the sky.
	dim := t.Sky.Zenith.mean() + t.Sky.Horizon.mean()
	t.aimedArea = make([]float32, len(t.Triangles))
	for face := range t.Triangles {
		triangle := &t.Triangles[face]
		area := length(triangle.cross()) / 2
		glow := t.Geometry.Surface(Hit{Face: face, U: 1.0 / 3, V: 1.0 / 3}).Emission.mean()
		if !(glow > dim && area > 0) {
			continue
		}
		leaf := source{centre: triangle.at(1.0/3, 1.0/3), power: glow * area, reach: math.Inf(1), face: face}
		for _, corner := range triangle.Corners {
			leaf.radius = max(leaf.radius, length(r3.Sub(corner, leaf.centre)))
		}
		leaves, t.aimedArea[face] = append(leaves, leaf), float32(area)
	}
	t.glows = treeOf(leaves)
}

func treeOf(leaves []source) *source {
	if len(leaves) == 0 {
		return nil
	}
	return new(joinSources(leaves))
}

func joinSources(leaves []source) source {
	if len(leaves) == 1 {
		return leaves[0]
	}
	box := noBounds()
	for i := range leaves {
		box = box.with(leaves[i].centre)
	}
	s := source{centre: r3.Scale(0.5, r3.Add(box.low, box.high))}
	for _, leaf := range leaves {
		d := length(r3.Sub(leaf.centre, s.centre))
		s.radius, s.reach, s.power = max(s.radius, d+leaf.radius), max(s.reach, d+leaf.reach), s.power+leaf.power
	}
	axis := box.longestAxis()
	slices.SortFunc(leaves, func(a, b source) int { return cmp.Compare(component(a.centre, axis), component(b.centre, axis)) })
	// Cutting space in half keeps the triangles of one lantern together; the limits keep the tree shallow.
	cut, _ := slices.BinarySearchFunc(leaves, component(s.centre, axis), func(a source, x float64) int {
		return cmp.Compare(component(a.centre, axis), x)
	})
	least := max(1, len(leaves)/16)
	cut = max(least, min(len(leaves)-least, cut))
	s.halves = &[2]source{joinSources(leaves[:cut]), joinSources(leaves[cut:])}
	return s
}

// promise estimates the light that the source sheds on the receiver. It is zero only if that is.
func (s *source) promise(r *receiver) float64 {
	offset := r3.Sub(s.centre, r.at)
	d := length(offset)
	if d >= s.reach {
		return 0
	}
	estimate := s.power / max(d*d, s.radius*s.radius, 1e-4)
	if s.lamp != nil {
		estimate *= s.lamp.farShare(d)
	}
	if r.sh != nil {
		return estimate
	}
	return estimate * clamp((r3.Dot(offset, r.normal)+s.radius)/d)
}

// aim adds weight times an estimate, from n samples, of the light of a tree, which may be nil.
// A lamp costs one ray however many samples it gets.
func (t *tracer) aim(tree *source, r *receiver, n int, weight float64, random *random) {
	if tree != nil {
		t.descend(tree, r, n, weight/float64(n), random)
	}
}

// descend shares n samples, each of the given weight, among the leaves below s.
func (t *tracer) descend(s *source, r *receiver, n int, weight float64, random *random) {
	switch {
	case n == 0:
	case s.halves != nil:
		a, b := s.halves[0].promise(r), s.halves[1].promise(r)
		if a+b > 0 {
			first := min(n, int(float64(n)*a/(a+b)+random.float()))
			t.descend(&s.halves[0], r, first, weight*(a+b)/a, random)
			t.descend(&s.halves[1], r, n-first, weight*(a+b)/b, random)
		}
	case s.lamp != nil:
		t.takeLamp(r, s.lamp, float64(n)*weight*s.lamp.farShare(length(r3.Sub(s.centre, r.at))))
	default:
		scramble := random.bits()
		for i := range uint32(n) {
			u, v := sobol(i, scramble)
			t.takeGlow(r, Hit{Face: s.face, U: math.Sqrt(u) * (1 - v), V: math.Sqrt(u) * v}, weight)
		}
	}
}

// takeGlow adds the light of a triangle, judged from one point of it.
func (t *tracer) takeGlow(r *receiver, at Hit, weight float64) {
	triangle := &t.Triangles[at.Face]
	offset := r3.Sub(triangle.at(at.U, at.V), r.at)
	d, towards := length(offset), unit(offset)
	surface := t.Geometry.Surface(at)
	seenArea := -r3.Dot(triangle.cross(), towards) / 2
	if surface.TwoSided {
		seenArea = math.Abs(seenArea)
	}
	t.take(r, towards, d-lift, surface.Emission.scaled(weight*(1-t.chanceShare(at.Face, d))*seenArea/(d*d)))
}

// chanceShare returns how much of a face's glow is counted when a ray happens to hit it from the
// distance d. The rest is counted by aiming, which is the better way while the face looks small.
func (t *tracer) chanceShare(face int, d float64) float64 {
	const even = 0.25 // steradians
	if face < 0 || face >= len(t.aimedArea) || t.aimedArea[face] == 0 {
		return 1
	}
	ratio := even * d * d / float64(t.aimedArea[face])
	return 1 / (1 + ratio*ratio)
}
