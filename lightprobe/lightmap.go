package lightprobe

import (
	"context"
	"errors"
	"math"
	"slices"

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

// ErrTooIntricate is returned for a level with more separate faces than a lightmap has room for.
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
		func() { b.eachPatch(0, func(c *chart, p *patch, _ int) { c.averageDirect(p) }) },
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
		return light
	})
}

// baker is a lightmap in the making.
type baker struct {
	*job
	*tracer
	surfaces *surfaces
	charts   []chart
	chartOf  []*chart // by side; nil for a side that has none
	rows     []chartRow
	patches  []chartPatch // those that are not buried
	bouncing bool         // patches show their light to one another
}

type chartRow struct {
	chart *chart
	row   int
}

type chartPatch struct {
	chart *chart
	*patch
}

// layOut makes the charts, as finely as was asked or as fits, and returns how finely that is.
func (b *baker) layOut(d Detail) (Detail, error) {
	const mostPerPatch = 8
	if !(d.Texel > 0) {
		d.Texel = 0.25
	}
	if !(d.Patch > 0) {
		d.Patch = 1
	}
	sides, area := b.litSides()
	d.Texel = max(d.Texel, math.Sqrt(area)/mostSide)
	for before := math.MaxInt; ; d.Texel *= 1.25 {
		b.charts = b.surfaces.unwrap(sides, d.Texel)
		_, _, height := shelve(b.charts, func(*chart) bool { return true })
		if height <= mostSide {
			break
		}
		if 4*len(b.charts) > mostSide*mostSide || height == before && d.Texel > math.Sqrt(area) {
			return d, ErrTooIntricate
		}
		before = height
	}
	d.Patch = d.Texel * max(1, min(mostPerPatch, math.Floor(d.Patch/d.Texel+1e-6)))
	b.chartOf = make([]*chart, 2*len(b.Triangles))
	for i := range b.charts {
		c := &b.charts[i]
		for _, one := range c.sides {
			b.chartOf[one] = c
		}
		for row := range c.rows {
			b.rows = append(b.rows, chartRow{c, row})
		}
	}
	return d, nil
}

func (b *baker) litSides() (sides []side, area float64) {
	for face, one := range b.surfaces.areas {
		if one == 0 {
			continue
		}
		sides, area = append(sides, sideOf(face, false)), area+one
		if b.Geometry.Surface(Hit{Face: face, U: 1.0 / 3, V: 1.0 / 3}).TwoSided {
			sides, area = append(sides, sideOf(face, true)), area+one
		}
	}
	return sides, area
}

// bury lists the patches, less those that are inside solids.
func (b *baker) bury() {
	for i := range b.charts {
		for n := range b.charts[i].patches {
			b.patches = append(b.patches, chartPatch{&b.charts[i], &b.charts[i].patches[n]})
		}
	}
	b.eachPatch(0.04, func(c *chart, p *patch, _ int) { c.bury(b.Geometry, p) })
	b.eachChart(0, func(c *chart) {
		c.unlinkHidden()
		c.startReflection()
	})
	b.patches = slices.DeleteFunc(b.patches, func(p chartPatch) bool { return p.texels == nil })
}

func (b *baker) eachChart(share float64, body func(*chart)) {
	b.each(len(b.charts), share, func(i int) { body(&b.charts[i]) })
}

func (b *baker) eachRow(share float64, body func(c *chart, row int)) {
	b.each(len(b.rows), share, func(i int) { body(b.rows[i].chart, b.rows[i].row) })
}

func (b *baker) eachPatch(share float64, body func(c *chart, p *patch, i int)) {
	b.each(len(b.patches), share, func(i int) { body(b.patches[i].chart, b.patches[i].patch, i) })
}
