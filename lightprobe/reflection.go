package lightprobe

// reflection is the light on a chart as other surfaces see it. Rays read it at
// random, so it is kept apart from the texels and small enough to stay in cache.
type reflection struct {
	patches    []int32 // by node: noPatch if hidden, and with byWall set unless all its links are open
	irradiance []RGB   // by patch
}

const byWall = 1 << 30

func (c *chart) startReflection() {
	c.shown = reflection{make([]int32, len(c.nodes)), make([]RGB, len(c.patches))}
	for node := range c.nodes {
		switch t := c.visible(node); {
		case t == nil:
			c.shown.patches[node] = noPatch
		case t.open == everyWay:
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

// shownAt returns the irradiance at a point of the grid. Where a wall may stand
// between the point and its nearest node, it takes the darkest node round it.
func (c *chart) shownAt(p point) (darkest RGB) {
	first, beyond := c.cellAt(p)
	nodes := c.cell(first)
	if nearest := c.shown.patches[nodes[int(beyond.x+0.5)+2*int(beyond.y+0.5)]]; nearest&byWall == 0 {
		return c.shown.irradiance[nearest]
	}
	found := false
	for _, node := range nodes {
		if patch := c.shown.patches[node]; patch != noPatch {
			if light := c.shown.irradiance[patch&^byWall]; !found || light.mean() < darkest.mean() {
				darkest, found = light, true
			}
		}
	}
	return darkest
}
