package lightprobe

import "gonum.org/v1/gonum/spatial/r3"

// shine adds direct light to every texel. Each casts one ray at each light; those
// at the edge of a shadow then cast several more, so that the edge is not jagged.
func (b *baker) shine(share float64, light func(*receiver)) {
	type first struct {
		light RGB
		lit   float32 // the share of the light that arrives; negative if there is none to arrive
	}
	firsts := make(map[*chart][]first, len(b.charts))
	for i := range b.charts {
		firsts[&b.charts[i]] = make([]first, len(b.charts[i].nodes))
	}
	b.eachRow(share/2, func(c *chart, row int) {
		var r receiver
		found := firsts[c]
		for node := row * c.columns; node < (row+1)*c.columns; node++ {
			found[node].lit = -1
			if t := c.visible(node); t != nil {
				r = receiver{at: t.at.vec(), normal: t.normal.vec()}
				if light(&r); r.unshadowed > 0 {
					found[node] = first{r.irradiance, float32(r.irradiance.mean() / r.unshadowed)}
				}
			}
		}
	})
	b.eachRow(share/2, func(c *chart, row int) {
		const contrast = 0.08
		found := firsts[c]
		for node := row * c.columns; node < (row+1)*c.columns; node++ {
			own := found[node]
			if own.lit < 0 {
				continue
			}
			for other := range c.around(node) {
				if lit := found[other].lit; lit >= 0 && max(lit-own.lit, own.lit-lit) > contrast {
					own.light = c.soften(node, light)
					break
				}
			}
			t := c.visible(node)
			t.direct = t.direct.plus(own.light)
		}
	})
}

// soften returns the mean light round a node. Every node uses the same
// lattice of points, which leaves an edge smooth where random ones would leave it ragged.
func (c *chart) soften(node int, light func(*receiver)) RGB {
	const points, step, width = 13, 5, 1.4 // a Fibonacci lattice, so many nodes wide
	t := c.visible(node)
	r := receiver{normal: t.normal.vec()}
	middle := along(t.at.vec(), r.normal, float64(t.height)/4) // a chord runs under a curved surface
	for i := range points {
		x, y := float64(i-points/2)/points, float64((i*step+2)%points-points/2)/points
		r.at = r3.Add(middle, r3.Add(c.across(node, x*width, eastward, westward), c.across(node, y*width, southward, northward)))
		light(&r)
	}
	return r.irradiance.scaled(1.0 / points)
}
