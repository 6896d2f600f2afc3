package ground

import (
	"image"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// Map is a picture of one floor, north up. From below: the floor, the heat, the walls, the layers and the labels.
type Map struct {
	Plan   *Plan
	Floor  int
	Heat   image.Image // of the plan's box; may be nil
	Layers []Layer
	Labels []Label
}

// Map returns a floor with its exits and refuges, and its measuring lines and areas.
func (p *Plan) Map(floor int) Map {
	layers, _ := p.Shapes(floor, false)
	return Map{Plan: p, Floor: floor, Layers: layers}
}

// Keys returns the legend of the layers.
func (m Map) Keys() (keys []chart.Key) {
	for _, layer := range m.Layers {
		if layer.Label != "" {
			keys = append(keys, layer.Key)
		}
	}
	return keys
}

// ScaleBar returns a round length that is a small part of the plan's width.
func (p *Plan) ScaleBar() float64 {
	width, _ := p.Size()
	return chart.Round(width / 12)
}

// Drawing returns the map to fit a square of some side.
func (m Map) Drawing(side vg.Length) chart.Drawing {
	width, height := m.Plan.Size()
	scale := side / vg.Length(m.Plan.Side())
	return chart.Drawing{Width: scale * vg.Length(width), Height: scale * vg.Length(height), Paint: func(c draw.Canvas) {
		place := func(at orb.Point) vg.Point {
			return c.Min.Add(vg.Point{X: vg.Length(at[0] - m.Plan.Box.Left()), Y: vg.Length(at[1] - m.Plan.Box.Bottom())}.Scale(scale))
		}
		chart.Style{Fill: Solid}.Paint(c, c.Rectangle.Path())
		for _, layer := range m.Plan.Beneath(m.Floor) {
			layer.paint(c, place)
		}
		if m.Heat != nil {
			c.DrawImage(c.Rectangle, m.Heat)
		}
		for _, layer := range m.Over() {
			layer.paint(c, place)
		}
		m.paintLabels(c, place)
		start, length := c.Min.Add(vg.Point{X: 10, Y: 11}), scale*vg.Length(m.Plan.ScaleBar())
		c.StrokeLine2(draw.LineStyle{Color: chart.Muted, Width: 2}, start.X, start.Y, start.X+length, start.Y)
		c.FillText(chart.Lettering(11, chart.Muted), start.Add(vg.Point{X: length + 5, Y: -6}), chart.Plain(m.Plan.ScaleBar())+" m")
		m.paintCredit(c)
	}}
}

// Over returns all that is drawn over the heat.
func (m Map) Over() []Layer { return append(m.Plan.above(m.Floor), m.Plan.shown(m.Layers...)...) }

func (m Map) paintCredit(c draw.Canvas) {
	style := chart.Lettering(8, chart.Muted)
	if credit := chart.Fit(m.Plan.Credit, style, c.Size().X-8); credit != "" {
		corner := vg.Point{X: c.Max.X - style.Width(credit) - 8, Y: c.Min.Y}
		chart.Style{Fill: chart.Faded(floorKey.Fill, 0.8)}.Paint(c, vg.Rectangle{Min: corner, Max: vg.Point{X: c.Max.X, Y: c.Min.Y + 12}}.Path())
		c.FillText(style, corner.Add(vg.Point{X: 4, Y: 2}), credit)
	}
}

func (l Layer) paint(c draw.Canvas, place func(orb.Point) vg.Point) {
	var path vg.Path
	for _, line := range l.Paths {
		for i, at := range line {
			switch {
			case l.Dots:
				l.Dot(c, place(at))
			case i == 0:
				path.Move(place(at))
			default:
				path.Line(place(at))
			}
		}
	}
	if len(path) > 0 {
		l.Paint(c, path)
	}
}

// paintLabels sets each label on a side of its shape that is free, if it can clear of other shapes too. It leaves out one that has no room.
func (m Map) paintLabels(c draw.Canvas, place func(orb.Point) vg.Point) {
	var shapes, taken []vg.Rectangle
	size := vg.Length(11)
	if m.Plan.Plan.Map != nil {
		size = 8.5 // a street map has finer things to hide
	}
	for _, label := range m.Labels {
		shapes = append(shapes, vg.Rectangle{Min: place(label.Beside.Min), Max: place(label.Beside.Max)})
	}
	for i, label := range m.Labels {
		style := chart.Lettering(size, label.Stroke)
		name := chart.Fit(label.Label, style, 160)
		free := slices.DeleteFunc(sides(shapes[i], vg.Point{X: style.Width(name) + 6, Y: size + 3}), func(box vg.Rectangle) bool {
			return !within(box, c.Rectangle) || slices.ContainsFunc(taken, func(r vg.Rectangle) bool { return overlap(box, r) })
		})
		if len(free) == 0 {
			continue
		}
		box := free[max(0, slices.IndexFunc(free, func(box vg.Rectangle) bool {
			return !slices.ContainsFunc(shapes, func(r vg.Rectangle) bool { return overlap(box, r) && !within(box, r) })
		}))]
		chart.Style{Fill: chart.Faded(floorKey.Fill, 0.8)}.Paint(c, box.Path())
		c.FillText(style, box.Min.Add(vg.Point{X: 3, Y: size - 8}), name)
		taken = append(taken, box)
	}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func within(a, b vg.Rectangle) bool {
	return a.Min.X >= b.Min.X && a.Min.Y >= b.Min.Y && a.Max.X <= b.Max.X && a.Max.Y <= b.Max.Y
}

// sides returns where a label may stand: inside a shape that has room, above, below, left and right.
func sides(shape vg.Rectangle, size vg.Point) (boxes []vg.Rectangle) {
	const gap = 4
	middle := shape.Min.Add(shape.Max).Sub(size).Scale(0.5)
	for i, corner := range []vg.Point{
		middle, {X: middle.X, Y: shape.Max.Y + gap}, {X: middle.X, Y: shape.Min.Y - gap - size.Y},
		{X: shape.Min.X - gap - size.X, Y: middle.Y}, {X: shape.Max.X + gap, Y: middle.Y},
	} {
		if box := (vg.Rectangle{Min: corner, Max: corner.Add(size)}); i > 0 || within(box, shape) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}
