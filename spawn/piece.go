package spawn

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/gonum/spatial/r3"
)

// piece is the part of one polygon that lies in one box. It is convex, so all of it is
// a straight walk of at most its radius from its centre.
type piece struct {
	outline orb.Ring
	centre  Spot
	radius  float64
	area    float64
}

// cut returns the part of a polygon's outline that lies in the box, unless there is none to speak of.
func (b *baker) cut(polygon int, outline orb.Ring, box orb.Bound) (piece, bool) {
	const sliver = 1e-6 // m²
	p := piece{outline: clip.Ring(box, outline.Clone())}
	if len(p.outline) < 4 {
		return p, false
	}
	centre, area := planar.CentroidArea(p.outline)
	if p.area = math.Abs(area); p.area < sliver {
		return p, false
	}
	for _, corner := range p.outline {
		p.radius = max(p.radius, planar.Distance(centre, corner))
	}
	p.centre = b.spotAt(polygon, centre)
	return p, true
}

func (b *baker) spotAt(polygon int, p orb.Point) Spot {
	return Spot{r3.Vec{X: p[0], Y: b.surface.Height(polygon, p), Z: -p[1]}, polygon}
}

// pieces cuts a polygon along the grid's squares, leaving out what is beyond the bounds.
func (b *baker) pieces(polygon int, visit func(piece)) {
	outline := orb.Ring(b.surface.Outline(polygon, nil))
	if len(outline) < 3 {
		return
	}
	outline = clip.Ring(b.Bounds, append(outline, outline[0]))
	if len(outline) == 0 {
		return
	}
	whole := outline.Bound()
	_, south := b.squares.locate(whole.Min)
	_, north := b.squares.locate(whole.Max)
	for row := south; row <= north; row++ {
		strip := clip.Ring(b.squares.square(0, row).Union(b.squares.square(b.squares.columns-1, row)), outline.Clone())
		if len(strip) == 0 {
			continue
		}
		west, _ := b.squares.locate(strip.Bound().Min)
		east, _ := b.squares.locate(strip.Bound().Max)
		for column := west; column <= east; column++ {
			if p, ok := b.cut(polygon, strip, b.squares.square(column, row)); ok {
				visit(p)
			}
		}
	}
}

// halves cuts a piece across its longer side.
func (b *baker) halves(p piece) (parts []piece) {
	low := p.outline.Bound()
	high, axis := low, 0
	if low.Max[1]-low.Min[1] > low.Max[0]-low.Min[0] {
		axis = 1
	}
	low.Max[axis] = low.Center()[axis]
	high.Min[axis] = low.Max[axis]
	for _, box := range [...]orb.Bound{low, high} {
		if part, ok := b.cut(p.centre.Polygon, p.outline, box); ok {
			parts = append(parts, part)
		}
	}
	return parts
}

// ruledOut reports whether the piece's centre and all its corners are excluded.
func (b *baker) ruledOut(p piece) bool {
	if b.Exclude == nil || !b.Exclude(p.centre.At) {
		return false
	}
	for _, corner := range p.outline {
		if !b.Exclude(b.spotAt(p.centre.Polygon, corner).At) {
			return false
		}
	}
	return true
}
