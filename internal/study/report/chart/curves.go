package chart

import (
	"cmp"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng-crowd/throng/internal/study/stats"
)

// Curves is a quantity that is never negative, against time from zero.
type Curves struct {
	Across, Up string   // the axes' labels
	Step       float64  // across, from one value of a curve to the next
	Whole      bool     // the quantity is a count
	Most       float64  // that it can be, if that is known; the axis then reaches it
	Clock      *float64 // if across is in hours, and is to be labelled with the time of day: the hour at zero
	Curves     []Curve
	Marks      []Mark
}

// Curve is a mean in a band. It has a gap where the mean is NaN.
type Curve struct {
	Key
	Values []stats.Estimate
}

// Mark is a named moment.
type Mark struct {
	Label string
	At    float64
	Color color.NRGBA
}

// Keys returns the legend.
func (cs Curves) Keys() (keys []Key) {
	for _, curve := range cs.Curves {
		keys = append(keys, curve.Key)
	}
	return keys
}

// Drawing returns the plot in a size.
func (cs Curves) Drawing(width, height vg.Length) Drawing {
	p := newPlot(true)
	p.X.Label.Text, p.Y.Label.Text = cs.Across, cs.Up
	for _, paint := range []func(Curve, func(int, float64) vg.Point, draw.Canvas){Curve.band, Curve.line} {
		p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
			x, y := p.Transforms(&c)
			for _, curve := range cs.Curves {
				paint(curve, func(i int, v float64) vg.Point {
					return vg.Point{X: x(float64(i) * cs.Step), Y: y(min(max(v, 0), cmp.Or(cs.Most, p.Y.Max)))}
				}, c)
			}
		}))
	}
	p.Add(painter(cs.paintMarks))
	end, top := cs.extent()
	least := 0.0
	if cs.Whole {
		least = 1
	}
	scale(&p.X, 0, end, 0, int(width/55))
	if cs.Clock != nil {
		p.X.Tick.Marker = hours(*cs.Clock, p.X.Max, int(width/60))
	}
	scale(&p.Y, 0, top, least, 7)
	return Drawing{width, height, inset(p)}
}

// extent leaves room for the bands, but does not let the wide ones of a few seeds flatten the means.
func (cs Curves) extent() (end, top float64) {
	var mean, band float64
	for _, curve := range cs.Curves {
		for i, v := range curve.Values {
			if v.N > 0 {
				end, mean = max(end, float64(i)*cs.Step), max(mean, v.Mean)
			}
			if v.N > 1 {
				band = max(band, v.High())
			}
		}
	}
	top = 1.04 * max(mean, min(band, 1.4*mean))
	if cs.Most > 0 {
		top = 1.04 * cs.Most
	}
	if len(cs.Marks) > 0 {
		top *= 1.1
	}
	return end, top
}

// stretches visits each run of values that rest on at least so many seeds.
func (cv Curve) stretches(seeds int, visit func(first, end int)) {
	for first, end := 0, 0; first < len(cv.Values); first = end + 1 {
		for end = first; end < len(cv.Values) && cv.Values[end].N >= seeds; end++ {
		}
		if end > first {
			visit(first, end)
		}
	}
}

func (cv Curve) band(at func(int, float64) vg.Point, c draw.Canvas) {
	cv.stretches(2, func(first, end int) {
		outline := make([]vg.Point, 2*(end-first))
		for i, v := range cv.Values[first:end] {
			outline[i], outline[len(outline)-1-i] = at(first+i, v.Low()), at(first+i, v.High())
		}
		c.FillPolygon(Faded(cv.Stroke, 0.15), outline)
	})
}

func (cv Curve) line(at func(int, float64) vg.Point, c draw.Canvas) {
	cv.stretches(1, func(first, end int) {
		var points []vg.Point
		for i := first; i < end; i++ {
			points = append(points, at(i, cv.Values[i].Mean))
		}
		if len(points) == 1 {
			Style{Stroke: cv.Stroke, Width: 2 * cv.Width}.Dot(c, points[0])
		} else {
			c.StrokeLines(cv.lineStyle(), points)
		}
	})
}

// paintMarks takes the marks in order of time. A label has the room up to the next mark, or goes to the left of the last.
func (cs Curves) paintMarks(c draw.Canvas, p *plot.Plot) {
	const gap, leastRoom = 4, 24
	x, _ := p.Transforms(&c)
	style, taken := Lettering(11, Muted), c.Min.X
	for i, mark := range cs.Marks {
		at, next := x(mark.At), c.Max.X
		if !c.ContainsX(at) {
			continue
		}
		if i+1 < len(cs.Marks) {
			next = min(next, x(cs.Marks[i+1].At))
		}
		c.StrokeLine2(draw.LineStyle{Color: mark.Color, Width: 0.8, Dashes: []vg.Length{2, 3}}, at, c.Min.Y, at, c.Max.Y)
		right, left := next-at-2*gap, at-taken-2*gap
		label := Fit(mark.Label, style, max(right, left))
		start := at + gap
		if style.Width(label) > right {
			start = at - gap - style.Width(label)
		}
		if taken = at; max(right, left) >= leastRoom {
			style.Color = mark.Color
			c.FillText(style, vg.Point{X: start, Y: c.Max.Y - 11}, label)
			taken = max(at, start+style.Width(label))
		}
	}
}
