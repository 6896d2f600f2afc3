package lightprobe

// reflection is the light on a chart as other surfaces see it. Rays read it at
// random, so it is kept apart from the texels and small enough to stay in cache.
type reflection struct {
	patches []int32  // by node: noPatch if hidden, and with byWall set if a link to a neighbour is cut
	light   []lately // the irradiance, by patch
}

// lately is some light as the last round of bounces left it, and as the one before did.
type lately struct{ now, before RGB }

const byWall = 1 << 30

func (c *chart) startReflection() {
	c.shown = reflection{make([]int32, len(c.nodes)), make([]lately, len(c.patches))}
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
			c.shown.light[i], p.sum = lately{p.direct.plus(p.sum.mean().Irradiance), c.shown.light[i].now}, gathering{}
		}
	}
}

// refine measures the last round again, by the final gather's many rays. A probe
// sees little but the few patches next to it, so their noise would be its own.
func (c *chart) refine() {
	for i := range c.patches {
		if p := &c.patches[i]; p.sum.rays > 0 {
			c.shown.light[i].now = p.direct.plus(p.sum.before.plus(p.sum.aimed).scaled(1 / float64(p.sum.rays)))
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

// shownAt returns the patch whose light shows at a point of the grid, or noPatch. Where a wall
// may stand between the point and its nearest node, it takes the darkest node round it.
func (c *chart) shownAt(p point) int32 {
	darkest := c.patchAt(p)
	if darkest != noPatch {
		return darkest
	}
	first, _ := c.cellAt(p)
	for _, node := range c.cell(first) {
		if patch := c.shown.patches[node]; patch != noPatch {
			if patch &^= byWall; darkest == noPatch || c.shown.light[patch].now.mean() < c.shown.light[darkest].now.mean() {
				darkest = patch
			}
		}
	}
	return darkest
}
