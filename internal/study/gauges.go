package study

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/study/record"
)

// gauges are a run's measuring lines and areas, in the order of their names.
type gauges struct {
	lines                []*measure.Line
	areas                []*measure.Area
	lineNames, areaNames []string
}

func newGauges(s *measure.Settings) gauges {
	g := gauges{lineNames: slices.Sorted(maps.Keys(s.Lines)), areaNames: slices.Sorted(maps.Keys(s.Areas))}
	for _, name := range g.lineNames {
		g.lines = append(g.lines, measure.NewLine(s.Lines[name]))
	}
	for _, name := range g.areaNames {
		g.areas = append(g.areas, measure.NewArea(s.Areas[name]))
	}
	return g
}

func (g *gauges) any() bool { return len(g.lines)+len(g.areas) > 0 }

func (g *gauges) step(s measure.Step, to func(record.Crossing)) {
	for i, line := range g.lines {
		c, crossed := line.Step(s)
		if !crossed {
			continue
		}
		row := record.Crossing{Seconds: c.Seconds, Line: g.lineNames[i], ID: s.ID, Direction: c.Direction, Count: 1}
		if c.Undoes {
			row.Count = -1
		}
		tell(to, row)
	}
	for _, area := range g.areas {
		area.Step(s)
	}
}

func (g *gauges) forget(id uint32) {
	for _, line := range g.lines {
		line.Forget(id)
	}
}

func (g *gauges) read(now float64, to func(record.Reading)) {
	for i, area := range g.areas {
		r := area.Read(now)
		tell(to, record.Reading{Seconds: now, Area: g.areaNames[i], Density: r.Density, Speed: r.Speed})
	}
}

func (g *gauges) totals(now float64) (map[string]record.Flow, map[string]record.Load) {
	flows, loads, round := map[string]record.Flow{}, map[string]record.Load{}, record.Round
	for i, line := range g.lines {
		t := line.Tally()
		flows[g.lineNames[i]] = record.Flow{
			Crossings: t.Count(), Forward: t.Forward, Backward: t.Backward, First: round(t.First), Last: round(t.Last),
			Width: round(line.Width()), Flow: round(t.Flow()), Specific: round(t.Flow() / line.Width()),
		}
	}
	for i, area := range g.areas {
		mean, peak := area.Overall(now)
		if math.IsNaN(mean.Speed) {
			mean.Speed = 0
		}
		loads[g.areaNames[i]] = record.Load{Size: round(area.Size()), MeanDensity: round(mean.Density), PeakDensity: round(peak), MeanSpeed: round(mean.Speed)}
	}
	return flows, loads
}
