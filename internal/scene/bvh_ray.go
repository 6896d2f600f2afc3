package scene

import (
	"math"
	"math/bits"

	"github.com/throng-crowd/throng/internal/geom"
)

// ray is a ray as the box and triangle tests want it.
type ray struct {
	origin, inverse [3]float32
	enter, leave    [3]int // for each axis, the node's plane that it meets first, and last
	far             float32

	// The triangle test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"
	// (2013). It shears space so that the ray runs along the last of the axes.
	axes    [3]int
	shifted [3]float32 // the origin on those axes
	shear   [3]float32
}

func (r *ray) aim(from, dir geom.Vec3, far float32) {
	const least = 1e-20 // keeps 0 × ∞ out of the box test
	d := [3]float32{dir.X, dir.Y, dir.Z}
	r.origin, r.far = [3]float32{from.X, from.Y, from.Z}, min(far, math.MaxFloat32)
	z := 0
	for axis, along := range d {
		if geom.Abs(along) < least {
			along = least
		}
		back := 3 * int(math.Float32bits(along)>>31)
		r.inverse[axis], r.enter[axis], r.leave[axis] = 1/along, axis+back, axis+3-back
		if geom.Abs(along) > geom.Abs(d[z]) {
			z = axis
		}
	}
	x, y := (z+1)%3, (z+2)%3
	r.axes = [3]int{x, y, z}
	r.shifted = [3]float32{r.origin[x], r.origin[y], r.origin[z]}
	r.shear = [3]float32{d[x] * r.inverse[z], d[y] * r.inverse[z], r.inverse[z]}
}

// sheared returns a corner as seen along the ray. It depends on nothing but that corner, so
// triangles that share an edge agree on which side of it the ray passes.
// The conversions stop a compiler from fusing operations that the vector code does not.
func (r *ray) sheared(corner *[3][lanes]float32, lane int) (x, y, z float32) {
	z = corner[r.axes[2]][lane] - r.shifted[2]
	return corner[r.axes[0]][lane] - r.shifted[0] - float32(r.shear[0]*z),
		corner[r.axes[1]][lane] - r.shifted[1] - float32(r.shear[1]*z), z
}

// crossing is a hit before the work that only the nearest needs.
type crossing struct {
	distance, u, v float32
	pack           int32
	lane           uint8
	back           bool
}

// walk visits the triangles that a ray may cross, roughly nearest first. Lowering far cuts it short.
type walk struct {
	ray
	pack, lane int
	waiting    uint32 // a bit for each lane of the pack that is still to be visited
	depth      int
	stack      [(lanes-1)*deepest + 2]pending
}

type pending struct {
	link     link
	distance float32
}

func (w *walk) start(from, dir geom.Vec3, far float32) {
	w.aim(from, dir, far)
	// Every box would pass the test of a ray that is not a number.
	if sum := from.Len2() + dir.Len2(); sum <= math.MaxFloat32 && far >= 0 {
		w.depth = 1
	}
}

// next moves to the next candidate, and reports whether there is one.
func (w *walk) next(b *BVH) bool {
	waiting, depth := w.waiting, w.depth
	var distances [lanes]float32
	for waiting == 0 {
		if depth == 0 {
			w.depth = 0
			return false
		}
		depth--
		if w.stack[depth].distance > w.far {
			continue
		}
		at := w.stack[depth].link
		for at >= 0 {
			n := &b.nodes[at]
			entered := enteredBoxes(n, &w.ray, &distances)
			if entered == 0 {
				break
			}
			lane := bits.TrailingZeros32(entered) % lanes
			nearest, floor := pending{n.children[lane], distances[lane]}, depth
			for entered &= entered - 1; entered != 0; entered &= entered - 1 {
				lane = bits.TrailingZeros32(entered) % lanes
				other := pending{n.children[lane], distances[lane]}
				if other.distance < nearest.distance {
					nearest, other = other, nearest
				}
				i := depth
				for ; i > floor && w.stack[i-1].distance < other.distance; i-- {
					w.stack[i] = w.stack[i-1]
				}
				w.stack[i] = other
				depth++
			}
			at = nearest.link
		}
		if at < 0 {
			pack, triangles := at.leaf()
			w.pack, waiting = pack, facedTriangles(&b.packs[pack], &w.ray)&(1<<triangles-1)
		}
	}
	w.lane, w.waiting, w.depth = bits.TrailingZeros32(waiting), waiting&(waiting-1), depth
	return true
}

// cross tests the candidate, and fills c if the ray crosses it. Products of float32 are exact
// in float64, so the signs of the edge functions are too.
func (w *walk) cross(p *pack, c *crossing) bool {
	lane := w.lane & (lanes - 1)
	ax, ay, az := w.sheared(&p[0], lane)
	bx, by, bz := w.sheared(&p[1], lane)
	cx, cy, cz := w.sheared(&p[2], lane)
	first := float64(cx)*float64(by) - float64(cy)*float64(bx)
	second := float64(ax)*float64(cy) - float64(ay)*float64(cx)
	third := float64(bx)*float64(ay) - float64(by)*float64(ax)
	if (first < 0 || second < 0 || third < 0) && (first > 0 || second > 0 || third > 0) {
		return false
	}
	scale := 1 / (first + second + third)
	distance := float32((first*float64(az) + second*float64(bz) + third*float64(cz)) * scale * float64(w.shear[2]))
	if !(distance >= 0 && distance <= w.far) {
		return false
	}
	*c = crossing{distance, float32(second * scale), float32(third * scale), int32(w.pack), uint8(lane), (scale < 0) != (w.shear[2] < 0)}
	return true
}
