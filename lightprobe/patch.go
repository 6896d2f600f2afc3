package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// patch is a small square of texels that can see one another. Light from the sky
// and from other surfaces changes slowly, so it is gathered once for them all.
type patch struct {
	texels []int32 // the one nearest the middle comes first

	distant RGB     // from the lamps that its texels leave out
	direct  RGB     // that, and the mean of its texels'
	least   float64 // the direct light of its darkest texel

	sum  gathering
	rays int  // how many it should have
	seen bool // a ray from a viewpoint has met it
}

// divide groups a chart's texels into patches of about so many a side.
func (c *chart) divide(side int) {
	const unassigned = math.MaxInt32
	c.linkBack()
	for i := range c.texels {
		if c.texels[i].patch != noPatch {
			c.texels[i].patch = unassigned
		}
	}
	across, down := (c.columns+side-1)/side, (c.rows+side-1)/side
	square := func(node int) int { return node/c.columns*down/c.rows*across + node%c.columns*across/c.columns }
	members := make([]int32, 0, len(c.texels))
	var nodes []int
	for first := range c.nodes {
		if t := c.visible(first); t == nil || t.patch != unassigned {
			continue
		}
		start, number := len(members), int32(len(c.patches))
		nodes, c.visible(first).patch = append(nodes[:0], first), number
		for i := 0; i < len(nodes); i++ {
			members = append(members, c.nodes[nodes[i]])
			for way := uint8(eastward); way <= northward; way <<= 1 {
				if next := nodes[i] + c.stride(way); c.visible(nodes[i]).open&way != 0 && square(next) == square(first) {
					if other := c.visible(next); other.patch == unassigned {
						other.patch, nodes = number, append(nodes, next)
					}
				}
			}
		}
		c.patches = append(c.patches, patch{texels: members[start:]})
		c.centre(members[start:])
	}
}

// centre moves the texel nearest the middle to the front.
func (c *chart) centre(texels []int32) {
	var middle r3.Vec
	for _, i := range texels {
		middle = along(middle, c.texels[i].at.vec(), 1/float64(len(texels)))
	}
	for n, i := range texels {
		if distance2(c.texels[i].at.vec(), middle) < distance2(c.texels[texels[0]].at.vec(), middle) {
			texels[0], texels[n] = texels[n], texels[0]
		}
	}
}

// bury hides a patch's texels if it is inside a solid.
func (c *chart) bury(g Geometry, p *patch) {
	if t := &c.texels[p.texels[0]]; buried(g, t.raised(), t.normal.vec()) {
		for _, i := range p.texels {
			c.texels[i].patch = noPatch
		}
		p.texels = nil
	}
}

// buried reports whether a point of a surface sees mostly the backs of others, and either the geometry
// agrees that it is in a solid or they hem it in, as within a step that was modelled without sides.
func buried(g Geometry, at, normal r3.Vec) bool {
	const rays, mostFronts, cramped = 7, 4, 0.5 // metres
	fronts, hemming := 0, 0
	for i := range rays {
		dir := cosineDirection(normal, (float64(i)+0.5)/rays, float64(i)/math.Phi)
		switch hit, ok := g.Cast(at, dir); {
		case !ok && dir.Y > 0:
			return false
		case !ok || r3.Dot(hit.Normal, dir) < 0:
			if fronts++; fronts > mostFronts {
				return false
			}
		case hit.Distance < cramped && !g.Surface(hit).TwoSided:
			hemming++
		}
	}
	return hemming >= rays-mostFronts || g.Inside(at)
}

// unlinkHidden cuts the links to texels that have been hidden.
func (c *chart) unlinkHidden() {
	for node := range c.nodes {
		if t := c.visible(node); t != nil {
			for way := uint8(eastward); way <= northward; way <<= 1 {
				if t.open&way != 0 && c.visible(node+c.stride(way)) == nil {
					t.open &^= way
				}
			}
		}
	}
}
