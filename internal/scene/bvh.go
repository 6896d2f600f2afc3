package scene

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Solid keeps the meshes that bodies cannot pass through.
func Solid(m *Mesh) bool { return !m.Decoration }

// Opaque keeps the meshes that stop light and sight.
func Opaque(m *Mesh) bool { return !m.Hidden && !m.Clear }

// BVH answers questions about where a scene's triangles lie. It never changes, so it is safe
// for concurrent use, and no query allocates. Rays hit both sides of a triangle.
//
// Each node has four children and each leaf up to four triangles, stored by lane, so that one
// vector instruction serves all four.
type BVH struct {
	nodes  []node // the root first
	packs  []pack
	owners [][lanes]owner // of each pack's triangles
}

const lanes = 4

type node struct {
	planes   [6][lanes]float32 // least x, y, z, then greatest
	children [lanes]link
}

// link is a node's index or, if negative, a leaf.
type link int32

func leafLink(pack, triangles int) link    { return ^link(pack*lanes + triangles - 1) }
func (l link) leaf() (pack, triangles int) { return int(^l >> 2), int(^l&3) + 1 }

// pack holds a leaf's triangles by corner, axis and lane.
type pack [3][3][lanes]float32

func (p *pack) corner(i, lane int) geom.Vec3 {
	return geom.Vec3{X: p[i][0][lane], Y: p[i][1][lane], Z: p[i][2][lane]}
}

type owner struct{ mesh, triangle int32 }

// Hit is where a ray meets a triangle.
type Hit struct {
	Distance       float32
	At             geom.Vec3
	Normal         geom.Vec3 // of the triangle's front; unit
	Back           bool      // the ray came from behind
	Mesh, Triangle int       // indices into Scene.Meshes, and for Mesh.Triangle
	U, V           float32   // the weights of the triangle's second and third corners
}

// Cast returns the first hit within far of from. The direction is a unit vector.
func (b *BVH) Cast(from, dir geom.Vec3, far float32) (Hit, bool) {
	var w walk
	var nearest crossing
	found := false
	w.start(from, dir, far)
	for w.next(b) {
		if w.cross(&b.packs[w.pack], &nearest) {
			w.far, found = nearest.distance, true
		}
	}
	if !found {
		return Hit{}, false
	}
	return b.hit(from, dir, &nearest), true
}

// Blocked reports whether anything lies between two points.
func (b *BVH) Blocked(from, to geom.Vec3) bool {
	if from == to {
		return false
	}
	var w walk
	var c crossing
	w.start(from, to.Sub(from), 1)
	for w.next(b) {
		if w.cross(&b.packs[w.pack], &c) {
			return true
		}
	}
	return false
}

// CastAll returns every hit within far of from, nearest first, overwriting into.
// A ray through an edge or a corner that triangles of one mesh share hits once.
func (b *BVH) CastAll(from, dir geom.Vec3, far float32, into []Hit) []Hit {
	into = into[:0]
	var w walk
	var c crossing
	w.start(from, dir, far)
	for w.next(b) {
		if w.cross(&b.packs[w.pack], &c) {
			into = append(into, b.hit(from, dir, &c))
		}
	}
	slices.SortFunc(into, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), a.Mesh-b.Mesh, a.Triangle-b.Triangle)
	})
	kept := into[:0]
	for _, hit := range into {
		if !repeats(kept, &hit) {
			kept = append(kept, hit)
		}
	}
	return kept
}

func repeats(earlier []Hit, hit *Hit) bool {
	for i := len(earlier) - 1; i >= 0 && together(earlier[i].Distance, hit.Distance); i-- {
		if earlier[i].Mesh == hit.Mesh && earlier[i].Back == hit.Back {
			return true
		}
	}
	return false
}

// together reports whether two distances along a ray differ by no more than rounding.
func together(near, far float32) bool { return far-near <= 1e-4+1e-6*far }

func (b *BVH) hit(from, dir geom.Vec3, c *crossing) Hit {
	p, lane := &b.packs[c.pack], int(c.lane)
	first := p.corner(0, lane)
	toSecond, toThird := p.corner(1, lane).Sub(first), p.corner(2, lane).Sub(first)
	owner := b.owners[c.pack][lane]
	return Hit{
		Distance: c.distance,
		At:       from.Add(dir.Scale(c.distance)),
		Normal:   toSecond.Cross(toThird).Unit(),
		Back:     c.back,
		Mesh:     int(owner.mesh), Triangle: int(owner.triangle),
		U: c.u, V: c.v,
	}
}
