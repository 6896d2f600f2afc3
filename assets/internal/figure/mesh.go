package figure

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// model is a figure's mesh as it is being drawn.
type model struct {
	*Figure
	parts []*part
}

// part is the triangles of one material.
type part struct {
	material string
	vertices []vertex
	indices  []uint16
}

type vertex struct {
	at, normal vec
	shade      float32 // multiplies the material's colour
	skin       skin
}

// skin binds a vertex to one bone, but for a share that follows another.
type skin struct {
	bone, other bone
	share       float32
}

func only(b bone) skin { return skin{bone: b} }

func (k skin) on(s side) skin { return skin{k.bone.on(s), k.other.on(s), k.share} }

// brush draws in one material and one frame. Its methods return changed copies.
type brush struct {
	model    *model
	material string
	frame    func(vec) vec
	side     side // on the right, all is mirrored
	shade    float32
}

// onBody returns a brush that draws in an adult's measures.
func (m *model) onBody(material string) brush { return brush{m, material, m.stretch, left, 1} }

// inHead returns a brush that draws in the head's units.
func (m *model) inHead(material string) brush { return brush{m, material, m.onHead, left, 1} }

func (b brush) on(s side) brush {
	b.side = s
	return b
}

func (b brush) shaded(shade float32) brush {
	b.shade *= shade
	return b
}

func (m *model) part(material string) *part {
	i := slices.IndexFunc(m.parts, func(p *part) bool { return p.material == material })
	if i < 0 {
		i, m.parts = len(m.parts), append(m.parts, &part{material: material})
	}
	return m.parts[i]
}

// sheet draws a smooth surface through rows of points. Seen from outside, rows rise and each runs to the right.
// Points that coincide become one, which is how a tube closes and how it comes to a tip.
func (b brush) sheet(rows ...[]vertex) {
	p := b.model.part(b.material)
	first := len(p.vertices)
	index := func(v vertex) uint16 {
		v.at.X *= float32(b.side)
		v.at, v.shade, v.skin = b.frame(v.at), v.shade*b.shade, v.skin.on(b.side)
		if i := slices.IndexFunc(p.vertices[first:], func(old vertex) bool { return old.at.Dist(v.at) < 1e-5 }); i >= 0 {
			return uint16(first + i)
		}
		p.vertices = append(p.vertices, v)
		return uint16(len(p.vertices) - 1)
	}
	for i := 1; i < len(rows); i++ {
		for j := 1; j < len(rows[i]); j++ {
			quad := [4]uint16{index(rows[i-1][j-1]), index(rows[i-1][j]), index(rows[i][j]), index(rows[i][j-1])}
			if b.side == right {
				quad[1], quad[3] = quad[3], quad[1]
			}
			p.quad(quad, 2*j > len(rows[i])-1)
		}
	}
	for i := first; i < len(p.vertices); i++ {
		p.vertices[i].normal = p.vertices[i].normal.Unit()
	}
}

// quad adds four corners, cut along one diagonal or the other so that a face is the same on its left as on its right.
func (p *part) quad(q [4]uint16, otherDiagonal bool) {
	if otherDiagonal {
		q = [4]uint16{q[1], q[2], q[3], q[0]}
	}
	at := func(i int) vec { return p.vertices[q[i]].at }
	normal := at(2).Sub(at(0)).Cross(at(3).Sub(at(1))).Unit()
	for _, i := range q {
		p.vertices[i].normal = p.vertices[i].normal.Add(normal)
	}
	for _, t := range [][]uint16{{q[0], q[1], q[2]}, {q[0], q[2], q[3]}} {
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			p.indices = append(p.indices, t...)
		}
	}
}

// ring is a level slice through a tube.
type ring struct {
	x, y, z float32 // its middle
	rx, rz  float32
	dim     float32 // how much darker it is than its material, from zero to one
	skin    skin
}

// corner returns the i-th of a ring's n corners, going left from the front, where a side lies flat at rz.
func (r ring) corner(i, n int) vertex {
	half := math.Pi / float32(n)
	way := geom.Facing(half * float32(2*i+1)).Scale(1 / geom.Facing(half).Z)
	return vertex{at: xyz(r.x+r.rx*way.X, r.y, r.z+r.rz*way.Z), shade: 1 - r.dim, skin: r.skin}
}

// outline returns all n corners of a ring, and the first again.
func (r ring) outline(n int) []vertex {
	row := make([]vertex, n+1)
	for i := range row {
		row[i] = r.corner(i, n)
	}
	return row
}

func (r ring) grown(by float32) ring {
	r.rx, r.rz = r.rx+by, r.rz+by
	return r
}

// tube draws a surface of n sides through rings, from the bottom up.
func (b brush) tube(n int, rings ...ring) {
	rows := make([][]vertex, len(rings))
	for i, r := range rings {
		rows[i] = r.outline(n)
	}
	b.sheet(rows...)
}

// rigid returns the rings bound to one bone.
func rigid(b bone, rings ...ring) []ring {
	for i := range rings {
		rings[i].skin = only(b)
	}
	return rings
}

// slice returns the ring at a height of a tube through the given ones.
func slice(rings []ring, y float32) ring {
	i := 1
	for i < len(rings)-1 && rings[i].y < y {
		i++
	}
	a, b := rings[i-1], rings[i]
	t := (y - a.y) / (b.y - a.y)
	k := b.skin
	if a.skin.bone == b.skin.bone && a.skin.other == b.skin.other {
		k.share = mix(a.skin.share, b.skin.share, t)
	}
	return ring{mix(a.x, b.x, t), y, mix(a.z, b.z, t), mix(a.rx, b.rx, t), mix(a.rz, b.rz, t), mix(a.dim, b.dim, t), k}
}

// front returns the point at x and y on the front of a tube of n sides, lifted off it.
func front(rings []ring, n int, x, y, lift float32) vertex {
	r := slice(rings, y)
	z := r.corner(0, n).at.Z
	for i := range n / 4 {
		if a, b := r.corner(i, n).at, r.corner(i+1, n).at; geom.Abs(x) > a.X {
			z = mix(a.Z, b.Z, min(1, (geom.Abs(x)-a.X)/(b.X-a.X)))
		}
	}
	return vertex{at: xyz(x, y, z+lift), shade: 1, skin: r.skin}
}

// decal lays a strip on the front of a tube of n sides. Each row is a height, and the strip's two edges there.
func (b brush) decal(rings []ring, n int, lift float32, rows ...[3]float32) {
	strip := make([][]vertex, len(rows))
	for i, row := range rows {
		strip[i] = []vertex{front(rings, n, row[1], row[0], lift), front(rings, n, row[2], row[0], lift)}
	}
	b.sheet(strip...)
}
