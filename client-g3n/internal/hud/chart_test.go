package hud

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestAChartKeepsWithinItsFrame(t *testing.T) {
	c := Chart{Canvas: canvas.New(), Area: canvas.Rect{X: 100, Y: 20, W: 80, H: 80}, Scale: 2}
	rapid.Check(t, func(t *rapid.T) {
		metres := rapid.IntRange(-60, 60)
		point := func() geom.Vec2 { return geom.Vec2{X: float32(metres.Draw(t, "x")), Z: float32(metres.Draw(t, "z"))} }
		from, to := point(), point()
		c.Canvas.Begin(640, 480, 1)
		c.Line(from, to, 1, Gold)
		if from != to && from.Len() < 19 && len(c.Canvas.Vertices) == 0 {
			t.Fatal("a line that starts inside is not drawn")
		}
		c.Square(from, 9, Gold)
		for _, v := range c.Canvas.Vertices {
			if !(canvas.Rect{X: 99, Y: 19, W: 82, H: 82}).Holds(v.X, v.Y) {
				t.Fatalf("a corner is at %v, %v", v.X, v.Y)
			}
		}
	})
}
