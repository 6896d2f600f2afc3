package editor

import (
	"cmp"
	"image/color"
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// The navmesh is blue and grey as in bake.png, but deeper, since the ground shows through.
var (
	reachedFill   = color.NRGBA{0x6c, 0xc0, 0xf5, 105}
	unreachedFill = color.NRGBA{0xd9, 0xd4, 0xcc, 130}
	rimLine       = color.NRGBA{0xbf, 0xe3, 0xf5, 255}
	seamLine      = color.NRGBA{0x24, 0x48, 0x66, 120}
	outline       = color.NRGBA{255, 255, 255, 255}
)

// symbol is bake.png's mark for a kind of point.
type symbol struct {
	color   color.NRGBA
	corners []canvas.Point // clockwise on the screen, for a radius of one
}

var symbols = func() (all [kinds]symbol) {
	all[kept] = symbolOf(spawnpoint.KeptSymbol)
	for why, s := range spawnpoint.RejectedSymbols {
		all[rejectedFor(why)] = symbolOf(s)
	}
	return all
}()

func symbolOf(s spawnpoint.Symbol) symbol {
	const discCorners = 8
	return symbol{s.Color, regular(cmp.Or(s.Corners, discCorners), s.Radius(), s.Turn)}
}

// speck stands for any symbol that is too small to have a shape.
var speck = regular(3, 1.5, 0)

// regular returns a polygon that stands on a side until it is turned.
func regular(corners int, radius, turn float64) []canvas.Point {
	points := make([]canvas.Point, corners)
	for i := range points {
		sin, cos := math.Sincos(turn + math.Pi/2 + math.Pi*float64(2*i+1)/float64(corners))
		points[i] = canvas.Point{X: float32(radius * cos), Y: float32(radius * sin)}
	}
	return points
}

// paint puts the symbol on a panel.
func (s symbol) paint(c *canvas.Canvas, at canvas.Point, radius float32) {
	fan := func(radius float32, tint color.NRGBA) {
		corner := func(i int) canvas.Point {
			return canvas.Point{X: at.X + radius*s.corners[i].X, Y: at.Y + radius*s.corners[i].Y}
		}
		for i := 2; i < len(s.corners); i++ {
			c.Triangle(corner(0), corner(i-1), corner(i), tint)
		}
	}
	fan(radius+1.5, outline)
	fan(radius, s.color)
}
