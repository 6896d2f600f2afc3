package voxel

// erode gives up the cells that are within the radius of the floor's rim.
// Distances are in half cells: two for a step and three for a diagonal one.
func (b *builder) erode() {
	wanted := uint8(2 * b.radius)
	b.waiting = b.waiting[:0]
	approach := func(i int32, clearance uint8) {
		if c := &b.cells[i]; clearance < c.clearance {
			c.clearance, c.region = clearance, eroded
			b.waiting = append(b.waiting, i)
		}
	}
	for i := range b.cells {
		c := &b.cells[i]
		if c.clearance = wanted; c.links[0]|c.links[1]|c.links[2]|c.links[3] == none {
			approach(int32(i), 0)
		}
	}
	for n := 0; n < len(b.waiting); n++ {
		c := &b.cells[b.waiting[n]]
		for direction, beside := range c.links {
			if beside == none {
				continue
			}
			approach(beside, c.clearance+2)
			if diagonal := b.cells[beside].links[(direction+1)%4]; diagonal != none {
				approach(diagonal, c.clearance+3)
			}
		}
	}
}
