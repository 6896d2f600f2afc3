package scene

import "github.com/throng-crowd/throng/internal/geom"

// Touches reports whether any triangle comes within radius of p.
func (b *BVH) Touches(p geom.Vec3, radius float32) bool { return b.touches(0, p, radius*radius) }

func (b *BVH) touches(at link, p geom.Vec3, reach2 float32) bool {
	if at < 0 {
		return b.leafDistance2(at, p) <= reach2
	}
	n := &b.nodes[at]
	for lane, child := range n.children {
		if child != 0 && n.gap2(lane, p) <= reach2 && b.touches(child, p, reach2) {
			return true
		}
	}
	return false
}

// Distance returns how far p is from the nearest triangle: infinity if there is none.
func (b *BVH) Distance(p geom.Vec3) float32 { return geom.Sqrt(b.distance2(0, p, infinity)) }

func (b *BVH) distance2(at link, p geom.Vec3, least float32) float32 {
	if at < 0 {
		return min(least, b.leafDistance2(at, p))
	}
	n := &b.nodes[at]
	for lane, child := range n.children {
		if child != 0 && n.gap2(lane, p) < least {
			least = b.distance2(child, p, least)
		}
	}
	return least
}

func (b *BVH) leafDistance2(at link, p geom.Vec3) float32 {
	index, triangles := at.leaf()
	t, least := &b.packs[index], infinity
	for lane := range triangles {
		least = min(least, triangleDistance2(p, t.corner(0, lane), t.corner(1, lane), t.corner(2, lane)))
	}
	return least
}

// gap2 returns the squared distance from p to a child's box.
func (n *node) gap2(lane int, p geom.Vec3) (sum float32) {
	for axis, along := range [3]float32{p.X, p.Y, p.Z} {
		gap := max(0, n.planes[axis][lane]-along, along-n.planes[axis+3][lane])
		sum += gap * gap
	}
	return sum
}

// triangleDistance2 returns the squared distance from p to the nearest point of a triangle.
func triangleDistance2(p, a, b, c geom.Vec3) float32 {
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	least := infinity
	for _, edge := range [3][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
		along, toP := edge[1].Sub(edge[0]), p.Sub(edge[0])
		if along.Cross(toP).Dot(normal) < 0 {
			t := max(0, min(1, toP.Dot(along)/along.Len2()))
			least = min(least, toP.Sub(along.Scale(t)).Len2())
		}
	}
	if least == infinity {
		height := p.Sub(a).Dot(normal)
		return height * height
	}
	return least
}
