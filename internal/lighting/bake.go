package lighting

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/lightprobe"
)

// Input is what a bake works from.
type Input struct {
	Scene         *scene.Scene
	Solids, Sight *scene.BVH            // of the [scene.Solid] and the [scene.Opaque] meshes
	Points        []geom.Vec3           // the spawn points
	Spacing       float32               // of their grid, in metres
	Workers       int                   // zero is one a core
	Progress      func(done, total int) // may be nil
}

// baking is a bake under way.
type baking struct {
	Input
	*Baked
	settings Settings
	effort   effort
	rough    bool // it is meant to be, so that needs no note
	geometry *geometry
	lit      lightprobe.Scene
}

// Bake traces the light of a level and of the probes over its points. The settings must have passed their checks.
func Bake(ctx context.Context, in Input, s Settings) (*Baked, error) {
	lit := lightsOf(in.Scene, s)
	if s.Quality == Off {
		return unshadowed(lit, s), nil
	}
	if err := checkProbes(in, s.Probes); err != nil {
		return nil, err
	}
	b := newBaking(in, s, lit)
	lightmap, err := b.lightmap(ctx)
	if err != nil {
		return nil, err
	}
	return b.finish(ctx, lightmap)
}

func newBaking(in Input, s Settings, lit lightprobe.Scene) *baking {
	b := &baking{Input: in, Baked: &Baked{openAir: openAir(lit)}, settings: s, rough: s.Quality == Draft, geometry: newGeometry(in), lit: lit}
	b.effort = effortOf(s, len(b.geometry.triangles))
	if in.Scene.Map != nil && cmp.Or(s.Quality, Default) == Default {
		b.effort, b.rough = forMaps, true
		b.effort.bounces = *cmp.Or(s.Bounces, &forMaps.bounces)
	}
	b.lit.Geometry, b.lit.Triangles = b.geometry, b.geometry.triangles
	for _, p := range in.Points {
		b.lit.Viewpoints = append(b.lit.Viewpoints, widen(p.Add(geom.Vec3{Y: eyeHeight})))
	}
	for i := range b.lit.Lamps {
		b.lit.Lamps[i].Housing = housing(b.geometry, b.lit.Lamps[i].At)
	}
	return b
}

// finish bakes the probes and chooses how to draw. The lightmap may be nil.
func (b *baking) finish(ctx context.Context, lightmap *lightprobe.Lightmap) (*Baked, error) {
	walked, err := b.probes(ctx, lightmap)
	if err != nil {
		return nil, err
	}
	b.Display = display(b.lit, b.openAir, walked, b.settings)
	if b.settings.Ambient == nil && b.Ambient > 3*leastAmbient {
		b.notef(`much of the level gets little light, so it is drawn with an ambient light of %.2f; add "lamps" under "light", or set "ambient"`, b.Ambient)
	}
	if lightmap != nil {
		b.Map = b.Display.paint(lightmap, b.geometry)
	}
	return b.Baked, nil
}

// Unbaked returns the default sun and sky with no shadows.
func Unbaked() *Baked { return unshadowed(lightsOf(&scene.Scene{}, Settings{}), Settings{}) }

func unshadowed(lit lightprobe.Scene, s Settings) *Baked {
	b := &Baked{openAir: openAir(lit)}
	b.Display = display(lit, b.openAir, []lightprobe.SH{b.openAir}, s)
	return b
}

// lightmapShare is the part of a bake's progress that the lightmap takes; the probes take the rest.
const lightmapShare = 0.7

// lightmap returns nil if the level cannot have one.
func (b *baking) lightmap(ctx context.Context) (*lightprobe.Lightmap, error) {
	area := b.geometry.area
	detail := b.effort.detail(area, b.settings.Texel)
	loans, cube := b.geometry.thinLeaves(b.effort.leaves)
	b.lit.Triangles = b.geometry.withoutBorrowers(loans)
	patches := area/(detail.Patch*detail.Patch) + float64(len(b.lit.Triangles)-len(loans))/4 // each separate face has its own
	o := b.options(0, lightmapShare)
	o.Noise, o.Rays = b.effort.mapNoise, b.effort.raysAPatch(patches)
	m, err := lightprobe.BakeLightmap(ctx, b.lit, detail, o)
	switch {
	case errors.Is(err, lightprobe.ErrTooIntricate):
		b.notef("the level has too many separate faces for a lightmap, so it is drawn without shadows; simplify it, or mark fine detail \"ignore\"")
		return nil, nil
	case err != nil:
		return nil, err
	case b.settings.Texel != nil && m.Detail.Texel > detail.Texel:
		b.notef(`a texel of %g m does not fit in a lightmap, so the level's light is sampled every %.2g m`, *b.settings.Texel, m.Detail.Texel)
	case !b.rough && len(b.lit.Triangles) > b.effort.faces:
		b.notef(`the level has %d triangles, so its light is coarser than usual: shadows every %.2g m, soft light every %.2g m, and "bounces": %d; %s`,
			len(b.lit.Triangles), m.Detail.Texel, m.Detail.Patch, b.effort.bounces, b.finerCure())
	case !b.rough && m.Detail.Patch > 1.001 && b.settings.Texel == nil:
		b.notef(`the level has %.2g km² of surface, so its light is coarser than usual: shadows every %.2g m and soft light every %.2g m; %s`,
			area/1e6, m.Detail.Texel, m.Detail.Patch, b.finerCure())
	}
	if repay(m, loans); loans != nil && !b.rough {
		b.notef("the level has many small, loose faces, such as leaves, so those within %.2g m share their light", cube)
	}
	return m, nil
}

func (b *baking) finerCure() string {
	if b.settings.Quality == High {
		return `"texel" under "light" sharpens the shadows`
	}
	return `"quality": "high" under "light" is finer and slower`
}

// options returns those of a part of the bake that runs from one share of its progress to another.
func (b *baking) options(from, to float64) lightprobe.Options {
	o := lightprobe.Options{Bounces: b.effort.bounces, Seed: uint64(b.settings.Seed), Workers: b.Workers}
	const total = 200
	reported := -1
	if b.Progress != nil {
		o.Progress = func(share float64) {
			if done := int(total*(from+share*(to-from)) + 0.5); done > reported {
				reported = done
				b.Progress(done, total)
			}
		}
	}
	return o
}

func (b *baking) notef(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}
