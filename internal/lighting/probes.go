package lighting

import (
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/lightprobe"
)

// probes places, bakes and thins the probes. It returns the light of all those over walkable ground.
func (b *baking) probes(ctx context.Context, lightmap *lightprobe.Lightmap) (walked []lightprobe.SH, err error) {
	room := probeRoom{b.geometry, newSolids(b.Solids, b.Input)}
	at := b.columns(room)
	columns := len(at)
	at = append(at, b.boxes(room)...)
	options := b.options(lightmapShare, 1)
	options.Noise, options.Rays = b.effort.probeNoise, b.effort.raysAProbe(len(at))
	var set *lightprobe.Set
	if lightmap != nil {
		set, err = lightmap.Probes(ctx, at, options)
	} else {
		set, err = lightprobe.Bake(ctx, b.lit, at, options)
	}
	if err != nil {
		return nil, err
	}
	for i := range columns {
		walked = append(walked, set.Probe(i).SH)
	}
	const tolerance = 0.08
	thinAbove := 4000
	if limit := b.settings.Probes.ThinAbove; limit != nil {
		thinAbove = *limit
	}
	if set.Len() > thinAbove {
		set = set.Thin(lightprobe.Thinning{Tolerance: tolerance, Keep: func(i int) bool { return i >= columns }})
	}
	b.setProbes(set)
	return walked, nil
}

// columns returns the positions over the spawn points.
func (b *baking) columns(room probeRoom) []r3.Vec {
	s := b.settings.Probes
	heights := s.heights()
	ground := make([]r3.Vec, len(b.Points))
	for i, p := range b.Points {
		ground[i] = widen(p)
	}
	spacing := b.effort.spacing
	fitting := float64(b.Spacing) * math.Sqrt(float64(len(ground)*len(heights))/float64(b.effort.probes))
	if s.Spacing != nil {
		spacing = float64(*s.Spacing)
	} else if fitting > max(spacing, float64(b.Spacing)) {
		if spacing = fitting; !b.rough {
			b.notef(`the level is large, so its probes stand at least %.2g m apart; "spacing" under "probes" sets that`, spacing)
		}
	}
	return lightprobe.Place(room, ground, lightprobe.Columns{Heights: heights, Spacing: spacing})
}

// checkProbes refuses a spacing that would give too many, before any light is traced.
func checkProbes(in Input, s ProbeSettings) error {
	if s.Spacing == nil {
		return nil
	}
	share := min(1, float64(in.Spacing / *s.Spacing))
	return limit.Probes.Check(float64(len(in.Points)*len(s.heights()))*share*share, `raise "spacing" under "probes", or leave it out`)
}

func (s ProbeSettings) heights() (metres []float64) {
	if s.Heights == nil {
		return []float64{0.5, 1.7}
	}
	for _, height := range s.Heights {
		metres = append(metres, float64(height))
	}
	return metres
}

// boxes returns the positions in the designer's boxes.
func (b *baking) boxes(room probeRoom) (at []r3.Vec) {
	for _, name := range slices.Sorted(maps.Keys(b.settings.Probes.Boxes)) {
		box, origin := b.settings.Probes.Boxes[name], b.Scene.Origin
		filled := lightprobe.Fill(room, r3.Box{Min: r3.Sub(vecOf(box.Min), origin), Max: r3.Sub(vecOf(box.Max), origin)}, box.Spacing)
		if len(filled) == 0 {
			b.notef("the box of probes %q lies wholly inside a solid, so it has none; move it", name)
		}
		at = append(at, filled...)
	}
	return at
}
