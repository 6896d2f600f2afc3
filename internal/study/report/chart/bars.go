package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars sets values of either sign one below another: for each name, a bar of each series.
type Bars struct {
	Across string
	Names  []string
	Series []Series
}

// Series is a value for each name of some [Bars].
type Series struct {
	Key
	Values []float64
}

// Keys returns the legend, if there are series to tell apart.
func (b Bars) Keys() (keys []Key) {
	for i := 0; i < len(b.Series) && len(b.Series) > 1; i++ {
		keys = append(keys, b.Series[i].Key)
	}
	return keys
}

// Drawing returns the plot in a width.
func (b Bars) Drawing(width vg.Length) Drawing {
	const row, bars = 30, 20 // the heights of a name's room, and of its bars together
	p := newPlot(false)
	p.X.Label.Text, p.Y.Tick.Label.Color = b.Across, Ink
	var names plot.ConstantTicks
	var low, high float64
	for i, name := range b.Names {
		names = append(names, plot.Tick{Value: float64(-i), Label: Fit(name, p.Y.Tick.Label, width/3)})
		for _, s := range b.Series {
			low, high = min(low, s.Values[i]), max(high, s.Values[i])
		}
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		thick := bars / vg.Length(len(b.Series))
		for n, s := range b.Series {
			for i, value := range s.Values {
				top := y(float64(-i)) + bars/2 - vg.Length(n)*thick
				s.Paint(c, vg.Rectangle{Min: vg.Point{X: x(0), Y: top - thick}, Max: vg.Point{X: x(value), Y: top}}.Path())
			}
		}
		c.StrokeLine2(draw.LineStyle{Color: Muted, Width: 0.8}, x(0), c.Min.Y, x(0), c.Max.Y)
	}))
	scale(&p.X, 1.05*low, 1.05*high, 0, int(width/60))
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(b.Names)), 0.5, names
	return Drawing{width, vg.Length(48 + row*len(b.Names)), inset(p)}
}
