package lightprobe

import "math"

// leakContrast is the ratio beyond which the light on the two sides of a wall must not mix.
const leakContrast = 12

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
			light[node], known[node], links[node], c.light = c.patches[t.patch].sum.mean(), true, t.open, light
		}
	}
	if c.light == nil {
		return
	}
	// Each round adds half a node² to the variance of the blur, which should be about half a patch wide.
	spare := make([]Texel, len(light))
	for range (side*side + 2) / 2 {
		c.blur(spare, light, links, eastward, westward)
		c.blur(light, spare, links, southward, northward)
	}
	for node := range c.nodes {
		if t := c.visible(node); t != nil {
			light[node].Irradiance, light[node].Normal = light[node].Irradiance.plus(t.direct), t.normal
		}
	}
	c.stopLeaks(spare)
	c.fill(known)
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

// stopLeaks darkens a node that has a far darker neighbour behind a thin wall. Filtering will mix
// the two, and shade at the foot of a wall looks right where a glow under it does not.
func (c *chart) stopLeaks(before []Texel) {

	copy(before, c.light)
	for node := range c.nodes {
		t := c.visible(node)
		if t == nil || t.open == everyWay {
			continue
		}
		for other := range c.around(node) {
			dark := before[other].Irradiance
			if c.visible(other) != nil && !c.joined(node, other) && leakContrast*dark.mean() < c.light[node].Irradiance.mean() {
				c.light[node].Irradiance = dark
			}
		}
	}
}

// joined reports whether one or two links lead from a node to one that touches it.
func (c *chart) joined(from, to int) bool {
	across := [...]uint8{westward, 0, eastward}[to%c.columns-from%c.columns+1]
	down := [...]uint8{northward, 0, southward}[to/c.columns-from/c.columns+1]
	open := c.visible(from).open
	if across == 0 || down == 0 {
		return open&(across|down) != 0
	}
	return open&across != 0 && c.visible(from+c.stride(across)).open&down != 0 ||
		open&down != 0 && c.visible(from+c.stride(down)).open&across != 0
}

// fill spreads light, ring by ring, into the texels that were hidden. It takes from the
// darker neighbours, as a texel within a thin wall shows on both sides of it.
func (c *chart) fill(known []bool) {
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
			c.light[node] = c.fromNeighbours(node, known)
		}
		for _, node := range ring {
			known[node] = true
		}
		for _, node := range ring {
			enqueue(node)
		}
	}
}

func (c *chart) fromNeighbours(node int, known []bool) Texel {

	darkest := math.Inf(1)
	for other := range c.around(node) {
		if known[other] {
			darkest = min(darkest, c.light[other].Irradiance.mean())
		}
	}
	var sum Texel
	total := 0.0
	for other := range c.around(node) {
		if known[other] && c.light[other].Irradiance.mean() <= leakContrast*darkest {
			weight := 1.0
			if other%c.columns != node%c.columns && other/c.columns != node/c.columns {
				weight = 0.1 // a shadow's edge should run straight on
			}
			sum, total = sum.plus(c.light[other], weight), total+weight
		}
	}
	return Texel{}.plus(sum, 1/total)
}
