package export

import (
	"cmp"
	"fmt"

	"github.com/throng-crowd/throng/internal/spawnpoint"
)

const (
	paper       = "#ffffff"
	ink         = "#1c1c1c"
	rule        = "#00000022"
	reached     = "#bfe3f5"
	unreached   = "#d9d4cc"
	otherStorey = "#f3f3f3"
	probeRing   = "#5b3a00"
	rim         = "#44606e"
)

func (p *sheet) mark(s spawnpoint.Symbol, x, y, radius float64) {
	p.outline(s, x, y, radius)
	p.Fill()
}

// outline adds a symbol to the path that is to be filled.
func (p *sheet) outline(s spawnpoint.Symbol, x, y, radius float64) {
	p.SetColor(s.Color)
	p.DrawRegularPolygon(cmp.Or(s.Corners, discCorners), x, y, s.Radius()*radius, s.Turn)
}

const discCorners = 12

func (p *sheet) markStart(x, y float64) {
	for i, color := range [...]string{paper, ink, paper, ink} {
		p.SetHexColor(color)
		p.DrawRegularPolygon(discCorners, x, y, 11-2.6*float64(i), 0)
		p.Fill()
	}
}

const legendHeight = 8*lineHeight + padding

func (p *sheet) legend() {
	const second = 300 // where the second column starts
	row := func(i int) float64 { return padding + float64(i)*lineHeight }
	p.label(fmt.Sprintf("Spawn points on a %g m grid. Metres; east (x) is to the right and north (−z) is up.", p.Points.Spacing), padding, row(0), 0)
	for i, fill := range [...]struct{ color, text string }{
		{reached, "navmesh, reachable"}, {unreached, "navmesh, not reachable"}, {otherStorey, "navmesh of other storeys"},
	} {
		p.SetHexColor(fill.color)
		p.DrawRectangle(padding, row(i+1)-8, 20, 16)
		p.Fill()
		p.label(fill.text, padding+30, row(i+1), 0)
	}
	p.label(p.scene.Credit, padding, row(7), 0)
	p.markStart(padding+10, row(4))
	p.label("start", padding+30, row(4), 0)
	p.markProbes([][2]float64{{padding + 10, row(5)}}, 5)
	p.label(fmt.Sprintf("%d light probes", len(p.Light.Probes)), padding+30, row(5), 0)

	p.mark(spawnpoint.KeptSymbol, second, row(1), 6)
	p.label(fmt.Sprintf("%d kept, of which %d fill gaps in the grid", len(p.Points.Points), p.Points.Filled), second+20, row(1), 0)
	for i, why := range spawnpoint.Reasons {
		p.mark(spawnpoint.RejectedSymbols[why], second, row(i+2), 6)
		p.label(fmt.Sprintf("%d %s: %s", p.Points.Count(why), why, spawnpoint.Explain(why)), second+20, row(i+2), 0)
	}
}
