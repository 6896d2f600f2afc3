package spawn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// sameHit is the drop, in metres, below which two hits are one: a ray down an edge meets both its triangles.
const sameHit = 0.001

// sameFloor is the drop, in metres, below which two spots are on one floor.
const sameFloor = 0.1

func (b *baker) castRays(ctx context.Context) error {
	rows := make([]Baked, b.squares.rows)
	if err := b.each(ctx, len(rows), func(row int) { rows[row] = b.castRow(row) }); err != nil {
		return err
	}
	b.first = make([]int32, b.squares.count())
	for _, row := range rows {
		for _, p := range row.Points {
			b.keep(p.Spot)
		}
		b.out.Rejected = append(b.out.Rejected, row.Rejected...)
	}
	return nil
}

func (b *baker) castRow(row int) (found Baked) {
	var heights []float64
	for column := range b.squares.columns {
		node := b.squares.square(column, row).Center()
		if !b.Bounds.Contains(node) {
			continue
		}
		heights = b.solids.Hits(node, heights[:0])
		lastKept := math.Inf(1)
		for i, y := range heights {
			if i > 0 && heights[i-1]-y < sameHit {
				continue
			}
			hit := r3.Vec{X: node[0], Y: y, Z: -node[1]}
			switch spot, why, ok := b.judge(hit, lastKept); {
			case ok:
				found.Points, lastKept = append(found.Points, Point{Spot: spot}), spot.At.Y
			case why == TooClose && lastKept-spot.At.Y < sameFloor:
				// It moved to the floor of the point just kept, as the ground under a rug does, so nothing was lost.
			default:
				found.Rejected = append(found.Rejected, Rejection{hit, why})
			}
		}
	}
	return found
}

// judge returns the spot that a hit becomes, or why it becomes none.
func (b *baker) judge(hit r3.Vec, lastKept float64) (spot Spot, why Reason, ok bool) {
	spot, near := b.surface.Snap(hit, b.NavmeshDistance)
	switch {
	case !near:
		return spot, OffNavmesh, false
	case b.obstructed(hit), apart2(hit, spot.At) > sameHit*sameHit && b.obstructed(spot.At):
		return spot, InsideSolid, false
	case !b.surface.Reachable(spot.Polygon):
		return spot, Unreachable, false
	case b.excluded(spot.At):
		return spot, Excluded, false
	case lastKept-spot.At.Y < max(b.LayerDistance, sameHit):
		return spot, TooClose, false
	}
	return spot, 0, true
}

func (b *baker) obstructed(feet r3.Vec) bool {
	return b.solids.Overlaps(lifted(feet, b.TestHeight), b.TestRadius)
}

func (b *baker) excluded(p r3.Vec) bool {
	return !b.Bounds.Contains(plan(p)) || b.Exclude != nil && b.Exclude(p)
}

// keep makes the spot a point, and returns its index.
func (b *baker) keep(spot Spot) int {
	square := b.squares.index(plan(spot.At))
	b.out.Points = append(b.out.Points, Point{Spot: spot})
	b.next = append(b.next, b.first[square])
	b.first[square] = int32(len(b.out.Points))
	return len(b.out.Points) - 1
}
