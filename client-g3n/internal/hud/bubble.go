package hud

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

const (
	bubbleWidth = 190 // points
	bubbleLines = 5
	bubbleTail  = 8 // points
	mostBubbles = 6
)

// Bubble is a line that someone says.
type Bubble struct {
	Text  string
	Over  canvas.Point // the speaker's head
	Alpha float32
}

// Bubbles paints bubbles, leaving out any that would overlap an earlier one.
func Bubbles(c *canvas.Canvas, bubbles []Bubble) {
	var taken []canvas.Rect
	for _, b := range bubbles {
		ink := canvas.Style{Size: 14, Color: faded(color.NRGBA{40, 36, 52, 255}, b.Alpha)}
		lines, width := c.Wrap(b.Text, ink, bubbleWidth)
		if len(lines) > bubbleLines {
			lines = append(lines[:bubbleLines-1], "…")
		}
		box := canvas.Rect{W: width + 2*Padding, H: float32(len(lines))*ink.Leading() + Padding}
		box.X, box.Y = b.Over.X-box.W/2, b.Over.Y-bubbleTail-box.H
		box.X = max(min(box.X, c.Width-box.W), 0)
		tip := canvas.Point{X: min(max(b.Over.X, box.X+2*Corner), box.X+box.W-2*Corner), Y: b.Over.Y}
		if len(taken) == mostBubbles || slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		taken = append(taken, box)
		paper, base := faded(Paper, 0.95*b.Alpha), box.Y+box.H
		c.Panel(box, Corner, paper)
		c.Triangle(canvas.Point{X: tip.X - 6, Y: base}, canvas.Point{X: tip.X + 6, Y: base}, tip, paper)
		c.Paragraph(box.X+Padding, box.Y+Padding/2, lines, ink)
	}
}
