package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// gathering sums what a patch's rays have found.
type gathering struct {
	rays    int
	light   RGB     // each ray's estimate of the irradiance
	squares float64 // of their means
	before  RGB     // the same estimates with one bounce fewer
	aimed   RGB     // the estimate of the light from glowing faces, times the rays
	open    float64
}

func (g *gathering) mean() Texel {
	k := 1 / float64(g.rays)
	return Texel{Irradiance: g.light.plus(g.aimed).scaled(k), Openness: float32(g.open * k)}
}

// arriving returns what a ray finds, with surfaces lit as the last two rounds left them.
func (b *baker) arriving(from, dir r3.Vec) (light lately, distance float64) {
	s := b.look(from, dir)
	light = lately{s.light, s.light}
	if c := b.chartSeen(&s); c != nil && b.bouncing {
		if patch := c.shownAt(c.project(along(from, dir, s.Distance))); patch != noPatch {
			shown, reflected := &c.shown.light[patch], s.Albedo.scaled(1/math.Pi)
			light = lately{s.light.plus(reflected.times(shown.now)), s.light.plus(reflected.times(shown.before))}
		}
	}
	return light, s.Distance
}

// chartSeen returns the chart that a ray met, if any.
func (b *baker) chartSeen(s *sighting) *chart {
	if !s.reflects || s.Face < 0 || s.Face >= len(b.Triangles) {
		return nil
	}
	return b.chartOf[sideOf(s.Face, s.back)]
}

// gather brings a patch's rays up to n. They leave from each of its texels in turn,
// so that a small thing close by darkens the patch a little and not all of it.
func (b *baker) gather(c *chart, p *patch, n int, key uint64) {
	const reach = 2.5 // metres within which a surface lessens openness
	random := newRandom(b.Seed, key)
	scramble, sum := random.bits(), &p.sum
	more := n - sum.rays
	if more <= 0 {
		return
	}
	for ; sum.rays < n; sum.rays++ {
		t := &c.texels[p.texels[random.bits()%uint64(len(p.texels))]]
		u, v := sobol(uint32(sum.rays), scramble)
		found, distance := b.arriving(along(t.at.vec(), t.normal.vec(), float64(t.height)/4), cosineDirection(t.normal.vec(), u, v))
		light := found.now.scaled(math.Pi)
		sum.before = sum.before.plus(found.before.scaled(math.Pi))
		sum.light, sum.squares = sum.light.plus(light), sum.squares+light.mean()*light.mean()
		sum.open += math.Sqrt(clamp(distance / reach))
	}
	random = newRandom(b.Seed, key, uint64(n))
	t := &c.texels[p.texels[0]]
	r := receiver{at: t.at.vec(), normal: t.normal.vec()}
	b.aim(b.glows, &r, max(1, more/6), float64(more), &random)
	sum.aimed = sum.aimed.plus(r.irradiance)
}

// sumDirect works out a patch's direct light: that of its texels, and that of distant lamps.
func (b *baker) sumDirect(c *chart, p *patch, i int) {
	t, random := &c.texels[p.texels[0]], newRandom(b.Seed, uint64(i), 0)
	r := receiver{at: t.at.vec(), normal: t.normal.vec()}
	b.aim(b.farLamps, &r, max(8, min(256, b.Rays/2)), 1, &random)
	p.distant, p.direct, p.least = r.irradiance, r.irradiance, math.Inf(1)
	for _, i := range p.texels {
		light := c.texels[i].direct
		p.direct, p.least = p.direct.plus(light.scaled(1/float64(len(p.texels)))), min(p.least, light.mean()+p.distant.mean())
	}
}

// bounce adds one reflection to the light that surfaces show one another. Few
// rays will do: whoever looks at the result averages over many patches.
func (b *baker) bounce(round int, share float64) {
	rays := max(2, min(8, b.Rays/2))
	if round == b.Bounces-1 {
		rays <<= min(2, b.Rays/64) // the last round's noise shows most
	}
	b.eachPatch(share, func(c *chart, p *patch, i int) { b.gather(c, p, rays, uint64(round+1)<<40|uint64(i)) })
	b.eachChart(0, (*chart).reflect)
	b.bouncing = true
}

// finalGather measures the light that is drawn. A first few rays show how many each patch needs.
func (b *baker) finalGather(share float64) {
	first := min(32, b.Rays)
	b.eachPatch(share/3, func(c *chart, p *patch, i int) { b.gather(c, p, first, uint64(i)) })
	b.allot(first)
	b.eachPatch(share*2/3, func(c *chart, p *patch, i int) { b.gather(c, p, p.rays, uint64(i)) })
	b.eachChart(0, (*chart).refine)
}

// allot shares out the rays. A patch whose first rays all missed a small window would seem to
// need no more, so each is judged together with its neighbours.
func (b *baker) allot(first int) {
	const (
		neighbours = 4
		most       = 8    // times the mean
		gain       = 0.15 // stratified rays and blending leave this share of the variance
	)
	needs, total := make([]float64, len(b.patches)), 0.0
	for i := range b.patches {
		var variance, light float64
		near := b.patches[max(0, i-neighbours):min(len(b.patches), i+neighbours+1)]
		for _, other := range near {
			sum := &other.sum
			mean := sum.light.mean() / float64(sum.rays)
			aimed := sum.aimed.mean() / float64(sum.rays)
			variance += sum.squares/float64(sum.rays) - mean*mean + 2*aimed*aimed
			light += mean + aimed
		}
		n := float64(len(near))
		if light = (light/n+b.patches[i].sum.mean().Irradiance.mean())/2 + b.patches[i].least; light > 0 {
			needs[i] = max(0, min(gain*variance/n/(light*light*b.Noise*b.Noise), float64(most*b.Rays))-float64(first))
		}
		total += needs[i]
	}
	afforded := min(1, float64((b.Rays-first)*len(b.patches))/(total+1))
	for i, need := range needs {
		const run = 16 // the sequence is at its most even after whole runs
		b.patches[i].rays = first + run*int(need*afforded/run+0.5)
	}
}
