package hud

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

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
