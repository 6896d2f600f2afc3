package voxel

import "slices"

// erode gives up the cells that are within the radius of the floor's rim.
// Distances are in half cells: two for a step and three for a diagonal one.
func (b *builder) erode() {
	wanted := uint8(2 * b.radius)
	b.waiting = b.waiting[:0]
	approach := func(i int32, clearance uint8, rimX, rimZ int) {
		if c := &b.cells[i]; clearance < c.clearance {
			c.clearance, c.region, c.rimX, c.rimZ = clearance, eroded, int8(rimX), int8(rimZ)
			b.waiting = append(b.waiting, i)
		}
	}
	for i := range b.cells {
		c := &b.cells[i]
		if c.clearance = wanted; c.links[0]|c.links[1]|c.links[2]|c.links[3] == none {
			direction := slices.Index(c.links[:], none)
			approach(int32(i), 0, stepX[direction], stepZ[direction])
		}
	}
	for n := 0; n < len(b.waiting); n++ {
		c := &b.cells[b.waiting[n]]
		for direction, beside := range c.links {
			if beside == none {
				continue
			}
			rimX, rimZ, turned := int(c.rimX)-stepX[direction], int(c.rimZ)-stepZ[direction], (direction+1)%4
			approach(beside, c.clearance+2, rimX, rimZ)
			if diagonal := b.cells[beside].links[turned]; diagonal != none {
				approach(diagonal, c.clearance+3, rimX-stepX[turned], rimZ-stepZ[turned])
			}
		}
	}
}
