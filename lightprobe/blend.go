package lightprobe

import "math"

func (t Texel) plus(o Texel, k float64) Texel {
	f := float32(k)
	return Texel{
		t.Irradiance.plus(o.Irradiance.scaled(k)), t.Openness + f*o.Openness,
		[3]float32{t.Normal[0] + f*o.Normal[0], t.Normal[1] + f*o.Normal[1], t.Normal[2] + f*o.Normal[2]},
	}
}

// compose works out the light at each of a chart's nodes, from patches of so many texels a side.
func (c *chart) compose(side int) {
	light, known, links := make([]Texel, len(c.nodes)), make([]bool, len(c.nodes)), make([]uint8, len(c.nodes))
	for node := range c.nodes {
		if t := c.visible(node); t != nil {
			p := &c.patches[t.patch]
			light[node], known[node], links[node], c.light = p.sum.mean().plus(Texel{Irradiance: p.distant}, 1), true, t.open, light
		}
	}
	if c.light == nil {
		return
	}
	// Each round adds half a node² to the variance of the blur, whose deviation should be 0.7 of a patch.
	spare := make([]Texel, len(light))
	for range side * side {
		c.blur(spare, light, links, eastward, westward)
		c.blur(light, spare, links, southward, northward)
	}
	for node := range c.nodes {
		if t := c.visible(node); t != nil {
			light[node].Irradiance, light[node].Normal = light[node].Irradiance.plus(t.direct), t.normal
		}
	}
	seen := c.seen()
	c.stopLeaks(seen, spare)
	c.fill(known, seen)
	c.nodes, c.texels = nil, nil
}

// blur filters by ¼, ½, ¼ along open links.
func (c *chart) blur(into, from []Texel, links []uint8, forward, backward uint8) {
	stride := c.stride(forward)
	for node, open := range links {
		own := &from[node]
		ahead, behind := own, own
		if open&forward != 0 {
			ahead = &from[node+stride]
		}
		if open&backward != 0 {
			behind = &from[node-stride]
		}
		into[node].Irradiance = own.Irradiance.scaled(2).plus(ahead.Irradiance).plus(behind.Irradiance).scaled(0.25)
		into[node].Openness = (2*own.Openness + ahead.Openness + behind.Openness) / 4
	}
}

// fill spreads light, ring by ring, into the texels that were hidden. It takes from the
// darker neighbours, as a texel within a thin wall shows on both sides of it.
func (c *chart) fill(known, seen []bool) {
	var ring, next []int
	queued := make([]bool, len(known))
	enqueue := func(node int) {
		for other := range c.around(node) {
			if !known[other] && !queued[other] && c.nodes[other] != noTexel {
				queued[other], next = true, append(next, other)
			}
		}
	}
	for node := range known {
		if known[node] && c.visible(node).open != everyWay {
			enqueue(node)
		}
	}
	for len(next) > 0 {
		ring, next = next, ring[:0]
		for _, node := range ring {
			c.light[node] = c.fromNeighbours(node, known, seen)
		}
		for _, node := range ring {
			known[node] = true
		}
		for _, node := range ring {
			enqueue(node)
		}
	}
}

// fromNeighbours heeds only those that are in view, if any are.
func (c *chart) fromNeighbours(node int, known, seen []bool) Texel {
	inView := false
	for other := range c.around(node) {
		inView = inView || seen[other]
	}
	heeded := func(other int) bool { return known[other] && (seen[other] || !inView) }
	darkest := math.Inf(1)
	for other := range c.around(node) {
		if heeded(other) {
			darkest = min(darkest, c.light[other].Irradiance.mean())
		}
	}
	var sum Texel
	total := 0.0
	for other := range c.around(node) {
		if heeded(other) && c.light[other].Irradiance.mean() <= leakContrast*darkest {
			weight := 1.0
			if other%c.columns != node%c.columns && other/c.columns != node/c.columns {
				weight = 0.1 // a shadow's edge should run straight on
			}
			sum, total = sum.plus(c.light[other], weight), total+weight
		}
	}
	return Texel{}.plus(sum, 1/total)
}
