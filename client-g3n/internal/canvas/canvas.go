// Package canvas collects a frame's flat drawing (panels, text, pictures) as triangles,
// which the renderer draws over the scene in a call or two.
//
// Places are in points from the window's top left. Colours are sRGB with straight alpha.
package canvas

import (
	"image"
	"image/color"
	"math"
)

// Vertex is a corner of a triangle, as the renderer uploads it.
type Vertex struct {
	X, Y, U, V float32
	Color      color.NRGBA
}

// Run is consecutive vertices that show one picture.
type Run struct {
	Picture *image.NRGBA // nil for the atlas
	End     int          // one past the run's last vertex
}

// Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float32 }

// Holds reports whether the point is inside.
func (r Rect) Holds(x, y float32) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Overlaps reports whether the two share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.X+s.W && s.X < r.X+r.W && r.Y < s.Y+s.H && s.Y < r.Y+r.H
}

// Point is a place on the screen.
type Point struct{ X, Y float32 }

// Canvas is one frame's flat drawing, in the order of painting.
type Canvas struct {
	Width, Height float32 // points
	Vertices      []Vertex
	Runs          []Run
	Atlas         *Atlas
	scale         float32 // pixels a point
}

// New returns an empty canvas.
func New() *Canvas { return &Canvas{Atlas: newAtlas(), scale: 1} }

// Begin empties the canvas for a window of that size in points, with scale pixels to a point.
func (c *Canvas) Begin(width, height, scale float32) {
	c.Width, c.Height, c.scale = width, height, scale
	c.Vertices, c.Runs = c.Vertices[:0], c.Runs[:0]
	c.Atlas.tidy()
}

func (c *Canvas) add(picture *image.NRGBA, vertices ...Vertex) {
	c.Vertices = append(c.Vertices, vertices...)
	if n := len(c.Runs); n == 0 || c.Runs[n-1].Picture != picture {
		c.Runs = append(c.Runs, Run{Picture: picture})
	}
	c.Runs[len(c.Runs)-1].End = len(c.Vertices)
}

// quad shows the atlas's pixels from in the rectangle to.
func (c *Canvas) quad(to, from Rect, tint color.NRGBA) {
	corner := func(s, t float32) Vertex {
		return Vertex{to.X + s*to.W, to.Y + t*to.H, (from.X + s*from.W) / atlasSide, (from.Y + t*from.H) / atlasSide, tint}
	}
	a, b, d, e := corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)
	c.add(nil, a, b, d, a, d, e)
}

// Fill paints a rectangle.
func (c *Canvas) Fill(r Rect, tint color.NRGBA) { c.quad(r, Rect{X: discRadius, Y: discRadius}, tint) }

// Panel paints a rectangle with round corners.
func (c *Canvas) Panel(r Rect, corner float32, tint color.NRGBA) {
	corner = min(corner, r.W/2, r.H/2)
	xs, ys := [4]float32{r.X, r.X + corner, r.X + r.W - corner, r.X + r.W}, [4]float32{r.Y, r.Y + corner, r.Y + r.H - corner, r.Y + r.H}
	at := [4]float32{0, discRadius, discRadius, 2 * discRadius}
	for j := range 3 {
		for i := range 3 {
			c.quad(Rect{xs[i], ys[j], xs[i+1] - xs[i], ys[j+1] - ys[j]}, Rect{at[i], at[j], at[i+1] - at[i], at[j+1] - at[j]}, tint)
		}
	}
}

// Dot paints a small disc.
func (c *Canvas) Dot(at Point, radius float32, tint color.NRGBA) {
	c.quad(Rect{at.X - radius, at.Y - radius, 2 * radius, 2 * radius}, Rect{W: 2 * discRadius, H: 2 * discRadius}, tint)
}

// Triangle paints a triangle.
func (c *Canvas) Triangle(p, q, r Point, tint color.NRGBA) {
	const solid = float32(discRadius) / atlasSide
	c.add(nil, Vertex{p.X, p.Y, solid, solid, tint}, Vertex{q.X, q.Y, solid, solid, tint}, Vertex{r.X, r.Y, solid, solid, tint})
}

// Line paints a straight stroke.
func (c *Canvas) Line(p, q Point, width float32, tint color.NRGBA) {
	length := float32(math.Hypot(float64(q.X-p.X), float64(q.Y-p.Y)))
	if length == 0 {
		return
	}
	x, y := (p.Y-q.Y)*width/2/length, (q.X-p.X)*width/2/length
	c.Triangle(Point{p.X + x, p.Y + y}, Point{q.X + x, q.Y + y}, Point{q.X - x, q.Y - y}, tint)
	c.Triangle(Point{p.X + x, p.Y + y}, Point{q.X - x, q.Y - y}, Point{p.X - x, p.Y - y}, tint)
}

// Picture shows the part from of a picture, in its pixels, in the rectangle to. Past its
// edges a picture is clear. It must not change once it has been shown.
func (c *Canvas) Picture(picture *image.NRGBA, to, from Rect) {
	w, h := float32(picture.Rect.Dx()), float32(picture.Rect.Dy())
	left, top := max(from.X, 0), max(from.Y, 0)
	right, bottom := min(from.X+from.W, w), min(from.Y+from.H, h)
	if left >= right || top >= bottom {
		return
	}
	corner := func(x, y float32) Vertex {
		return Vertex{to.X + (x-from.X)/from.W*to.W, to.Y + (y-from.Y)/from.H*to.H, x / w, y / h, color.NRGBA{255, 255, 255, 255}}
	}
	a, b, d, e := corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)
	c.add(picture, a, b, d, a, d, e)
}
