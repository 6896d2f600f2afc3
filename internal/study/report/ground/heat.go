package ground

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// Bands colours values above zero by the limits between which they lie.
type Bands struct {
	Limits []float64     // rising
	Colors []color.NRGBA // one more than the limits
}

// Of returns the index of a value's colour.
func (b Bands) Of(value float64) int {
	band, _ := slices.BinarySearch(b.Limits, value*(1+1e-6))
	return band
}

// Keys returns the legend.
func (b Bands) Keys() (keys []chart.Key) {
	for i, c := range b.Colors {
		var label string
		switch i {
		case 0:
			label = "under " + chart.Plain(b.Limits[0])
		case len(b.Limits):
			label = chart.Plain(b.Limits[i-1]) + " or more"
		default:
			label = chart.Plain(b.Limits[i-1]) + "–" + chart.Plain(b.Limits[i])
		}
		keys = append(keys, chart.Key{Label: label, Style: chart.Style{Fill: c}})
	}
	return keys
}

// Heat paints a floor of a grid, within its walls, as a picture of the plan's box with at most so many pixels.
func (p *Plan) Heat(floor int, g *Grid, bands Bands, pixels int) *image.Paletted {
	width, height := p.Size()
	pixel := max(math.Sqrt(width*height/float64(pixels)), min(p.Side()/1000, g.Side/2))
	palette := color.Palette{color.NRGBA{}}
	for _, c := range bands.Colors {
		palette = append(palette, c)
	}
	picture := image.NewPaletted(image.Rect(0, 0, max(1, int(width/pixel)), max(1, int(height/pixel))), palette)
	across, down := width/float64(picture.Rect.Dx()), height/float64(picture.Rect.Dy())
	for i, cover := range p.mask(floor, p.Box, picture.Rect).Pix {
		if cover == 0 {
			continue
		}
		x, y := p.Box.Left()+(float64(i%picture.Stride)+0.5)*across, p.Box.Top()-(float64(i/picture.Stride)+0.5)*down
		if value := g.At(floor, x, y, max(across, down)); value > 0 {
			picture.Pix[i] = uint8(1 + bands.Of(value))
		}
	}
	return picture
}
