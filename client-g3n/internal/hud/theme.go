// Package hud draws what lies flat over the scene: figures, the minimap, speech, help and trouble.
// Each function paints one part from plain values, and keeps nothing.
package hud

import (
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

// The sizes that panels share, in points.
const (
	Margin  = 14 // from the window's edge
	Padding = 10 // inside a panel
	Corner  = 9  // the radius of a panel's corners
)

// The colours that panels share.
var (
	Glass  = color.NRGBA{18, 20, 34, 185}
	Paper  = color.NRGBA{246, 242, 232, 255}
	Faint  = color.NRGBA{176, 181, 204, 255}
	Gold   = color.NRGBA{255, 201, 102, 255}
	Teal   = color.NRGBA{110, 224, 208, 255}
	Alarm  = color.NRGBA{150, 38, 44, 235}
	Notice = color.NRGBA{132, 88, 18, 235}
)

// The styles that panels share.
var (
	Heading = canvas.Style{Face: canvas.Bold, Size: 17, Color: Paper}
	Body    = canvas.Style{Size: 13, Color: Paper}
	Label   = canvas.Style{Size: 13, Color: Faint}
	Code    = canvas.Style{Face: canvas.Mono, Size: 12, Color: Paper}
)

// Row is a line of a table.
type Row struct{ Label, Value string }

const gutter = 14 // points between a table's columns

// measure returns the width of a table's labels, and its whole size.
func measure(c *canvas.Canvas, rows []Row) (labels, width, height float32) {
	var values float32
	for _, r := range rows {
		labels, values = max(labels, c.Measure(r.Label, Label)), max(values, c.Measure(r.Value, Body))
	}
	return labels, labels + gutter + values, float32(len(rows)) * Body.Leading()
}

// Table paints a panel with a title over rows, and returns where it is. The panel is at least as wide
// as least; place says where its top left goes, given its size.
func Table(c *canvas.Canvas, title string, rows []Row, least float32, place func(width, height float32) canvas.Point) canvas.Rect {
	labels, width, height := measure(c, rows)
	width, height = max(max(width, c.Measure(title, Heading))+2*Padding, least), height+Heading.Leading()+2*Padding
	at := place(width, height)
	panel := canvas.Rect{X: at.X, Y: at.Y, W: width, H: height}
	c.Panel(panel, Corner, Glass)
	c.Text(at.X+Padding, at.Y+Padding-3, title, Heading)
	for i, r := range rows {
		y := at.Y + Padding + Heading.Leading() + float32(i)*Body.Leading()
		c.Text(at.X+Padding, y, r.Label, Label)
		c.Text(at.X+Padding+labels+gutter, y, r.Value, Body)
	}
	return panel
}

func faded(tint color.NRGBA, alpha float32) color.NRGBA {
	tint.A = uint8(float32(tint.A) * min(max(alpha, 0), 1))
	return tint
}
