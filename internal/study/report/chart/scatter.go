package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scatter is groups of points round the origin.
type Scatter struct {
	Across, Up string
	Groups     []Group
}

// Group is dots, an outline round most of them, and their middle.
type Group struct {
	Key
	Dots, Outline [][2]float64
	Middle        [2]float64
}

// Drawing returns the plot in a size.
func (s Scatter) Drawing(width, height vg.Length) Drawing {
	p := newPlot(true)
	p.X.Label.Text, p.Y.Label.Text = s.Across, s.Up
	p.Add(painter(s.paint))
	var low, high [2]float64
	for _, g := range s.Groups {
		for _, points := range [][][2]float64{g.Dots, g.Outline} {
			for _, at := range points {
				low, high = [2]float64{min(low[0], at[0]), min(low[1], at[1])}, [2]float64{max(high[0], at[0]), max(high[1], at[1])}
			}
		}
	}
	scale(&p.X, 1.04*low[0], 1.04*high[0], 0, int(width/55))
	scale(&p.Y, 1.04*low[1], 1.04*high[1], 0, int(height/40))
	return Drawing{width, height, inset(p)}
}

func (s Scatter) paint(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(at [2]float64) vg.Point { return vg.Point{X: x(at[0]), Y: y(at[1])} }
	zero := draw.LineStyle{Color: RGB(0x9aa3b0), Width: 0.6}
	c.StrokeLine2(zero, x(0), c.Min.Y, x(0), c.Max.Y)
	c.StrokeLine2(zero, c.Min.X, y(0), c.Max.X, y(0))
	most := 0
	for _, g := range s.Groups {
		most = max(most, len(g.Dots))
	}
	for i := range most { // by turns, so that no group buries the others
		for _, g := range s.Groups {
			if i < len(g.Dots) {
				Style{Stroke: Faded(g.Stroke, 0.45), Width: 3.4}.Dot(c, place(g.Dots[i]))
			}
		}
	}
	for _, g := range s.Groups {
		var outline []vg.Point
		for _, at := range g.Outline {
			outline = append(outline, place(at))
		}
		c.StrokeLines(g.lineStyle(), outline)
	}
	for _, g := range s.Groups {
		if len(g.Outline) > 0 {
			Style{Stroke: color.NRGBA{0xff, 0xff, 0xff, 0xff}, Width: 12}.Dot(c, place(g.Middle))
			Style{Stroke: g.Stroke, Width: 9}.Dot(c, place(g.Middle))
		}
	}
}
