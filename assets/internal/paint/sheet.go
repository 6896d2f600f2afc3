// Package paint draws the flat shapes that the bundled textures are made of.
package paint

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"golang.org/x/image/vector"
)

// Sheet is a column of square tiles.
type Sheet struct {
	image *image.RGBA
	side  int
}

// NewSheet returns a sheet of tiles that are each side pixels across.
func NewSheet(side, tiles int) *Sheet {
	return &Sheet{image.NewRGBA(image.Rect(0, 0, side, side*tiles)), side}
}

// Tile returns the i-th tile from the top, filled with a colour. It is drawn on in units of which it is size across.
func (s *Sheet) Tile(i int, size float32, ground Color) Tile {
	t := Tile{s.image, image.Rect(0, i*s.side, s.side, (i+1)*s.side), float32(s.side) / size, 255}
	t.Rect(0, 0, size, size, ground)
	return t
}

// PNG returns the sheet as a file.
func (s *Sheet) PNG() []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, s.image); err != nil {
		panic("paint: a sheet with no pixels: " + err.Error())
	}
	return file.Bytes()
}

// Tile is a square to draw on, with its origin at the bottom left. What falls outside is cut off.
type Tile struct {
	image  *image.RGBA
	bounds image.Rectangle
	scale  float32 // pixels a unit
	alpha  uint8
}

// Wash returns the same tile, on which paint now covers only the given percentage.
func (t Tile) Wash(percent int) Tile {
	t.alpha = uint8(percent * 255 / 100)
	return t
}

// Polygon fills the outline x, y, x, y and so on.
func (t Tile) Polygon(c Color, xy ...float32) {
	pixel := func(i int) (x, y float32) {
		return xy[i] * t.scale, float32(t.bounds.Max.Y) - xy[i+1]*t.scale
	}
	var box image.Rectangle
	for i := 0; i < len(xy); i += 2 {
		x, y := pixel(i)
		box = box.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
	}
	if box = box.Intersect(t.bounds); box.Empty() {
		return
	}
	outline := vector.NewRasterizer(box.Dx(), box.Dy())
	step := outline.MoveTo
	for i := 0; i < len(xy); i += 2 {
		x, y := pixel(i)
		step(x-float32(box.Min.X), y-float32(box.Min.Y))
		step = outline.LineTo
	}
	outline.ClosePath()
	outline.Draw(t.image, box, image.NewUniform(c.withAlpha(t.alpha)), image.Point{})
}

// Rect fills a rectangle.
func (t Tile) Rect(x0, y0, x1, y1 float32, c Color) { t.Polygon(c, x0, y0, x1, y0, x1, y1, x0, y1) }

// Pebble fills a rectangle with its corners cut off by the given amount.
func (t Tile) Pebble(x0, y0, x1, y1, cut float32, c Color) {
	t.Polygon(c, x0+cut, y0, x1-cut, y0, x1, y0+cut, x1, y1-cut, x1-cut, y1, x0+cut, y1, x0, y1-cut, x0, y0+cut)
}

// Line draws a stroke of the given width.
func (t Tile) Line(x0, y0, x1, y1, width float32, c Color) {
	k := width / 2 / float32(math.Hypot(float64(x1-x0), float64(y1-y0)))
	dx, dy := (y0-y1)*k, (x1-x0)*k
	t.Polygon(c, x0+dx, y0+dy, x0-dx, y0-dy, x1-dx, y1-dy, x1+dx, y1+dy)
}

// Oval fills an ellipse.
func (t Tile) Oval(x, y, rx, ry float32, c Color) { t.Polygon(c, arc(x, y, rx, ry, 2*arcSteps)...) }

// Arch fills a rectangle whose top is a half circle.
func (t Tile) Arch(x0, y0, x1, y1 float32, c Color) {
	r := (x1 - x0) / 2
	t.Polygon(c, append(arc(x0+r, y1-r, r, r, arcSteps), x0, y0, x1, y0)...)
}

const arcSteps = 12 // in half a turn

func arc(x, y, rx, ry float32, steps int) (xy []float32) {
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / arcSteps)
		xy = append(xy, x+rx*float32(cos), y+ry*float32(sin))
	}
	return xy
}
