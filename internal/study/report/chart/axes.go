package chart

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// newPlot returns a plot with light axes, ruled across or else upright.
func newPlot(across bool) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		label, tick := Lettering(12, Muted), Lettering(11.5, Muted)
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = label.Font, label.Color, 5
		axis.Tick.Label.Font, axis.Tick.Label.Color = tick.Font, tick.Color
		axis.LineStyle = draw.LineStyle{Color: RGB(0x9aa3b0), Width: 0.8}
		axis.Tick.LineStyle, axis.Tick.Length, axis.Padding = axis.LineStyle, 4, 0
	}
	p.Y.Width, p.Y.Tick.Width, p.Y.Padding = 0, 0, 4
	grid, rule := &plotter.Grid{}, draw.LineStyle{Color: ruling, Width: 0.8}
	if across {
		grid.Horizontal = rule
	} else {
		grid.Vertical = rule
	}
	p.Add(grid)
	return p
}

// scale gives an axis a range, and at most about so many round ticks, which are never closer than least.
func scale(axis *plot.Axis, low, high, least float64, most int) {
	if !(high > low) {
		high = low + 1
	}
	step := Round(max((high-low)/float64(most), least))
	var ticks plot.ConstantTicks
	first := math.Ceil(low/step - 1e-9)
	for i := 0; i <= most && (first+float64(i))*step <= high+step*1e-9; i++ {
		value := (first + float64(i)) * step
		ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: Plain(value)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = low, high, ticks
}

// hours returns at most about so many ticks at whole hours of a clock, on an axis from zero that starts at some hour.
func hours(start, length float64, most int) (ticks plot.ConstantTicks) {
	step := math.Ceil(length / float64(most))
	for hour := math.Ceil(start/step) * step; hour <= start+length; hour += step {
		ticks = append(ticks, plot.Tick{Value: hour - start, Label: fmt.Sprintf("%02.0f:00", math.Mod(hour, 24))})
	}
	return ticks
}

// painter is a function as a plotter.
type painter func(draw.Canvas, *plot.Plot)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }

func inset(p *plot.Plot) func(draw.Canvas) {
	return func(c draw.Canvas) { p.Draw(draw.Crop(c, 3, -4, 3, -4)) }
}
