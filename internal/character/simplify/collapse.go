package simplify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// collapse is a plan to merge one point into another, at a new place.
type collapse struct {
	from, to int
	versions int // the sum of theirs, when it was planned
	at       r3.Vec
	cost     float64 // an area times a squared distance
}

// The weights of what a collapse costs besides its distance from the planes.
const (
	tearing   = 0.1 // joining points that follow different bones
	shrinking = 0.2 // losing surface, by which a thin limb would cheaply vanish
	withering = 3.0 // losing volume, by which it would become a sheet that is not seen edge on
	folding   = 4.0 // turning a triangle over
)

func (m *Mesh) plan(a, b int) collapse {
	p, q := &m.points[a], &m.points[b]
	sum := p.error
	sum.add(&q.error)
	middle, length2 := r3.Scale(0.5, r3.Add(p.at, q.at)), r3.Norm2(r3.Sub(p.at, q.at))
	at := middle
	normal, offset := m.sameVolume(a, b)
	for _, better := range [2]r3.Vec{sum.least(), sum.leastOn(normal, offset)} {
		if r3.Norm2(r3.Sub(better, middle)) <= length2 {
			at = better
		}
	}
	c := collapse{from: a, to: b, versions: p.version + q.version, at: at}
	if r3.Norm2(r3.Sub(at, p.at)) < r3.Norm2(r3.Sub(at, q.at)) {
		c.from, c.to = b, a // the nearer lends its skin and its look
	}
	lost, folded := m.effect(c)
	c.cost = sum.at(at) + tearing*m.unlike(a, b)*length2*sum.area/4 + shrinking*lost*lost + folding*folded*length2
	volume := math.Abs(r3.Dot(normal, at)-offset) / 6
	c.cost += withering * volume * math.Cbrt(volume)
	return c
}

// sameVolume returns the plane of the places at which merging two points keeps the volume, without
// which heads and limbs wither. See Lindstrom and Turk, "Fast and Memory Efficient Polygonal Simplification" (1998).
func (m *Mesh) sameVolume(a, b int) (normal r3.Vec, offset float64) {
	for _, end := range [2]int{a, b} {
		for _, index := range m.points[end].faces {
			if f := &m.faces[index]; end == a || f.corner(a) < 0 {
				front := m.front(f)
				normal, offset = r3.Add(normal, front), offset+r3.Dot(front, m.points[end].at)
			}
		}
	}
	return normal, offset
}

// effect returns the area that a collapse would lose, and the area that it would turn over.
func (m *Mesh) effect(c collapse) (lost, folded float64) {
	for _, ends := range [2][2]int{{c.from, c.to}, {c.to, c.from}} {
		for _, index := range m.points[ends[0]].faces {
			f := &m.faces[index]
			before := m.front(f)
			if f.corner(ends[1]) >= 0 {
				lost += r3.Norm(before) / 4 // it is met from both ends
				continue
			}
			i := f.corner(ends[0])
			after := r3.Cross(r3.Sub(m.points[f.corners[(i+1)%3].Point].at, c.at), r3.Sub(m.points[f.corners[(i+2)%3].Point].at, c.at))
			if lost += (r3.Norm(before) - r3.Norm(after)) / 2; r3.Dot(before, after) <= 0 {
				folded += (r3.Norm(before) + r3.Norm(after)) / 2
			}
		}
	}
	return lost, folded
}

func (m *Mesh) collapse(c collapse) {
	from, to := &m.points[c.from], &m.points[c.to]
	var heirs [][2]int // a vertex of the point that goes, and its neighbour at the point that stays
	for _, index := range slices.Clone(from.faces) {
		if f := &m.faces[index]; f.corner(c.to) >= 0 {
			heirs = append(heirs, [2]int{f.corners[f.corner(c.from)].Vertex, f.corners[f.corner(c.to)].Vertex})
			m.remove(index)
		}
	}
	if len(heirs) == 0 {
		return // the edge went with its faces
	}
	for _, index := range from.faces {
		corner := &m.faces[index].corners[m.faces[index].corner(c.from)]
		if i := slices.IndexFunc(heirs, func(h [2]int) bool { return h[0] == corner.Vertex }); i >= 0 {
			corner.Vertex = heirs[i][1]
		}
		corner.Point = c.to
	}
	to.at, to.faces, from.faces = c.at, append(to.faces, from.faces...), nil
	to.error.add(&from.error)
	to.version++
	from.version++
	for _, other := range m.neighbours(c.to) {
		m.queue.Add(m.plan(c.to, other))
	}
}

func (m *Mesh) remove(index int) {
	m.faces[index].gone = true
	m.left--
	for _, c := range m.faces[index].corners {
		p := &m.points[c.Point]
		p.faces = slices.DeleteFunc(p.faces, func(f int) bool { return f == index })
	}
}

// Before puts the cheapest first.
func (c collapse) Before(d collapse) bool {
	return cmp.Or(cmp.Compare(c.cost, d.cost), c.from-d.from, c.to-d.to) < 0
}
