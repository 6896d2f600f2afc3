package lightprobe

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Bake path-traces a probe at each position. It fails if the context ends first.
func Bake(ctx context.Context, s Scene, at []r3.Vec, o Options) (*Set, error) {
	if s.Geometry == nil {
		return nil, errNoGeometry
	}
	t := newTracer(s)
	return bakeProbes(newJob(ctx, o), t, at, func(from, dir r3.Vec, random *random) RGB {
		return t.path(from, dir, o.Bounces, random)
	})
}

var errNoGeometry = errors.New("lightprobe: the scene has no Geometry")

// radiance returns the light that arrives at a point from a direction, less what is found by aiming.
type radiance func(from, dir r3.Vec, random *random) RGB

func bakeProbes(j *job, t *tracer, at []r3.Vec, arriving radiance) (*Set, error) {
	for i, p := range at {
		if !finite(p) {
			return nil, fmt.Errorf("lightprobe: position %d is %v, which is not a point", i, p)
		}
	}
	probes := make([]probe, len(at))
	err := j.run(func() {
		j.each(len(at), 1, func(i int) {
			random := newRandom(j.Seed, math.Float64bits(at[i].X), math.Float64bits(at[i].Y), math.Float64bits(at[i].Z))
			probes[i] = probe{Probe{at[i], t.probe(at[i], arriving, &j.Options, &random)}, survey(t.Geometry, at[i])}
		})
	})
	if err != nil {
		return nil, err
	}
	return newSet(probes), nil
}

// probe returns the light at a point. Each round of rays shows how many more it needs.
func (t *tracer) probe(at r3.Vec, arriving radiance, o *Options, random *random) SH {
	var direct, sampled SH
	t.sunlight(&receiver{at: at, sh: &direct})
	t.lamplight(&receiver{at: at, sh: &direct})
	t.aim(t.farLamps, &receiver{at: at, sh: &direct}, max(16, o.Rays/8), 1, random)
	variance := 0.0
	for cast, n := 0, min(o.Rays, max(128, min(1024, o.Rays/16))); n > cast/4; {
		sh, spread := t.surroundings(at, n, arriving, random)
		cast += n
		share := float64(n) / float64(cast)
		sh.addScaled(&sampled, -1)
		sampled.addScaled(&sh, share)
		variance += share * (spread - variance)

		mean := RGB{sampled[0] + direct[0], sampled[1] + direct[1], sampled[2] + direct[2]}.mean() / math.Sqrt(4*math.Pi)
		if !(mean > 0) {
			break
		}
		n = int(min(variance/(mean*mean*o.Noise*o.Noise), float64(o.Rays))) - cast
	}
	sampled.addScaled(&direct, 1)
	return sampled
}

// surroundings estimates the sampled part of a probe's light from n rays, and the variance of one ray.
func (t *tracer) surroundings(at r3.Vec, n int, arriving radiance, random *random) (sh SH, variance float64) {
	var sum, squares float64
	for dir := range sphere(n, random) {
		light := arriving(at, dir, random)
		sh.add(dir, light.scaled(4*math.Pi/float64(n)))
		sum, squares = sum+light.mean(), squares+light.mean()*light.mean()
	}
	// Aimed samples are not independent, so their variance is judged from the spread of whole rounds.
	const rounds = 4
	var aimed, aimedSquares float64
	for range rounds {
		r := receiver{at: at, sh: &sh}
		t.aim(t.glows, &r, max(1, n/(6*rounds)), 1.0/rounds, random)
		mean := r.irradiance.mean() * rounds / (4 * math.Pi)
		aimed, aimedSquares = aimed+mean, aimedSquares+mean*mean
	}
	rays := float64(n)
	return sh, (squares-sum*sum/rays)/rays + (aimedSquares-aimed*aimed/rounds)/(rounds-1)*rays/rounds
}
