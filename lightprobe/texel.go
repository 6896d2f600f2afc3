package lightprobe

import (
	"slices"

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
			if hit.Distance < touching || r3.Dot(hit.Normal, normal) > 0 && !g.Surface(hit).TwoSided {
				t.patch = noPatch
			}
		}
	}
}

// keepSmall shows again a small chart that is wholly covered, since it may yet be glimpsed from the side.
func (c *chart) keepSmall() {
	const small = 32 // texels
	if len(c.texels) <= small && !slices.ContainsFunc(c.texels, func(t texel) bool { return t.patch != noPatch }) {
		for i := range c.texels {
			c.texels[i].patch = 0
		}
	}
}
