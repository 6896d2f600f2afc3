package ground

import (
	"image"
	"image/color"
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// Traffic counts the routes that pass each square of a box. A route counts once in a square, however often it comes back.
type Traffic struct {
	Side float64

	corner        orb.Point
	columns, rows int
	reach         int // a route also counts in the squares so many from those that it enters
	counts        []float32
	last          []uint32 // the route that last counted in each
	routes        uint32
}

// NewTraffic returns one with no routes. Its squares lie at whole multiples of their side.
func NewTraffic(box orb.Bound, side float64, reach int) *Traffic {
	t := &Traffic{Side: side, reach: reach, corner: orb.Point{math.Floor(box.Left()/side) * side, math.Floor(box.Bottom()/side) * side}}
	t.columns, t.rows = int((box.Right()-t.corner[0])/side)+1, int((box.Top()-t.corner[1])/side)+1
	t.counts, t.last = make([]float32, t.columns*t.rows), make([]uint32, t.columns*t.rows)
	return t
}

// Add counts a route, with a weight.
func (t *Traffic) Add(route orb.LineString, weight float64) {
	t.routes++
	was := image.Point{X: math.MinInt32}
	for i := 1; i < len(route); i++ {
		from, to := route[i-1], route[i]
		steps := min(max(1, math.Ceil(3*planar.Distance(from, to)/t.Side)), float64(3*(t.columns+t.rows)))
		for k := 0.0; k <= steps; k++ {
			x, y := from[0]+(to[0]-from[0])*k/steps, from[1]+(to[1]-from[1])*k/steps
			if at := image.Pt(int(math.Floor((x-t.corner[0])/t.Side)), int(math.Floor((y-t.corner[1])/t.Side))); at != was {
				t.stamp(at, float32(weight))
				was = at
			}
		}
	}
}

func (t *Traffic) stamp(at image.Point, weight float32) {
	for row := max(0, at.Y-t.reach); row <= min(t.rows-1, at.Y+t.reach); row++ {
		for column := max(0, at.X-t.reach); column <= min(t.columns-1, at.X+t.reach); column++ {
			if i := row*t.columns + column; t.last[i] != t.routes {
				t.counts[i], t.last[i] = t.counts[i]+weight, t.routes
			}
		}
	}
}

// Less returns the difference from a traffic with the same squares.
func (t *Traffic) Less(other *Traffic) *Traffic {
	d := *t
	d.counts = make([]float32, len(t.counts))
	for i := range d.counts {
		d.counts[i] = t.counts[i] - other.counts[i]
	}
	return &d
}

// Max returns the greatest size of a count, of either sign.
func (t *Traffic) Max() (most float64) {
	for _, c := range t.counts {
		most = max(most, math.Abs(float64(c)))
	}
	return most
}

// Squares yields those whose count is not zero, by rows from the south.
func (t *Traffic) Squares(yield func(orb.Bound, float64) bool) {
	for i, c := range t.counts {
		x, y := t.corner[0]+float64(i%t.columns)*t.Side, t.corner[1]+float64(i/t.columns)*t.Side
		if c != 0 && !yield(orb.Bound{Min: orb.Point{x, y}, Max: orb.Point{x + t.Side, y + t.Side}}, float64(c)) {
			return
		}
	}
}

// At returns the count at a point, between those at the centres of the squares round it.
func (t *Traffic) At(x, y float64) (count float64) {
	u, v := (x-t.corner[0])/t.Side-0.5, (y-t.corner[1])/t.Side-0.5
	column, row := math.Floor(u), math.Floor(v)
	if !(column >= 0 && row >= 0 && column+1 < float64(t.columns) && row+1 < float64(t.rows)) {
		return 0
	}
	south, u, v := t.counts[int(row)*t.columns+int(column):], u-column, v-row
	north := south[t.columns:]
	return (1-v)*((1-u)*float64(south[0])+u*float64(south[1])) + v*((1-u)*float64(north[0])+u*float64(north[1]))
}

// Picture paints a box. The function band gives a count's index into the colours, or −1 for none.
func (t *Traffic) Picture(box orb.Bound, colors []color.NRGBA, band func(count float64) int) *image.Paletted {
	const pixels = 1300 // along the longer side
	width, height := box.Right()-box.Left(), box.Top()-box.Bottom()
	palette := color.Palette{color.NRGBA{}}
	for _, c := range colors {
		palette = append(palette, c)
	}
	scale := pixels / max(width, height)
	picture := image.NewPaletted(image.Rect(0, 0, max(1, int(width*scale)), max(1, int(height*scale))), palette)
	across, down := width/float64(picture.Rect.Dx()), height/float64(picture.Rect.Dy())
	for row := range picture.Rect.Dy() {
		for column := range picture.Stride {
			if count := t.At(box.Left()+(float64(column)+0.5)*across, box.Top()-(float64(row)+0.5)*down); count != 0 {
				picture.Pix[row*picture.Stride+column] = uint8(1 + band(count))
			}
		}
	}
	return picture
}
