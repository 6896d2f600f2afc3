package voxel

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// cell is a place to stand: the open space above a span.
type cell struct {
	floor, ceiling float32
	cost           float32
	links          [4]int32 // by direction: the cell that one steps to, or none
	region         int32    // into builder.regions; or one of the values below
	x, z           int16    // its column
	clearance      uint8    // half cells to the rim, as far as erosion needs to know
	rimX, rimZ     int8     // if it is eroded: columns to the nearest that cannot be stepped to
	traced         uint8    // a bit for each side whose outline has been followed
}

// What cell.region holds for a cell that is in no region.
const (
	eroded = -1 - iota
	unassigned
)

// The directions are +X, +Z, −X and −Z: each is a quarter turn to the positive side of the one before.
var stepX, stepZ = [4]int{1, 0, -1, 0}, [4]int{0, 1, 0, -1}

const sky = math.MaxFloat32

// findCells makes a cell of each span that can be stood on. The outermost columns get none.
func (b *builder) findCells() {
	b.cells, b.first = slices.Grow(b.cells[:0], len(b.spans)), slices.Grow(b.first[:0], len(b.heads)+1)
	for z := range b.width {
		for x := range b.width {
			b.first = append(b.first, int32(len(b.cells)))
			if min(x, z) > 0 && max(x, z) < b.width-1 {
				b.addCells(x, z)
			}
		}
	}
	b.first = append(b.first, int32(len(b.cells)))
}

func (b *builder) addCells(x, z int) {
	column := z*b.width + x
	stand, cost := float32(nowhere), float32(0) // of the highest walkable face so far
	beside := [4]int32{b.heads[column+1], b.heads[column+b.width], b.heads[column-1], b.heads[column-b.width]}
	for at := b.heads[column]; at != none; at = b.spans[at].next {
		s := &b.spans[at]
		if s.stand != nowhere {
			stand, cost = s.stand, s.cost
		}
		// Something low that lies on a floor, such as a kerb or a cable, can be stepped on whatever its shape.
		if stand < s.high-b.climb || s.barred >= stand-touching {
			continue
		}
		floor, ceiling := s.top(), b.ceiling(s)
		if ceiling-s.high >= b.height && !b.isLedge(&beside, floor, ceiling) {
			b.cells = append(b.cells, cell{floor: floor, ceiling: ceiling, cost: cost, region: unassigned, x: int16(x), z: int16(z)})
		}
	}
}

// top returns the height at which one would stand on the span.
func (s *span) top() float32 {
	if s.stand >= s.high-touching {
		return s.surface
	}
	return s.high
}

func (b *builder) ceiling(s *span) float32 {
	if s.next == none {
		return sky
	}
	return b.spans[s.next].low
}

// isLedge reports whether one could fall from a floor into a neighbouring column, or would be on a slope
// of steps too steep to walk. A ledge's column is only partly floor, so it does not count as any.
func (b *builder) isLedge(beside *[4]int32, floor, ceiling float32) bool {
	low, high := floor, floor
	for i := range beside {
		at := b.climbTo(&beside[i], floor-b.rise)
		if at == none || b.spans[at].low-floor >= b.height {
			return true
		}
		for ; at != none && b.spans[at].low-b.rise <= ceiling; at = b.spans[at].next {
			s := &b.spans[at]
			top := s.top()
			if top == floor {
				break
			}
			if min(ceiling, b.ceiling(s))-max(floor, top) < b.height || top > floor+b.step {
				continue
			}
			if top < floor-b.step {
				return true
			}
			low, high = min(low, top), max(high, top)
		}
	}
	return high-low > b.step+b.rise
}

// link joins the cells between which one can step. Every link has one that leads back.
func (b *builder) link() {
	for i := range b.cells {
		b.cells[i].links = [4]int32{none, none, none, none}
	}
	var passed [2]int32 // by direction: a cell that is too low for those still to come
	for i := range b.cells {
		c := &b.cells[i]
		for direction := range 2 {
			beside := b.column(c) + stepX[direction] + stepZ[direction]*b.width
			k := max(b.first[beside], passed[direction])
			for ; k < b.first[beside+1] && b.cells[k].floor < c.floor-2*b.step; k++ {
				passed[direction] = k
			}
			for ; k < b.first[beside+1] && b.cells[k].floor <= c.floor+2*b.step; k++ {
				other := &b.cells[k]
				if other.links[direction+2] == none && (other.floor == c.floor || b.canStep(c, other)) {
					c.links[direction], other.links[direction+2] = k, int32(i)
					break
				}
			}
		}
	}
}

func (b *builder) canStep(c, d *cell) bool {
	return geom.Abs(c.floor-d.floor) <= b.step && min(c.ceiling, d.ceiling)-max(c.floor, d.floor) >= b.height
}

func (b *builder) column(c *cell) int { return int(c.z)*b.width + int(c.x) }

// inTile reports whether the cell is the tile's own, and not in its margin.
func (b *builder) inTile(c *cell) bool {
	return uint(int(c.x)-b.margin) < tileCells && uint(int(c.z)-b.margin) < tileCells
}
