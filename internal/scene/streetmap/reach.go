package streetmap

import (
	"iter"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// elbowRoom is how far from a wall a marker stands, in metres. It is more than the navmesh's
// inset, so what is joined here is joined there.
const elbowRoom = 0.2

// land is the ground on which one can stand, in convex patches.
type land struct {
	patches []patch
	squares map[[2]int][]int // the patches whose boxes meet each square of a grid
	sizes   []float64        // of each island, in m²
	main    int              // the largest
}

type patch struct {
	ring   orb.Ring
	box    orb.Bound
	island int
}

func (t *town) landOf(showing map[coat]overlay.Shape) *land {
	var open overlay.Shape
	for c, shape := range inOrder(showing) {
		if t.costOf(c) > 0 {
			open = append(open, shape...)
		}
	}
	outline := sheet.OutlineOf(overlay.Union(open)).Straightened()
	l, owner := &land{squares: map[[2]int][]int{}}, map[[2]orb.Point]int{}
	for i, ring := range t.pieces(overlay.Subtract(outline.Rim(), sheet.Margins([]sheet.Outline{outline}, elbowRoom, sheet.Square*elbowRoom)[0])) {
		l.patches = append(l.patches, patch{ring, ring.Bound(), -1})
		for square := range squaresOf(ring.Bound()) {
			l.squares[square] = append(l.squares[square], i)
		}
		for k := 1; k < len(ring); k++ {
			owner[[2]orb.Point{ring[k-1], ring[k]}] = i
		}
	}
	for i := range l.patches {
		if l.patches[i].island < 0 {
			l.flood(i, owner)
		}
	}
	if l.sizes != nil {
		l.main = slices.Index(l.sizes, slices.Max(l.sizes))
	}
	return l
}

func squaresOf(box orb.Bound) iter.Seq[[2]int] {
	const side = 32 // metres
	at := func(metres float64) int { return int(math.Floor(metres / side)) }
	return func(yield func([2]int) bool) {
		for x := at(box.Left()); x <= at(box.Right()); x++ {
			for y := at(box.Bottom()); y <= at(box.Top()); y++ {
				if !yield([2]int{x, y}) {
					return
				}
			}
		}
	}
}

// flood makes an island of a patch and of all that are joined to it.
func (l *land) flood(first int, owner map[[2]orb.Point]int) {
	island, size := len(l.sizes), 0.0
	l.patches[first].island = island
	for waiting := []int{first}; len(waiting) > 0; waiting = waiting[1:] {
		ring := l.patches[waiting[0]].ring
		size += planar.Area(ring)
		for k := 1; k < len(ring); k++ {
			if next, ok := owner[[2]orb.Point{ring[k], ring[k-1]}]; ok && l.patches[next].island < 0 {
				l.patches[next].island, waiting = island, append(waiting, next)
			}
		}
	}
	l.sizes = append(l.sizes, size)
}

// snap returns the nearest point of the main island within reach. It passes over slivers of
// ground that are cut off, but does not jump from a real yard or street to another.
func (l *land) snap(p orb.Point, reach float64) (best orb.Point, ok bool) {
	const sliver = 150 // m²
	around := p.Bound().Pad(reach)
	var near []int
	for square := range squaresOf(around) {
		near = append(near, l.squares[square]...)
	}
	for _, i := range near {
		patch := &l.patches[i]
		if !patch.box.Intersects(around) || patch.island != l.main && l.sizes[patch.island] < sliver {
			continue
		}
		if planar.RingContains(patch.ring, p) {
			return p, patch.island == l.main
		}
		for k := 1; k < len(patch.ring); k++ {
			if q := onSegment(patch.ring[k-1], patch.ring[k], p); distance(p, q) < reach {
				best, reach, ok = q, distance(p, q), patch.island == l.main
			}
		}
	}
	return best, ok
}
