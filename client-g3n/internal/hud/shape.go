package hud

import (
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

// Shape is a symbol that is the same in the scene and in the legend.
type Shape uint8

// The shapes.
const (
	Square Shape = iota
	Disc
	Diamond
	Triangle
	Cross
	Stroke
)

var shapes = [...][]canvas.Point{
	Square:   bar(0.8, 0.8),
	Disc:     fan(0.7, 0.29, 0.29, 0.7, -0.29, 0.7, -0.7, 0.29, -0.7, -0.29, -0.29, -0.7, 0.29, -0.7, 0.7, -0.29),
	Diamond:  fan(1, 0, 0, 1.1, -1, 0, 0, -1.1),
	Triangle: fan(1.15, 0.8, -1.15, 0.8, 0, -1.2),
	Cross:    slices.Concat(bar(1, 0.36), bar(0.36, 1)),
	Stroke:   bar(1.1, 0.2),
}

// Triangles returns the shape's corners in threes, about one from its middle, with Y down. They must not be changed.
func (s Shape) Triangles() []canvas.Point { return shapes[s] }

func bar(x, y float32) []canvas.Point { return fan(x, y, -x, y, -x, -y, x, -y) }

// fan cuts a convex outline, given as x and y in turn, into triangles.
func fan(xy ...float32) (corners []canvas.Point) {
	at := func(i int) canvas.Point { return canvas.Point{X: xy[2*i], Y: xy[2*i+1]} }
	for i := 2; i < len(xy)/2; i++ {
		corners = append(corners, at(0), at(i-1), at(i))
	}
	return corners
}
