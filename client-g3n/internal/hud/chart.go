package hud

import (
	"image/color"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/internal/geom"
)

// Chart paints on the minimap in the level's metres, and keeps within its frame.
type Chart struct {
	Canvas *canvas.Canvas
	Area   canvas.Rect
	Middle geom.Vec2 // of the level, in the middle of the area
	Scale  float32   // points a metre
}

func (c Chart) place(at geom.Vec2) canvas.Point {
	at = at.Sub(c.Middle).Scale(c.Scale)
	return canvas.Point{X: c.Area.X + c.Area.W/2 + at.X, Y: c.Area.Y + c.Area.H/2 + at.Z}
}

// Square paints an upright square, large enough to be seen.
func (c Chart) Square(centre geom.Vec2, side float32, tint color.NRGBA) {
	at, half := c.place(centre), max(side*c.Scale/2, 1)
	left, top := max(at.X-half, c.Area.X), max(at.Y-half, c.Area.Y)
	right, bottom := min(at.X+half, c.Area.X+c.Area.W), min(at.Y+half, c.Area.Y+c.Area.H)
	if left < right && top < bottom {
		c.Canvas.Fill(canvas.Rect{X: left, Y: top, W: right - left, H: bottom - top}, tint)
	}
}

// Line paints a stroke of a width in points.
func (c Chart) Line(from, to geom.Vec2, width float32, tint color.NRGBA) {
	a, b := c.place(from), c.place(to)
	enters, leaves := float32(0), float32(1)
	for _, axis := range [...]struct{ start, step, side float32 }{{a.X - c.Area.X, b.X - a.X, c.Area.W}, {a.Y - c.Area.Y, b.Y - a.Y, c.Area.H}} {
		if axis.step != 0 {
			low, high := -axis.start/axis.step, (axis.side-axis.start)/axis.step
			enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
		} else if axis.start < 0 || axis.start > axis.side {
			return
		}
	}
	if enters < leaves {
		c.Canvas.Line(c.place(from.Lerp(to, enters)), c.place(from.Lerp(to, leaves)), width, tint)
	}
}
