package voxel

import "github.com/throng-crowd/throng/internal/geom"

// fillCracks lays floor over gaps of a few columns, as between planks, which the usual cell would not have noticed.
// What is laid inside a wall is lost in it.
func (b *builder) fillCracks() {
	if b.crack == 0 {
		return
	}
	type patch struct {
		column int
		span
	}
	var patches []patch // laid afterwards, so that none rests on another
	var cursors []int32
	for column, head := range b.heads {
		for _, way := range [2]struct{ stride, room int }{{1, b.width - 1 - column%b.width}, {b.width, b.width - 1 - column/b.width}} {
			cursors = cursors[:0]
			for k := range min(way.room, b.crack+1) {
				cursors = append(cursors, b.heads[column+(k+1)*way.stride])
			}
			for at := head; at != none; at = b.spans[at].next {
				near := &b.spans[at]
				if !b.bears(near) {
					continue
				}
				far, apart := b.across(cursors, near.top())
				for k := 1; k < apart; k++ {
					y := near.top() + (far.top()-near.top())*float32(k)/float32(apart)
					patches = append(patches, patch{column + k*way.stride, span{low: y, high: y, stand: y, surface: y, cost: near.cost, barred: nowhere}})
				}
			}
		}
	}
	for _, p := range patches {
		b.add(p.column, p.span)
	}
}

// across returns the first span in a row of columns that is within a step of a floor, and how many columns off it is.
func (b *builder) across(row []int32, floor float32) (far *span, apart int) {
	reach := b.step + 2*b.rise
	for apart = 1; apart <= len(row); apart++ {
		for at := b.climbTo(&row[apart-1], floor-reach); at != none && b.spans[at].low <= floor+reach; at = b.spans[at].next {
			if far = &b.spans[at]; b.bears(far) && geom.Abs(far.top()-floor) <= b.step {
				return far, apart
			}
		}
	}
	return nil, 0
}

// bears reports whether a span's top is floor.
func (b *builder) bears(s *span) bool {
	return s.stand >= s.high-b.climb && s.barred < s.stand-touching
}
