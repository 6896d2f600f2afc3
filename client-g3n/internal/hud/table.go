package hud

import "github.com/throng-crowd/throng/client-g3n/internal/canvas"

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

// Keys paints what some keys do in a panel below another, and returns where it is. With no rows, that is the other.
func Keys(c *canvas.Canvas, above canvas.Rect, title string, rows []Row) canvas.Rect {
	if len(rows) == 0 {
		return above
	}
	return Table(c, title, rows, above.W, func(_, _ float32) canvas.Point { return canvas.Point{X: above.X, Y: above.Y + above.H + Padding/2} })
}
