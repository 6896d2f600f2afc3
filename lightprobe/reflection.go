package lightprobe

// reflection is the light on a chart as other surfaces see it. Rays read it at
// random, so it is kept apart from the texels and small enough to stay in cache.
type reflection struct {
	patches    []int32 // by node: noPatch if hidden, and with byWall set if a link to a neighbour is cut
	irradiance []RGB   // by patch
}

const byWall = 1 << 30

func (c *chart) startReflection() {
	c.shown = reflection{make([]int32, len(c.nodes)), make([]RGB, len(c.patches))}
	for node := range c.nodes {
		switch t := c.visible(node); {
		case t == nil:
			c.shown.patches[node] = noPatch
		case t.open == c.ways(node):
			c.shown.patches[node] = t.patch
		default:
			c.shown.patches[node] = t.patch | byWall
		}
	}
}

// reflect shows what the patches have gathered, and has them start afresh.
func (c *chart) reflect() {
	for i := range c.patches {
		if p := &c.patches[i]; p.sum.rays > 0 {
			c.shown.irradiance[i], p.sum = p.direct.plus(p.sum.mean().Irradiance), gathering{}
		}
	}
}

// patchAt returns the patch at a point of the grid, or noPatch if a wall leaves that in doubt.
func (c *chart) patchAt(p point) int32 {
	first, beyond := c.cellAt(p)
	if nearest := c.shown.patches[c.cell(first)[int(beyond.x+0.5)+2*int(beyond.y+0.5)]]; nearest&byWall == 0 {
		return nearest
	}
	return noPatch
}

// shownAt returns the irradiance at a point of the grid. Where a wall may stand
// between the point and its nearest node, it takes the darkest node round it.
func (c *chart) shownAt(p point) (darkest RGB) {
	if patch := c.patchAt(p); patch != noPatch {
		return c.shown.irradiance[patch]
	}
	first, _ := c.cellAt(p)
	found := false
	for _, node := range c.cell(first) {
		if patch := c.shown.patches[node]; patch != noPatch {
			if light := c.shown.irradiance[patch&^byWall]; !found || light.mean() < darkest.mean() {
				darkest, found = light, true
			}
		}
	}
	return darkest
}
