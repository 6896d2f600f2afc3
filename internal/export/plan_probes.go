package export

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// probeColumns returns, for each storey, the pixels over which there are light probes.
func (p *sheet) probeColumns() [][][2]float64 {
	const farthest = 100 // metres down to a probe's floor
	type column struct {
		storey int
		pixel  [2]float64
	}
	columns, seen := make([][][2]float64, len(p.storeys)+1), map[column]bool{}
	for _, probe := range p.Light.Probes {
		floor := probe.At.Y // a high probe may be above the cut between two storeys
		if hit, ok := p.solids.Cast(probe.At, geom.Vec3{Y: -1}, farthest); ok {
			floor -= hit.Distance
		}
		x, y := p.place(probe.At)
		if c := (column{p.storeys.of(floor), [2]float64{math.Round(x), math.Round(y)}}); !seen[c] {
			columns[c.storey], seen[c] = append(columns[c.storey], [2]float64{x, y}), true
		}
	}
	return columns
}

// markProbes draws a ring at each pixel, wide enough to hold a point's symbol of that radius.
func (p *sheet) markProbes(pixels [][2]float64, radius float64) {
	p.SetHexColor(probeRing)
	p.SetLineWidth(min(1.5, radius/2))
	for some := range slices.Chunk(pixels, batch) {
		for _, at := range some {
			p.DrawRegularPolygon(discCorners, at[0], at[1], 1.5*radius, 0)
		}
		p.Stroke()
	}
}
