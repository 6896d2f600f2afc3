package hud

import "github.com/throng-crowd/throng/client-g3n/internal/canvas"

// Help paints the controls in the middle of the window.
func Help(c *canvas.Canvas, controls []Row) {
	c.Fill(canvas.Rect{W: c.Width, H: c.Height}, faded(Glass, 0.7))
	Table(c, "Controls", controls, 0, func(width, height float32) canvas.Point {
		return canvas.Point{X: max((c.Width-width)/2, 0), Y: max((c.Height-height)/2, 0)}
	})
}

// Hint paints one line at the bottom left.
func Hint(c *canvas.Canvas, text string) {
	height := Body.Leading() + Padding
	c.Panel(canvas.Rect{X: Margin, Y: c.Height - Margin - height, W: c.Measure(text, Body) + 2*Padding, H: height}, Corner, Glass)
	c.Text(Margin+Padding, c.Height-Margin-height+Padding/2, text, Body)
}

// Crosshair paints the middle of the view, larger when it is on someone.
func Crosshair(c *canvas.Canvas, onSomeone bool) {
	middle, radius, tint := canvas.Point{X: c.Width / 2, Y: c.Height / 2}, float32(2), faded(Paper, 0.8)
	if onSomeone {
		radius, tint = 3, Gold
	}
	c.Dot(middle, radius+1.2, faded(Glass, 0.6))
	c.Dot(middle, radius, tint)
}

// Splash paints what is being waited for. A share below zero gets no bar.
func Splash(c *canvas.Canvas, doing string, share float32) {
	const bar = 280
	title := canvas.Style{Face: canvas.Bold, Size: 44, Color: Gold}
	c.Text((c.Width-c.Measure("Throng", title))/2, c.Height/2-80, "Throng", title)
	c.Text((c.Width-c.Measure(doing, Label))/2, c.Height/2, doing, Label)
	if share >= 0 {
		track := canvas.Rect{X: (c.Width - bar) / 2, Y: c.Height/2 + 30, W: bar, H: 6}
		c.Panel(track, 3, faded(Faint, 0.25))
		track.W *= min(share, 1)
		c.Panel(track, 3, Gold)
	}
}
