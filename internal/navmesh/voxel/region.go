package voxel

import "github.com/throng-crowd/throng/internal/geom"

// region is connected cells of one cost, at most one to a column, so that it can be drawn flat.
type region struct {
	cells []int32
	cost  float32
	sides []side
}

// separation is how many columns must lie between parts of a region that are on different floors,
// so that the heights of one do not reach under the outline of the other.
const separation = 4

// findRegions floods the tile's cells, lower floors first.
func (b *builder) findRegions() {
	b.regions = b.regions[:0]
	b.members = filled(b.members, len(b.cells), none)[:0]
	b.claims = filled(b.claims, b.width*b.width, none)
	for layer, more := int32(0), true; more; layer++ {
		more = false
		for column, first := range b.first[:len(b.first)-1] {
			if i := first + layer; i < b.first[column+1] {
				if more = true; b.cells[i].region == unassigned && b.inTile(&b.cells[i]) {
					b.flood(i)
				}
			}
		}
	}
}

// flood grows a region from a cell. It finishes each level stretch before it goes up or down,
// so that a floor is cut only where another passes over it.
func (b *builder) flood(seed int32) {
	number, first := int32(len(b.regions)), len(b.members)
	low, high := b.cells[seed].floor, b.cells[seed].floor
	claim := func(i int32) {
		b.cells[i].region, b.claims[b.column(&b.cells[i])] = number, i
		b.members = append(b.members, i)
	}
	// step tries the way from a member in one direction.
	step := func(from int32, direction int) {
		i := b.cells[from].links[direction]
		c := &b.cells[i]
		if c.region != unassigned || c.cost != b.cells[seed].cost || !b.inTile(c) {
			return
		}
		if c.floor < low || c.floor > high {
			low, high = min(low, c.floor), max(high, c.floor)
		}
		if high-low <= b.step || b.fits(c, direction, number) {
			claim(i)
		}
	}
	claim(seed)
	b.later = b.later[:0]
	for next, postponed := first, 0; next < len(b.members) || postponed < len(b.later); {
		if next == len(b.members) {
			step(b.later[postponed]/4, int(b.later[postponed]%4))
			postponed++
			continue
		}
		from := b.members[next]
		for direction, i := range b.cells[from].links {
			if b.cells[i].region != unassigned {
				continue
			}
			if geom.Abs(b.cells[i].floor-b.cells[from].floor) <= touching {
				step(from, direction)
			} else {
				b.later = append(b.later, 4*from+int32(direction))
			}
		}
		next++
	}
	b.regions = append(b.regions, region{cells: b.members[first:], cost: b.cells[seed].cost})
}

// fits reports whether a cell, entered in that direction, keeps clear of the region's other floors.
func (b *builder) fits(c *cell, direction int, number int32) bool {
	member := func(dx, dz int) int32 {
		if i := b.claims[b.column(c)+dz*b.width+dx]; i != none && b.cells[i].region == number {
			return i
		}
		return none
	}
	if member(0, 0) != none {
		return false
	}
	for d, beside := range c.links {
		if i := member(stepX[d], stepZ[d]); i != none && i != beside {
			return false
		}
	}
	// The cell that it was entered from has seen to all of the square round it but the far row.
	apart := max(0.75*b.height, 1.42*separation*b.rise+b.climb)
	for k := -separation; k <= separation; k++ {
		i := member(separation*stepX[direction]+k*stepZ[direction], separation*stepZ[direction]+k*stepX[direction])
		if i != none && geom.Abs(b.cells[i].floor-c.floor) > apart {
			return false
		}
	}
	return true
}

// speck is the area, in m², below which a floor that leads nowhere, such as a table top, is dropped.
const speck = 1.0

func (b *builder) isSpeck(r *region) bool {
	for _, s := range r.sides {
		if s.open {
			return false
		}
	}
	return float64(len(r.cells))*b.cell*b.cell < speck
}
