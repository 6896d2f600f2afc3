package hud

import "github.com/throng-crowd/throng/client-g3n/internal/canvas"

// Credit paints whom the level is owed to along the bottom edge, under the other panels.
func Credit(c *canvas.Canvas, text string) {
	if text == "" {
		return
	}
	style := canvas.Style{Size: 10, Color: Paper}
	width, height := c.Measure(text, style)+Padding, style.Leading()
	c.Panel(canvas.Rect{X: c.Width - width, Y: c.Height - height, W: width, H: height}, 0, Glass)
	c.Text(c.Width-width+Padding/2, c.Height-height, text, style)
}
