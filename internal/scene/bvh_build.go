package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

const (
	bins = 16
	// Below the depth balancedFrom, nodes are cut into equal quarters, which bounds the depth of any scene.
	balancedFrom = 14
	deepest      = balancedFrom + 14
)

// NewBVH indexes the meshes that keep accepts; nil accepts them all. It keeps no reference to the scene.
func NewBVH(s *Scene, keep func(*Mesh) bool) *BVH {
	b := builder{scene: s}
	all := cluster{box: noBounds}
	for i := range s.Meshes {
		m := &s.Meshes[i]
		if keep != nil && !keep(m) {
			continue
		}
		for t := range m.Triangles() {
			p, q, r := m.Triangle(t)
			if area := q.Sub(p).Cross(r.Sub(p)).Len2(); area > 0 && area <= math.MaxFloat32 {
				all.items = append(all.items, item{boundsOf(p, q, r), owner{int32(i), int32(t)}})
				all.box.add(&all.items[len(all.items)-1].box)
			}
		}
	}
	if len(all.items) > 0 {
		// Boxes grow by more than the tests' rounding, so that none turns away a ray that hits its triangle.
		b.margin = 2e-6 * max(-slices.Min(all.box[:3]), slices.Max(all.box[3:]))
	}
	b.node(all, 1)
	return &b.BVH
}

// bounds is the least x, y, z, then the greatest.
type bounds [6]float32

var (
	infinity = float32(math.Inf(1))
	noBounds = bounds{infinity, infinity, infinity, -infinity, -infinity, -infinity}
)

func boundsOf(a, b, c geom.Vec3) bounds {
	return bounds{min(a.X, b.X, c.X), min(a.Y, b.Y, c.Y), min(a.Z, b.Z, c.Z), max(a.X, b.X, c.X), max(a.Y, b.Y, c.Y), max(a.Z, b.Z, c.Z)}
}

func (b *bounds) add(c *bounds) {
	for axis := range 3 {
		if c[axis] < b[axis] {
			b[axis] = c[axis]
		}
		if c[axis+3] > b[axis+3] {
			b[axis+3] = c[axis+3]
		}
	}
}

// area is half the surface, to which the chance of a ray's entering is proportional.
func (b *bounds) area() float32 {
	x, y, z := b[3]-b[0], b[4]-b[1], b[5]-b[2]
	return x*y + y*z + z*x
}

func (b *bounds) middle(axis int) float32 { return (b[axis] + b[axis+3]) / 2 }

type item struct {
	box bounds
	owner
}

type cluster struct {
	items []item
	box   bounds
}

func clusterOf(items []item) cluster {
	c := cluster{items, noBounds}
	for i := range items {
		c.box.add(&items[i].box)
	}
	return c
}

type builder struct {
	BVH
	scene  *Scene
	margin float32
}

func (b *builder) node(whole cluster, depth int) link {
	index := len(b.nodes)
	b.nodes = append(b.nodes, node{})
	var n node
	for lane, part := range whole.quarters(depth > balancedFrom) {
		for axis := range 3 {
			n.planes[axis][lane], n.planes[axis+3][lane] = part.box[axis]-b.margin, part.box[axis+3]+b.margin
		}
		if len(part.items) > lanes {
			n.children[lane] = b.node(part, depth+1)
		} else if len(part.items) > 0 {
			n.children[lane] = b.leaf(part.items)
		}
	}
	b.nodes[index] = n
	return link(index)
}

func (b *builder) leaf(items []item) link {
	var p pack
	var owners [lanes]owner
	for lane, it := range items {
		m := &b.scene.Meshes[it.mesh]
		for corner := range 3 {
			at := m.Positions[m.Indices[3*int(it.triangle)+corner]]
			p[corner][0][lane], p[corner][1][lane], p[corner][2][lane] = at.X, at.Y, at.Z
		}
		owners[lane] = it.owner
	}
	b.packs, b.owners = append(b.packs, p), append(b.owners, owners)
	return leafLink(len(b.packs)-1, len(items))
}

// quarters splits the largest part until there are four, or each fits a leaf. The rest are empty.
func (c cluster) quarters(balanced bool) [lanes]cluster {
	parts := [lanes]cluster{c, {box: noBounds}, {box: noBounds}, {box: noBounds}}
	for count := 1; count < lanes; count++ {
		largest, most := -1, float32(-1)
		for i, part := range parts[:count] {
			size := part.box.area()
			if balanced {
				size = float32(len(part.items))
			}
			if len(part.items) > lanes && size > most {
				largest, most = i, size
			}
		}
		if largest < 0 {
			break
		}
		items, cut := parts[largest].items, 0
		if !balanced {
			cut = cutBySurface(items)
		}
		if cut == 0 {
			cut = parts[largest].cutInHalf()
		}
		parts[largest], parts[count] = clusterOf(items[:cut]), clusterOf(items[cut:])
	}
	return parts
}

func (c cluster) cutInHalf() int {
	longest := 0
	for axis := range 3 {
		if c.box[axis+3]-c.box[axis] > c.box[longest+3]-c.box[longest] {
			longest = axis
		}
	}
	slices.SortFunc(c.items, func(a, b item) int { return cmp.Compare(a.box.middle(longest), b.box.middle(longest)) })
	return len(c.items) / 2
}

// binning sorts triangles along one axis by their middles.
type binning struct {
	axis        int
	from, scale float32
}

func (b binning) of(it *item) int {
	return max(0, min(bins-1, int((it.box.middle(b.axis)-b.from)*b.scale)))
}

// cutBySurface partitions the items where the surface area heuristic is least, and returns
// the size of the first part: zero if their middles coincide.
func cutBySurface(items []item) int {
	middles := noBounds
	for i := range items {
		x, y, z := items[i].box.middle(0), items[i].box.middle(1), items[i].box.middle(2)
		middles.add(&bounds{x, y, z, x, y, z})
	}
	var best binning
	bestBin, least := 0, infinity
	for axis := range 3 {
		if extent := middles[axis+3] - middles[axis]; extent > 1e-20 {
			b := binning{axis, middles[axis], bins / extent}
			if bin, cost := b.cheapest(items); cost < least {
				best, bestBin, least = b, bin, cost
			}
		}
	}
	cut := 0
	for i := range items {
		if best.of(&items[i]) < bestBin {
			items[i], items[cut] = items[cut], items[i]
			cut++
		}
	}
	return cut
}

// cheapest returns the first bin of the second part, for the cut of least cost.
func (b binning) cheapest(items []item) (bin int, least float32) {
	var boxes [bins]bounds
	var counts [bins]int
	for i := range boxes {
		boxes[i] = noBounds
	}
	for i := range items {
		at := b.of(&items[i])
		boxes[at].add(&items[i].box)
		counts[at]++
	}
	cost := func(box *bounds, count int) float32 { return box.area() * float32((count+lanes-1)/lanes) }
	var after [bins]float32
	box, count := noBounds, 0
	for i := bins - 1; i > 0; i-- {
		box.add(&boxes[i])
		count += counts[i]
		after[i] = cost(&box, count)
	}
	box, count, least = noBounds, 0, infinity
	for i := 1; i < bins; i++ {
		box.add(&boxes[i-1])
		count += counts[i-1]
		if total := cost(&box, count) + after[i]; count > 0 && count < len(items) && total < least {
			bin, least = i, total
		}
	}
	return bin, least
}
