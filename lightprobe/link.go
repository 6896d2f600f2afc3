package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// The ways from a node to its neighbours.
const (
	eastward = 1 << iota
	southward
	westward
	northward
	everyWay = eastward | southward | westward | northward
)

// link finds which texels of a row can see their neighbours to the east and south.
// Light is only ever blended along such links, so it cannot seep under a wall.
func (c *chart) link(g Geometry, row int) {
	for x := range c.columns {
		node := row*c.columns + x
		t := c.visible(node)
		if t == nil {
			continue
		}
		sees := func(other *texel) bool { return other != nil && !g.Blocked(t.raised(), other.raised()) }
		if x+1 < c.columns && sees(c.visible(node+1)) {
			t.open |= eastward
		}
		if row+1 < c.rows && sees(c.visible(node+c.columns)) {
			t.open |= southward
		}
	}
}

// linkBack makes every link run both ways.
func (c *chart) linkBack() {
	for node := range c.nodes {
		if t := c.visible(node); t != nil {
			if t.open&eastward != 0 {
				c.visible(node + 1).open |= westward
			}
			if t.open&southward != 0 {
				c.visible(node + c.columns).open |= northward
			}
		}
	}
}

// ways returns those in which a node has a neighbour.
func (c *chart) ways(node int) uint8 {
	ways := uint8(everyWay)
	for i, atEdge := range [...]bool{node%c.columns == c.columns-1, node/c.columns == c.rows-1, node%c.columns == 0, node < c.columns} {
		if atEdge {
			ways &^= 1 << i
		}
	}
	return ways
}

// stride returns how many nodes on the neighbour in a way is.
func (c *chart) stride(way uint8) int {
	switch way {
	case eastward:
		return 1
	case southward:
		return c.columns
	case westward:
		return -1
	}
	return -c.columns
}

// around yields the nodes that touch a node, by a side or a corner.
func (c *chart) around(node int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		column, row := node%c.columns, node/c.columns
		for y := max(0, row-1); y <= min(c.rows-1, row+1); y++ {
			for x := max(0, column-1); x <= min(c.columns-1, column+1); x++ {
				if other := y*c.columns + x; other != node && !yield(other) {
					return
				}
			}
		}
	}
}

// across returns the point that lies a share of the way to a node's neighbour along a row
// or a column, relative to the node. It stays put rather than pass through a wall.
func (c *chart) across(node int, share float64, forward, backward uint8) r3.Vec {
	t, way := c.visible(node), forward
	if share < 0 {
		way = backward
	}
	if t.open&way == 0 {
		return r3.Vec{}
	}
	return r3.Scale(math.Abs(share), r3.Sub(c.visible(node+c.stride(way)).at.vec(), t.at.vec()))
}
