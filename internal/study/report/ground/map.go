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

// Map returns a floor with its exits, and its measuring lines and areas.
func (p *Plan) Map(floor int) Map {
	layers, _ := p.Shapes(floor, false)
	return Map{Plan: p, Floor: floor, Layers: layers}
}

// Keys returns the legend of the layers.
func (m Map) Keys() (keys []chart.Key) {
	for _, layer := range m.Layers {
		keys = append(keys, layer.Key)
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
		m.Plan.Under(m.Floor).paint(c, place)
		if m.Heat != nil {
			c.DrawImage(c.Rectangle, m.Heat)
		}
		m.Plan.Walls(m.Floor).paint(c, place)
		for _, layer := range m.Layers {
			layer.paint(c, place)
		}
		m.paintLabels(c, place)
		start, length := c.Min.Add(vg.Point{X: 10, Y: 11}), scale*vg.Length(m.Plan.ScaleBar())
		c.StrokeLine2(draw.LineStyle{Color: chart.Muted, Width: 2}, start.X, start.Y, start.X+length, start.Y)
		c.FillText(chart.Lettering(11, chart.Muted), start.Add(vg.Point{X: length + 5, Y: -6}), chart.Plain(m.Plan.ScaleBar())+" m")
	}}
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

// paintLabels sets each label on the first free side of its shape, and leaves it out if there is none.
func (m Map) paintLabels(c draw.Canvas, place func(orb.Point) vg.Point) {
	var taken []vg.Rectangle
	for _, label := range m.Labels {
		style := chart.Lettering(11, label.Stroke)
		name := chart.Fit(label.Label, style, 160)
		size := vg.Point{X: style.Width(name) + 6, Y: 14}
		for _, corner := range sides(vg.Rectangle{Min: place(label.Beside.Min), Max: place(label.Beside.Max)}, size) {
			box := vg.Rectangle{Min: corner, Max: corner.Add(size)}
			covers := func(r vg.Rectangle) bool {
				return r.Min.X < box.Max.X && box.Min.X < r.Max.X && r.Min.Y < box.Max.Y && box.Min.Y < r.Max.Y
			}
			if c.Contains(box.Min) && c.Contains(box.Max) && !slices.ContainsFunc(taken, covers) {
				chart.Style{Fill: chart.Faded(floorKey.Fill, 0.85)}.Paint(c, box.Path())
				c.FillText(style, corner.Add(vg.Point{X: 3, Y: 1}), name)
				taken = append(taken, box)
				break
			}
		}
	}
}

// sides returns the lower left corners at which a label may stand: inside a shape that has room, above, below, left and right.
func sides(shape vg.Rectangle, size vg.Point) (corners []vg.Point) {
	const gap = 3
	middle := shape.Min.Add(shape.Max).Sub(size).Scale(0.5)
	if shape.Size().X > size.X && shape.Size().Y > size.Y {
		corners = append(corners, middle)
	}
	return append(corners,
		vg.Point{X: middle.X, Y: shape.Max.Y + gap}, vg.Point{X: middle.X, Y: shape.Min.Y - gap - size.Y},
		vg.Point{X: shape.Min.X - gap - size.X, Y: middle.Y}, vg.Point{X: shape.Max.X + gap, Y: middle.Y})
}
