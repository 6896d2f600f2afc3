package lightprobe

import "sync"

// leakContrast is the ratio beyond which the light on the two sides of a wall must not mix.
const leakContrast = 12

// lookRound marks the patches that rays from the viewpoints meet; with no viewpoints, all of them.
func (b *baker) lookRound() {
	if len(b.Viewpoints) == 0 {
		b.eachPatch(0, func(_ *chart, p *patch, _ int) { p.seen = true })
	}
	rays := max(8, min(256, 4*len(b.patches)/(len(b.Viewpoints)+1)))
	var marking sync.Mutex
	b.each(len(b.Viewpoints), 0.01, func(i int) {
		from, random := b.Viewpoints[i], newRandom(uint64(i))
		for dir := range sphere(rays, &random) {
			s := b.look(from, dir)
			if c := b.chartSeen(&s); c != nil {
				if patch := c.patchAt(c.project(along(from, dir, s.Distance))); patch != noPatch {
					marking.Lock()
					c.patches[patch].seen = true
					marking.Unlock()
				}
			}
		}
	})
}

// seen returns the nodes that links join to a patch that was seen.
func (c *chart) seen() []bool {
	seen := make([]bool, len(c.nodes))
	var waiting []int
	for node := range c.nodes {
		if t := c.visible(node); t != nil && c.patches[t.patch].seen {
			seen[node], waiting = true, append(waiting, node)
		}
	}
	for len(waiting) > 0 {
		node := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for way := uint8(eastward); way <= northward; way <<= 1 {
			if next := node + c.stride(way); c.visible(node).open&way != 0 && !seen[next] {
				seen[next], waiting = true, append(waiting, next)
			}
		}
	}
	return seen
}

// stopLeaks makes unlike neighbours agree across a thin wall, since filtering will mix them. If the dark
// side is in view it wins: shade at the foot of a wall looks right where a glow under it does not.
// If not, it is the inside of something whose faces did not give it away.
func (c *chart) stopLeaks(seen []bool, before []Texel) {
	copy(before, c.light)
	for node := range c.nodes {
		t := c.visible(node)
		if t == nil || t.open == everyWay {
			continue
		}
		for other := range c.around(node) {
			if c.visible(other) == nil || c.joined(node, other) {
				continue
			}
			own, beyond := c.light[node].Irradiance.mean(), before[other].Irradiance.mean()
			if seen[other] && leakContrast*beyond < own || !seen[node] && 2*own < beyond {
				c.light[node] = before[other]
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
