package lightprobe

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Lightmap is the light on a level's own triangles, as a picture of at most 4096 by 4096 texels.
// It is to be read with a bilinear filter and without mipmaps.
type Lightmap struct {
	Width, Height int
	Texels        []Texel // row by row

	// Front and Back give the place in the picture of each corner of each triangle, from (0, 0) at
	// the start of the first row to (1, 1). The back is black unless the surface is two-sided.
	Front, Back [][3][2]float32

	// Detail is what was asked for, or coarser if that would not fit in the picture.
	Detail Detail

	solved *baker
}

// Texel is the light at one point of a surface.
type Texel struct {
	Irradiance RGB // a matt surface shows its albedo times this, over π

	// These serve to give shape to an ambient term.
	Openness float32    // from 1 in the open to 0 in a crack
	Normal   [3]float32 // x, y, z
}

// Detail says how finely a lightmap samples, in metres.
type Detail struct {
	// Texel is the greatest distance between samples of the suns and lamps; zero means 0.25.
	Texel float64
	// Patch is the greatest distance between samples of the sky, glowing surfaces and reflected
	// light, which cost far more; zero means 1. It is rounded down to from one to eight texels.
	Patch float64
}

// ErrTooIntricate is returned for a level with over a million separate faces.
var ErrTooIntricate = errors.New("lightprobe: the level has too many separate faces for a lightmap")

// BakeLightmap lays the scene's triangles out in a picture and bakes their light.
// It fails if the context ends first.
func BakeLightmap(ctx context.Context, s Scene, d Detail, o Options) (*Lightmap, error) {
	if s.Geometry == nil {
		return nil, errNoGeometry
	}
	b := &baker{job: newJob(ctx, o), tracer: newTracer(s), surfaces: newSurfaces(s.Triangles)}
	d, err := b.layOut(d)
	if err != nil {
		return nil, err
	}
	m, side := &Lightmap{Detail: d, solved: b}, int(math.Round(d.Patch/d.Texel))
	stages := []func(){
		func() { b.eachChart(0.03, b.surfaces.sample) },
		func() { b.eachRow(0.03, func(c *chart, row int) { c.uncover(s.Geometry, row) }) },
		func() { b.eachChart(0, (*chart).keepSmall) },
		func() { b.eachRow(0.04, func(c *chart, row int) { c.link(s.Geometry, row) }) },
		func() { b.eachChart(0.01, func(c *chart) { c.divide(side) }) },
		b.bury,
		b.lookRound,
		func() { b.shine(0.08, b.sunlight) },
		func() { b.shine(0.12, b.lamplight) },
		func() { b.eachPatch(0.03, b.sumDirect) },
	}
	for round := range o.Bounces {
		stages = append(stages, func() { b.bounce(round, 0.12/float64(o.Bounces)) })
	}
	err = b.run(append(stages,
		func() { b.finalGather(0.5) },
		func() { b.eachChart(0.03, func(c *chart) { c.compose(side) }) },
		b.stitch,
		func() { b.atlas(m) },
	)...)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Probes bakes a probe at each position, from the light already found on the level's surfaces.
// It has the lightmap's bounces, whatever the options say.
func (m *Lightmap) Probes(ctx context.Context, at []r3.Vec, o Options) (*Set, error) {
	if m.solved == nil {
		return nil, errors.New("lightprobe: the lightmap is not one that BakeLightmap returned")
	}
	return bakeProbes(newJob(ctx, o), m.solved.tracer, at, func(from, dir r3.Vec, _ *random) RGB {
		light, _ := m.solved.arriving(from, dir)
		return light.now
	})
}
