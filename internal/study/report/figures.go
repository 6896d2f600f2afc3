package report

import (
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// The sizes of plots, in points. On the page, a narrow one suits a phone or half a wide window.
const (
	narrowWidth, narrowHeight = 430, 250
	wideWidth, wideHeight     = 880, 320
	fileWidth, fileHeight     = 600, 320
)

// curvesFigure writes a plot's files and returns it for half of the page, or for its whole width.
func (s *study) curvesFigure(title string, plot chart.Curves, wide bool) page.Figure {
	s.files.plot(title, plot.Keys(), plot.Drawing(fileWidth, fileHeight))
	var wider *chart.Drawing
	if wide {
		wider = new(plot.Drawing(wideWidth, wideHeight))
	}
	return page.Figure{Title: title, Picture: page.NewPlot(title, plot.Drawing(narrowWidth, narrowHeight), wider)}
}

// intervalsFigure writes the files of a measure's plot by variant, and returns it for half of the page.
func (s *study) intervalsFigure(m measure) page.Figure {
	plot := chart.Intervals{Across: m.unit}
	if m.unit == "s" {
		plot.Across = "seconds"
	}
	for _, v := range s.variants {
		row := chart.Interval{Key: v.Key, Estimate: m.estimate(v), Values: m.values(v)}
		if cell := m.cell(v); row.N < len(v.runs) {
			row.Note = cell.Text + " " + cell.Detail
		}
		plot.Rows = append(plot.Rows, row)
	}
	s.files.plot(m.name, nil, plot.Drawing(fileWidth))
	return page.Figure{Title: m.name, Picture: page.NewPlot(m.name+", by variant", plot.Drawing(narrowWidth), nil)}
}

// barsFigure writes a plot's files, and returns it for half of the page.
func (s *study) barsFigure(title string, plot chart.Bars) page.Figure {
	s.files.plot(title, plot.Keys(), plot.Drawing(fileWidth))
	return page.Figure{Title: title, Picture: page.NewPlot(title, plot.Drawing(narrowWidth), nil), Legend: plot.Keys()}
}

// mapFigure writes a map's files and returns it for the page. The subject says what kind of map it is, and the title which one.
func (s *study) mapFigure(subject, title string, m ground.Map, keys []chart.Key) page.Figure {
	s.files.plot(join(subject, title), keys, m.Drawing(fileWidth))
	figure := page.Figure{Title: title, Picture: page.NewMap(join(subject, title), m)}
	if title == m.Plan.FloorName(m.Floor) {
		figure.Title = capital(title)
	}
	return figure
}

// mapColumns returns how many of some maps to set side by side. Where it can, a row holds one floor of each variant.
func (s *study) mapColumns(maps int) int {
	width, height := s.runs[0].plan.Size()
	switch {
	case maps < 2 || width > 3.5*height:
		return 1
	case width > 1.8*height || maps == 2 || maps == 4 || len(s.variants) == 2 || len(s.variants) == 4:
		return 2
	}
	return 3
}
