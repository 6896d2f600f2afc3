package validation

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/validation/criteria"
)

// plots are the cases that have a picture.
var plots = map[string]func(*plot.Plot, Result){
	"rimea-4":  plotWideCorridor,
	"rimea-16": plotSingleFile,
	"doors":    plotDoors,
	"corridor": plotCorridor,
	"two-way":  plotLanes,
}

var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	grey   = color.Gray{0x60}
	pale   = color.Gray{0xd8}
)

func writePlot(b *atomicfile.Batch, name string, fill func(*plot.Plot, Result), r Result) error {
	p := plot.New()
	p.Title.Text, p.Legend.Top = r.Title, true
	p.Title.Padding, p.Legend.Padding, p.X.Tick.Marker = 6, 4, plot.TickerFunc(wholeTicks)
	for _, f := range []*font.Font{
		&p.Title.TextStyle.Font, &p.Legend.TextStyle.Font,
		&p.X.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Label.TextStyle.Font, &p.Y.Tick.Label.Font,
	} {
		f.Variant = "Sans"
	}
	fill(p, r)
	const margin = 8 // points
	picture := vgimg.PngCanvas{Canvas: vgimg.New(19*vg.Centimeter, 11*vg.Centimeter)}
	p.Draw(draw.Crop(draw.New(picture), margin, -margin, margin, -margin))
	return b.Write(name, func(w io.Writer) error {
		_, err := picture.WriteTo(w)
		return err
	})
}

func wholeTicks(low, high float64) (ticks []plot.Tick) {
	for x := math.Ceil(low); x <= high; x++ {
		ticks = append(ticks, plot.Tick{Value: x, Label: fmt.Sprint(x)})
	}
	return ticks
}

func plotWideCorridor(p *plot.Plot, r Result) {
	speedAxes(p, "people/m²", 6.2)
	series(p, r, "speed", criteria.WideCorridor, nil)
	weidmann := plotter.NewFunction(criteria.Weidmann)
	weidmann.XMin, weidmann.XMax, weidmann.Color, weidmann.Dashes = 0.1, 6, grey, []vg.Length{4, 3}
	p.Add(weidmann)
	p.Legend.Add("Weidmann", weidmann)
	measuredCorridor(p)
}

func plotCorridor(p *plot.Plot, r Result) {
	speedAxes(p, "people/m²", 3.8)
	var densities []float64
	for _, run := range criteria.Corridor {
		densities = append(densities, run.Density)
	}
	for _, f := range r.Figures {
		if strings.HasPrefix(f.Key, "density") {
			speed := criteria.MeasuredSpeed((f.Band.Low + f.Band.High) / 2)
			p.Add(bar(plotter.XY{X: f.Band.Low, Y: speed}, plotter.XY{X: f.Band.High, Y: speed}))
		}
	}
	series(p, r, "speed", densities, func(density float64) float64 { return r.Value(criteria.Key("density", density)) })
	measuredCorridor(p)
}

func plotSingleFile(p *plot.Plot, r Result) {
	speedAxes(p, "people/m", 2.1)
	var densities []float64
	for _, file := range criteria.SingleFile {
		densities = append(densities, file.Density)
	}
	series(p, r, "speed", densities, nil)
}

func plotDoors(p *plot.Plot, r Result) {
	p.X.Label.Text, p.X.Min, p.X.Max = "Width, m", 0, 5.2
	p.Y.Label.Text, p.Y.Min, p.Y.Max = "Specific flow, people/(m·s)", 0, 3
	p.Legend.Top = false
	var widths []float64
	var measured plotter.XYs
	for _, door := range criteria.Doors {
		widths, measured = append(widths, door.Width), append(measured, plotter.XY{X: door.Width, Y: door.SpecificFlow})
	}
	series(p, r, "flow", widths, nil)
	points(p, "Measured", measured, grey, draw.PlusGlyph{})
}

func plotLanes(p *plot.Plot, r Result) {
	p.Title.Text += ": 15 s of paths, eastward in blue and westward in orange"
	for _, w := range r.walkers {
		line := &plotter.Line{LineStyle: draw.LineStyle{Color: orange, Width: 1}}
		for _, at := range w.path {
			line.XYs = append(line.XYs, plotter.XY{X: at.X(), Y: at.Y()})
		}
		if w.eastward() {
			line.Color = blue
		}
		p.Add(line)
	}
	p.X.Label.Text, p.X.Min, p.X.Max = "m", -5, 5
	p.Y.Label.Text, p.Y.Min, p.Y.Max = "m", 0, 4
}

func speedAxes(p *plot.Plot, unit string, densest float64) {
	p.X.Label.Text, p.X.Min, p.X.Max = "Density, "+unit, 0, densest
	p.Y.Label.Text, p.Y.Min, p.Y.Max = "Speed, m/s", 0, 1.6
}

func measuredCorridor(p *plot.Plot) {
	var measured plotter.XYs
	for _, run := range criteria.Corridor {
		measured = append(measured, plotter.XY{X: run.Density, Y: run.Speed})
	}
	points(p, "Measured", measured, grey, draw.PlusGlyph{})
}

// series draws each figure's band as a bar at its x, and its value as a point. The point is at moved(x), if that is given.
func series(p *plot.Plot, r Result, name string, xs []float64, moved func(float64) float64) {
	var passes, misses plotter.XYs
	for _, f := range r.Figures {
		for i, x := range xs {
			if f.Key != criteria.Key(name, x) {
				continue
			}
			band := bar(plotter.XY{X: x, Y: f.Band.Low}, plotter.XY{X: x, Y: f.Band.High})
			if p.Add(band); i == 0 {
				p.Legend.Add("Band", band)
			}
			point := plotter.XY{X: x, Y: r.Value(f.Key)}
			if moved != nil {
				point.X = moved(x)
			}
			switch {
			case math.IsNaN(point.X + point.Y):
			case r.holdsAll(strings.TrimPrefix(f.Key, name)):
				passes = append(passes, point)
			default:
				misses = append(misses, point)
			}
		}
	}
	points(p, "Throng", passes, blue, draw.CircleGlyph{})
	points(p, "Throng, a miss", misses, orange, draw.BoxGlyph{})
}

func bar(from, to plotter.XY) *plotter.Line {
	return &plotter.Line{XYs: plotter.XYs{from, to}, LineStyle: draw.LineStyle{Color: pale, Width: 7}}
}

// holdsAll reports whether every figure of one point of a series is within its band.
func (r Result) holdsAll(keySuffix string) bool {
	for _, f := range r.Figures {
		if strings.HasSuffix(f.Key, keySuffix) && !r.Holds(f) {
			return false
		}
	}
	return true
}

func points(p *plot.Plot, label string, at plotter.XYs, ink color.Color, shape draw.GlyphDrawer) {
	if len(at) > 0 {
		scatter := &plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: ink, Radius: 3.5, Shape: shape}}
		p.Add(scatter)
		p.Legend.Add(label, scatter)
	}
}
