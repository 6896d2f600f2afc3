package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng-crowd/throng/internal/study/stats"
)

// Intervals sets estimates of a quantity that is never negative one below another, on one axis from zero.
type Intervals struct {
	Across string
	Rows   []Interval
}

// Interval is an estimate and the values behind it. If it has a Note, that is shown in its place.
type Interval struct {
	Key
	stats.Estimate
	Values []float64
	Note   string
}

// Drawing returns the plot in a width.
func (in Intervals) Drawing(width vg.Length) Drawing {
	p := newPlot(false)
	p.X.Label.Text = in.Across
	p.Y.Tick.Label.Color = Ink
	var names plot.ConstantTicks
	top := 0.0
	for i, row := range in.Rows {
		names = append(names, plot.Tick{Value: float64(-i), Label: Fit(row.Label, p.Y.Tick.Label, width/3)})
		if row.Note == "" {
			top = max(top, row.reach())
		}
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		for i, row := range in.Rows {
			row.paint(c, func(v float64) vg.Length { return x(min(max(v, 0), p.X.Max)) }, y(float64(-i)))
		}
	}))
	scale(&p.X, 0, 1.05*top, 0, int(width/60))
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(in.Rows)), 0.5, names
	return Drawing{width, vg.Length(48 + 34*len(in.Rows)), inset(p)}
}

func (row Interval) reach() (top float64) {
	for _, v := range row.Values {
		top = max(top, v)
	}
	if !math.IsNaN(row.Margin) {
		top = max(top, row.High())
	}
	return top
}

func (row Interval) paint(c draw.Canvas, x func(float64) vg.Length, y vg.Length) {
	const half, mostDots = 8, 100
	if row.Note != "" {
		c.FillText(Lettering(11.5, Muted), vg.Point{X: x(0) + 6, Y: y - 6}, row.Note)
		return
	}
	bar := vg.Rectangle{Min: vg.Point{X: x(0), Y: y - half}, Max: vg.Point{X: x(row.Mean), Y: y + half}}
	Style{Fill: Faded(row.Stroke, 0.3)}.Paint(c, bar.Path())
	c.StrokeLine2(draw.LineStyle{Color: row.Stroke, Width: 2.2}, bar.Max.X, bar.Min.Y, bar.Max.X, bar.Max.Y)
	if math.IsNaN(row.Margin) {
		return
	}
	for _, v := range row.Values[:min(len(row.Values), mostDots)] {
		Style{Stroke: Faded(row.Stroke, 0.7), Width: 3.4}.Dot(c, vg.Point{X: x(v), Y: y - half - 4})
	}
	whisker := draw.LineStyle{Color: Ink, Width: 1.1}
	c.StrokeLine2(whisker, x(row.Low()), y, x(row.High()), y)
	for _, end := range [...]float64{row.Low(), row.High()} {
		c.StrokeLine2(whisker, x(end), y-4, x(end), y+4)
	}
}
