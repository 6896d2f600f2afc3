package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// texel is the point of a surface at which a node's light is measured.
type texel struct {
	at, normal compact // at is already lifted off the surface
	height     float32 // how far above it rays to its neighbours start
	patch      int32   // within the chart; noPatch if nobody can see the texel
	open       uint8   // a bit for each way in which it can see its neighbour
	direct     RGB
}

const noPatch = -1

// The ways from a node to its neighbours.
const (
	eastward = 1 << iota
	southward
	westward
	northward
	everyWay = eastward | southward | westward | northward
)

// compact is a vector in half the memory; a level has millions of texels.
type compact [3]float32

func compactOf(v r3.Vec) compact { return compact{float32(v.X), float32(v.Y), float32(v.Z)} }
func (c compact) vec() r3.Vec    { return r3.Vec{X: float64(c[0]), Y: float64(c[1]), Z: float64(c[2])} }

func (t *texel) raised() r3.Vec { return along(t.at.vec(), t.normal.vec(), float64(t.height)) }

// visible returns a node's texel, unless it has none or that is hidden.
func (c *chart) visible(node int) *texel {
	if i := c.nodes[node]; i != noTexel && c.texels[i].patch != noPatch {
		return &c.texels[i]
	}
	return nil
}

// sample gives a texel to each node that filtering will read, at the nearest point of the surface.
func (s *surfaces) sample(c *chart) {
	const margin = 1.42 // nodes: the diagonal of a cell
	c.nodes = make([]int32, c.columns*c.rows)
	for i := range c.nodes {
		c.nodes[i] = noTexel
	}
	var gaps []float64
	for _, one := range c.sides {
		c.raster(&s.triangles[one.face()], margin, func(node int, u, v, gap2 float64) {
			if i := c.nodes[node]; i == noTexel {
				c.nodes[node], c.texels, gaps = int32(len(gaps)), append(c.texels, s.texelAt(one, u, v)), append(gaps, gap2)
			} else if gap2 < gaps[i] {
				c.texels[i], gaps[i] = s.texelAt(one, u, v), gap2
			}
		})
	}
}

// texelAt keeps a little inside the triangle, or the texel would lie in the plane of whatever meets it at the edge.
func (s *surfaces) texelAt(one side, u, v float64) texel {
	const inset = 0.02 // metres
	triangle, face := &s.triangles[one.face()], one.face()
	weights, sum := [3]float64{1 - u - v, u, v}, 0.0
	for i := range weights {
		opposite := length(r3.Sub(triangle.Corners[(i+1)%3], triangle.Corners[(i+2)%3]))
		weights[i] = max(weights[i], min(0.25, inset*opposite/(2*s.areas[face])))
		sum += weights[i]
	}
	u, v = weights[1]/sum, weights[2]/sum
	return texel{
		at:     compactOf(along(triangle.at(u, v), one.turn(s.flat[face]), lift)),
		normal: compactOf(one.turn(unit(blend(&s.smooth[face], u, v)))),
	}
}

// uncover hides the texels of a row that lie close behind another surface, as a wall does behind
// a poster. Their darkness would spread to the texels that show.
func (c *chart) uncover(g Geometry, row int) {
	const close, touching = 0.15, 0.03 // metres
	for _, i := range c.nodes[row*c.columns:][:c.columns] {
		if i == noTexel {
			continue
		}
		t := &c.texels[i]
		t.height = float32(min(close, max(c.step.x, c.step.y)/8))
		at, normal := t.at.vec(), t.normal.vec()
		if !g.Blocked(at, along(at, normal, close)) {
			continue
		}
		if hit, ok := g.Cast(at, normal); ok {
			t.height = min(t.height, float32(hit.Distance/2))
			if hit.Distance < touching || r3.Dot(hit.Normal, normal) > 0 {
				t.patch = noPatch
			}
		}
	}
}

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
