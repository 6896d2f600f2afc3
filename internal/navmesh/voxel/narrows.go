package voxel

import "math"

// countNarrows counts the places where erosion from two sides has met in a gap that may be two radii wide.
// A wall fills every column that it touches, so a finer grid may find such a gap open.
func (b *builder) countNarrows() (count int) {
	for i := range b.cells {
		c := &b.cells[i]
		if c.region != eroded {
			continue
		}
		for direction, beside := range c.links {
			if beside == none {
				continue
			}
			diagonal := b.cells[beside].links[(direction+1)%4]
			if b.pinched(c, &b.cells[beside]) || diagonal != none && b.pinched(c, &b.cells[diagonal]) {
				count++
			}
		}
	}
	return count
}

// pinched reports whether two neighbours were eroded from opposite sides of such a gap, and not from the two of a corner.
func (b *builder) pinched(c, d *cell) bool {
	if d.region != eroded || int(c.rimX)*int(d.rimX)+int(c.rimZ)*int(d.rimZ) >= 0 {
		return false
	}
	x0, z0, x1, z1 := int(c.x)+int(c.rimX), int(c.z)+int(c.rimZ), int(d.x)+int(d.rimX), int(d.z)+int(d.rimZ)
	if min(x0, z0, x1, z1) == 0 || max(x0, z0, x1, z1) == b.width-1 {
		return false // the end of the margin is no wall
	}
	dx, dz := x1-x0, z1-z0
	return math.Hypot(float64(dx), float64(dz)) >= 2*b.inset-0.5 && b.leads(c, dz, -dx) && b.leads(c, -dz, dx)
}

// leads reports whether the floor goes on from a cell in a direction, for further than erosion reaches into a corner.
func (b *builder) leads(c *cell, dx, dz int) bool {
	for x, z, reach := 0, 0, b.radius+2; x*x+z*z < reach*reach; {
		direction := 0
		if (2*x+1)*max(dz, -dz) < (2*z+1)*max(dx, -dx) {
			if x++; dx < 0 {
				direction = 2
			}
		} else if z, direction = z+1, 1; dz < 0 {
			direction = 3
		}
		if c.links[direction] == none {
			return min(c.x, c.z) == 1 || int(max(c.x, c.z)) == b.width-2 // what lies beyond the margin is not known
		}
		c = &b.cells[c.links[direction]]
	}
	return true
}
