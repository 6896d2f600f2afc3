package spawn

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	longestWalk   = 1.5  // spacings, from any reachable spot to a point
	smallestPiece = 0.15 // spacings, in radius: halving stops here
	smallestNook  = 0.25 // metres, in radius: the search for room among solids stops here, if that is finer
)

// credit is ground that a point stands for.
type credit struct {
	point int
	area  float64
}

// fillGaps proves of each piece of the reachable surface that a point is near enough to all of
// it, and adds a point where it cannot. The proofs run in parallel against the grid's points
// alone; the few pieces that fail are then taken in turn, as each new point serves its neighbours.
func (b *baker) fillGaps(ctx context.Context) error {
	credits := make([][]credit, b.surface.Polygons())
	open := make([][]piece, len(credits))
	err := b.each(ctx, len(credits), func(polygon int) {
		if !b.surface.Reachable(polygon) {
			return
		}
		b.pieces(polygon, func(p piece) {
			if b.ruledOut(p) {
				return
			}
			if point, ok := b.served(p); ok {
				credits[polygon] = append(credits[polygon], credit{point, p.area})
			} else {
				open[polygon] = append(open[polygon], p)
			}
		})
	})
	if err != nil {
		return err
	}
	for _, list := range credits {
		for _, c := range list {
			b.out.Points[c.point].Ground += c.area
		}
	}

	// The largest go first, which puts the new points down the middle of an alley.
	gaps := slices.Concat(open...)
	slices.SortStableFunc(gaps, func(p, q piece) int { return cmp.Compare(q.area, p.area) })
	for _, p := range gaps {
		if err := ctx.Err(); err != nil {
			return err
		}
		b.fill(p)
	}
	return nil
}

func (b *baker) fill(p piece) {
	point, ok := b.served(p)
	if !ok && !b.excluded(p.centre.At) && !b.obstructed(p.centre.At) {
		point, ok = b.keep(p.centre), true
		b.out.Filled++
	}
	switch {
	case ok:
		b.out.Points[point].Ground += p.area
	case p.radius > min(smallestPiece*b.Spacing, smallestNook) && !b.ruledOut(p):
		for _, half := range b.halves(p) {
			b.fill(half)
		}
	}
}

// served reports whether every spot of the piece is a short enough walk from some point, and returns one such.
func (b *baker) served(p piece) (point int, ok bool) {
	if point, ok = b.pointWithin(p.centre, longestWalk*b.Spacing-p.radius); ok || p.radius < smallestPiece*b.Spacing {
		return point, ok
	}
	if point, ok = b.pointWithin(p.centre, longestWalk*b.Spacing); !ok {
		return 0, false
	}
	for _, half := range b.halves(p) {
		if _, ok := b.served(half); !ok {
			return 0, false
		}
	}
	return point, true
}

// pointWithin returns the nearest point, as the crow flies, of those that a walk of that length reaches.
func (b *baker) pointWithin(from Spot, walk float64) (point int, ok bool) {
	type candidate struct {
		point    int
		distance float64
	}
	// A walk rises less than twice its length plus a step; this spares the search for other floors.
	rise := 2*walk + 1
	candidates := make([]candidate, 0, 32)
	for square := range b.squares.near(plan(from.At), walk) {
		for link := b.first[square]; link != 0; link = b.next[link-1] {
			at := b.out.Points[link-1].At
			if across2(at, from.At) <= walk*walk && math.Abs(at.Y-from.At.Y) <= rise {
				candidates = append(candidates, candidate{int(link - 1), apart2(at, from.At)})
			}
		}
	}
	slices.SortFunc(candidates, func(p, q candidate) int { return cmp.Or(cmp.Compare(p.distance, q.distance), p.point-q.point) })
	for _, c := range candidates {
		if b.surface.Walk(from, b.out.Points[c.point].Spot, walk) {
			return c.point, true
		}
	}
	return 0, false
}
