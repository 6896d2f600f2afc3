package hud

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

// Shape is a symbol that is the same in the scene and in the legend.
type Shape uint8

// The shapes.
const (
	Square Shape = iota
	Disc
	Diamond
	Triangle
	Cross
	Stroke
)

var shapes = [...][]canvas.Point{
	Square:   bar(0.8, 0.8),
	Disc:     fan(0.7, 0.29, 0.29, 0.7, -0.29, 0.7, -0.7, 0.29, -0.7, -0.29, -0.29, -0.7, 0.29, -0.7, 0.7, -0.29),
	Diamond:  fan(1, 0, 0, 1.1, -1, 0, 0, -1.1),
	Triangle: fan(1.15, 0.8, -1.15, 0.8, 0, -1.2),
	Cross:    slices.Concat(bar(1, 0.36), bar(0.36, 1)),
	Stroke:   bar(1.1, 0.2),
}

// Triangles returns the shape's corners in threes, about one from its middle, with Y down. They must not be changed.
func (s Shape) Triangles() []canvas.Point { return shapes[s] }

func bar(x, y float32) []canvas.Point { return fan(x, y, -x, y, -x, -y, x, -y) }

// fan cuts a convex outline, given as x and y in turn, into triangles.
func fan(xy ...float32) (corners []canvas.Point) {
	at := func(i int) canvas.Point { return canvas.Point{X: xy[2*i], Y: xy[2*i+1]} }
	for i := 2; i < len(xy)/2; i++ {
		corners = append(corners, at(0), at(i-1), at(i))
	}
	return corners
}

// Entry is a line of the legend.
type Entry struct {
	Shape        Shape
	Color        color.NRGBA
	Label, Value string
}

// Legend paints entries in a panel below another, as many as there is room for.
func Legend(c *canvas.Canvas, above canvas.Rect, entries []Entry) {
	const radius, indent = 5.5, 20 // points
	panel := canvas.Rect{X: above.X, Y: above.Y + above.H + Padding/2, W: above.W}
	room := (c.Height - 2*Margin - Body.Leading() - 2*Padding - panel.Y) / Body.Leading()
	if entries = entries[:min(len(entries), max(int(room), 0))]; len(entries) == 0 {
		return
	}
	for _, e := range entries {
		panel.W = max(panel.W, indent+c.Measure(e.Label, Body)+gutter+c.Measure(e.Value, Label)+2*Padding)
	}
	panel.H = float32(len(entries))*Body.Leading() + Padding
	c.Panel(panel, Corner, Glass)
	for i, e := range entries {
		x, y := panel.X+Padding, panel.Y+Padding/2+float32(i)*Body.Leading()
		at := func(p canvas.Point) canvas.Point {
			return canvas.Point{X: x + radius*(1+p.X), Y: y + Body.Leading()/2 + radius*p.Y}
		}
		for t := range slices.Chunk(e.Shape.Triangles(), 3) {
			c.Triangle(at(t[0]), at(t[1]), at(t[2]), e.Color)
		}
		c.Text(x+indent, y, e.Label, Body)
		c.Text(panel.X+panel.W-Padding-c.Measure(e.Value, Label), y, e.Value, Label)
	}
}

// Keys paints what some keys do in a panel below another, and returns where it is. With no rows, that is the other.
func Keys(c *canvas.Canvas, above canvas.Rect, title string, rows []Row) canvas.Rect {
	if len(rows) == 0 {
		return above
	}
	return Table(c, title, rows, above.W, func(_, _ float32) canvas.Point { return canvas.Point{X: above.X, Y: above.Y + above.H + Padding/2} })
}

// Sign is the name of a place in the scene.
type Sign struct {
	Text string
	At   canvas.Point
}

// Signs paints signs, leaving out any that would overlap an earlier one.
func Signs(c *canvas.Canvas, signs []Sign, tint color.NRGBA) {
	var taken []canvas.Rect
	for _, s := range signs {
		width, height := c.Measure(s.Text, Body)+Padding, Body.Leading()+2
		box := canvas.Rect{X: s.At.X - width/2, Y: s.At.Y - height, W: width, H: height}
		if !slices.ContainsFunc(taken, box.Overlaps) {
			taken = append(taken, box)
			c.Panel(box, 4, tint)
			c.Text(box.X+Padding/2, box.Y+1, s.Text, Body)
		}
	}
}
