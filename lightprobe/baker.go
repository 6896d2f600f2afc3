package lightprobe

import (
	"math"
	"slices"
)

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
	const mostPerPatch, mostCharts = 8, 1 << 20
	if !(d.Texel > 0) {
		d.Texel = 0.25
	}
	if !(d.Patch > 0) {
		d.Patch = 1
	}
	sides, area := b.litSides()
	d.Texel = max(d.Texel, math.Sqrt(area)/mostSide)
	for ; ; d.Texel *= 1.25 {
		if b.charts = b.surfaces.unwrap(sides, d.Texel); len(b.charts) > mostCharts {
			return d, ErrTooIntricate
		}
		// It fits at the latest when every chart is down to four nodes.
		if _, _, height := shelve(b.charts, func(*chart) bool { return true }); height <= mostSide {
			break
		}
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
