package hud

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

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
