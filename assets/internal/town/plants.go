package town

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// compass returns so many level directions, evenly spread.
func compass(n int) []flat {
	ways := make([]flat, n)
	for i := range ways {
		ways[i] = geom.Facing(2 * math.Pi * float32(i) / float32(n))
	}
	return ways
}

// lump draws a closed, dented icosahedron with the given radii: a rock or a clump of leaves.
func (p pen) lump(centre, radii vec, r *rng.Stream) {
	turn := r.Between(0, math.Pi)
	at := func(unit vec) vec {
		return centre.Add(xyz(unit.X*radii.X, unit.Y*radii.Y, unit.Z*radii.Z).Scale(r.Between(0.88, 1.12)))
	}
	top, bottom := at(vec{Y: 0.9}), at(vec{Y: -0.8})
	var belt [10]vec // zigzags between the upper ring and the lower
	for i := range belt {
		belt[i] = at(geom.Facing(turn + math.Pi*float32(i)/5).Scale(0.92).At(0.45 - 0.85*float32(i%2)))
	}
	for i := 0; i < len(belt); i += 2 {
		a, b, c, d := belt[i], belt[i+1], belt[(i+2)%10], belt[(i+3)%10]
		p.face(top, a, c)
		p.face(a, b, c)
		p.face(c, b, d)
		p.face(bottom, d, b)
	}
}

// tree draws a broad-leaved tree, about 7 m tall at a scale of one.
func (p pen) tree(scale float32) {
	r := dice(p.origin.Flat(), "tree")
	p.with(fittings, barkColor).lathe(5, 0.3*scale, -0.3, 0.13*scale, 4*scale)
	color := pick(r, foliage...)
	p.with(leaves, color).lump(xyz(0, 5.3*scale, 0), xyz(2, 1.9, 2).Scale(scale), r)
	way := geom.Facing(r.Between(0, 2*math.Pi))
	for _, side := range []float32{-1.25, 1.15} {
		p.with(leaves, color.Shade(84+r.IntN(12))).lump(way.Scale(side).At(r.Between(3.8, 4.4)).Scale(scale), xyz(1.6, 1.3, 1.6).Scale(scale), r)
	}
}

// streetTree draws a tree in a ring of stone.
func (p pen) streetTree() {
	p.tree(0.95)
	p.with(fittings, copingColor).lathe(6, 0.85, 0, 0.85, 0.3)
	p.with(fittings, grassColor.Shade(70)).lathe(6, 0.85, 0.3, 0, 0.36)
}

// fir draws a conifer.
func (p pen) fir(scale float32) {
	p.with(fittings, barkColor).lathe(4, 0.28*scale, -0.3, 0.2*scale, 2.3*scale)
	p.with(leaves, 0x346c4c).lathe(6, 0, 2.3*scale, 2.3*scale, 2.1*scale, 0.9*scale, 5*scale, 1.6*scale, 4.8*scale, 0, 9*scale)
}
