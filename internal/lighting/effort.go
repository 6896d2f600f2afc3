package lighting

import (
	"cmp"
	"math"

	"github.com/throng-crowd/throng/lightprobe"
)

// effort is what a quality spends. Its limits count work and not time, so that a bake is the same on any machine.
type effort struct {
	bounces int

	texel, patch    float64 // the finest, in metres
	texels, patches float64 // the most, before the finest is given up
	mapNoise        float64
	faces           int // the most triangles, before fine shadows and bounces are given up
	leaves          int // the most faces of small, loose pieces that get light of their own
	mapRays         int // the most for a whole lightmap

	spacing    float64 // between columns of probes, in metres
	probes     int     // the most, before that spacing is given up
	probeNoise float64
	probeRays  int // the most for all probes
}

var efforts = map[string]effort{
	Draft: {
		bounces: 1, texel: 0.4, patch: 2, texels: 200e3, patches: 15e3, faces: 250e3, leaves: 15e3, mapNoise: 0.08, mapRays: 1e6,
		spacing: 4, probes: 6e3, probeNoise: 0.1, probeRays: 1e6,
	},
	Default: {
		bounces: 2, texel: 0.125, patch: 0.5, texels: 1.6e6, patches: 200e3, faces: 250e3, leaves: 30e3, mapNoise: 0.03, mapRays: 16e6,
		spacing: 2, probes: 30e3, probeNoise: 0.027, probeRays: 24e6,
	},
	High: {
		bounces: 4, texel: 0.08, patch: 0.35, texels: 4e6, patches: 800e3, faces: 2e6, leaves: 250e3, mapNoise: 0.012, mapRays: 300e6,
		spacing: 2, probes: 100e3, probeNoise: 0.012, probeRays: 300e6,
	},
}

// forMaps stands in for the default quality. A town is large, and lit mostly by the sun, so its effort goes into shadows.
var forMaps = effort{
	bounces: 1, texel: 0.4, patch: 2, texels: 1e6, patches: 15e3, faces: 1e6, leaves: 1e6, mapNoise: 0.08, mapRays: 1e6,
	spacing: 3, probes: 12e3, probeNoise: 0.1, probeRays: 0.6e6,
}

// effortOf returns what to spend on a level of so many triangles.
func effortOf(s Settings, faces int) effort {
	e := cmp.Or(efforts[s.Quality], efforts[Default])
	if faces > e.faces {
		e.bounces, e.texel, e.patch, e.mapRays = 1, max(e.texel, 1.0/3), max(e.patch, 1), e.mapRays/2
	}
	if s.Bounces != nil {
		e.bounces = *s.Bounces
	}
	return e
}

// detail returns how finely to sample so much surface, in m².
func (e effort) detail(area float64, texel *float32) lightprobe.Detail {
	const promised, stretch = 1.0, 2 // a patch every metre is worth up to twice the limit
	d := lightprobe.Detail{Texel: max(e.texel, math.Sqrt(area/e.texels)), Patch: max(e.patch, math.Sqrt(area/e.patches))}
	if e.patch < promised && d.Patch > promised && area <= stretch*e.patches {
		d.Patch = promised
	}
	if texel != nil {
		d.Texel = float64(*texel)
		return d
	}
	d.Texel = d.Patch / max(1, math.Round(d.Patch/d.Texel))
	return d
}

// raysAPatch returns each patch's share of the limit. Small levels stop short of it.
func (e effort) raysAPatch(patches float64) int {
	return share(e.mapRays, patches, 0.4/(e.mapNoise*e.mapNoise))
}

// raysAProbe is likewise for probes, which get no help from their neighbours and so may need far more.
func (e effort) raysAProbe(probes int) int {
	return share(e.probeRays, float64(probes), 12/(e.probeNoise*e.probeNoise))
}

func share(rays int, among, most float64) int {
	const least = 8
	return int(max(least, min(float64(rays)/max(1, among), most)))
}
