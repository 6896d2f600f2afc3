package lightprobe

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// lift is how far rays start off a surface, in metres: enough for float32 geometry some kilometres across.
const lift = 0.004

// tracer is a scene with its lights sorted for sampling.
type tracer struct {
	Scene
	lamps           lampGrid
	farLamps, glows *source   // nil if there are none
	aimedArea       []float32 // of each triangle that is among the glows, else zero
}

func newTracer(s Scene) *tracer {
	t := &tracer{Scene: s, lamps: newLampGrid(s.Lamps)}
	t.findSources()
	return t
}

// sighting is what a ray found.
type sighting struct {
	Hit
	Surface
	back     bool
	reflects bool // it met a side of a surface that is not black
	light    RGB  // the radiance of the sky or of the surface's own glow
}

// look casts a ray. Its light leaves out the share of a glow that is counted by aiming.
func (t *tracer) look(from, dir r3.Vec) sighting {
	hit, ok := t.Geometry.Cast(from, dir)
	if !ok {
		return sighting{Hit: Hit{Distance: math.Inf(1)}, light: t.Sky.Radiance(dir)}
	}
	s := sighting{Hit: hit, Surface: t.Geometry.Surface(hit), back: r3.Dot(hit.Normal, dir) > 0}
	if s.back {
		s.Normal = r3.Scale(-1, s.Normal)
	}
	s.reflects = !s.back || s.TwoSided
	if s.reflects && s.Emission != (RGB{}) {
		s.light = s.Emission.scaled(t.chanceShare(hit.Face, hit.Distance))
	}
	return s
}

// path returns the radiance that arrives along a ray, by following one random path
// of at most that many reflections and aiming at the lights from each.
func (t *tracer) path(from, dir r3.Vec, bounces int, random *random) RGB {
	s := t.look(from, dir)
	if !s.reflects || bounces <= 0 {
		return s.light
	}
	r := receiver{at: along(along(from, dir, s.Distance), s.Normal, lift), normal: s.Normal}
	t.sunlight(&r)
	t.lamplight(&r)
	t.aim(t.farLamps, &r, 1, 1, random)
	t.aim(t.glows, &r, 1, 1, random)
	onward := t.path(r.at, cosineDirection(s.Normal, random.float(), random.float()), bounces-1, random)
	return s.light.plus(s.Albedo.times(r.irradiance.scaled(1 / math.Pi).plus(onward)))
}
