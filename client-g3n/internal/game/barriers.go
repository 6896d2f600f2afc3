package game

import (
	"image/color"

	"github.com/throng-crowd/throng/internal/geom"
)

// drawBarriers strings tape across the ways into closed places, which would otherwise be walls that nobody can see.
func (g *Game) drawBarriers() {
	red, white := color.NRGBA{220, 40, 40, 230}, color.NRGBA{245, 245, 245, 230}
	const stripe, breadth = 0.3, 0.1 // metres
	for _, closure := range g.news.closed {
		for i := 0; i < len(closure.Barriers); i += 2 {
			origin := g.state.Level.World.Origin
			from, to := geom.Local(closure.Barriers[i], origin), geom.Local(closure.Barriers[i+1], origin)
			stripes := min(200, 1+geom.Floor(from.Dist(to)/stripe))
			for n := range stripes {
				a, b := from.Lerp(to, float32(n)/float32(stripes)), from.Lerp(to, float32(n+1)/float32(stripes))
				for row, height := range [...]float32{0.5, 1} {
					low, high, tint := geom.Vec3{Y: height}, geom.Vec3{Y: height + breadth}, [...]color.NRGBA{red, white}[(n+row)%2]
					g.frame.Sketch.Triangle(a.Add(low), b.Add(low), b.Add(high), tint)
					g.frame.Sketch.Triangle(a.Add(low), b.Add(high), a.Add(high), tint)
				}
			}
		}
	}
}
