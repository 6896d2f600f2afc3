package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours of everything but data.
var (
	Ink    = RGB(0x1c2430)
	Muted  = RGB(0x596372)
	ruling = RGB(0xe3e6eb)
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Faded returns a colour with a share of its opacity.
func Faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}

// Style is how something is drawn. A colour that is left out is not painted.
type Style struct {
	Fill, Stroke color.NRGBA
	Width        vg.Length // of the stroke
	Dashes       []vg.Length
	Dots         bool // points are dots of the stroke's colour and width, and are not joined
}

// lineStyle returns the style of the stroke.
func (s Style) lineStyle() draw.LineStyle {
	return draw.LineStyle{Color: s.Stroke, Width: s.Width, Dashes: s.Dashes}
}

// Dot paints a dot.
func (s Style) Dot(c draw.Canvas, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: s.Stroke, Radius: s.Width / 2, Shape: draw.CircleGlyph{}}, at)
}

// Nth returns the line of the n-th of several things to be told apart, from zero.
// The colours are chosen with colour blindness in mind; when they run out, dashes come in.
func Nth(n int) Style {
	colors := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x5b3f99, 0x56b4e9, 0x444444}
	dashes := [...][]vg.Length{nil, {6, 3}, {2, 2}, {7, 2, 2, 2}}
	return Style{Stroke: RGB(colors[n%len(colors)]), Width: 1.8, Dashes: dashes[n/len(colors)%len(dashes)]}
}

// Key is one entry of a legend.
type Key struct {
	Label string
	Style
}

const (
	keyWidth  = 20
	keyHeight = 18
)

// Captioned returns the drawing under a title and a legend, to stand alone.
func (d Drawing) Captioned(title string, keys []Key) Drawing {
	const margin, titleHeight = 16, 26
	titles, labels := Lettering(16, Ink), Lettering(12, Muted)
	places, legendHeight := make([]vg.Point, len(keys)), vg.Length(0)
	names := make([]string, len(keys))
	var next vg.Point
	for i, key := range keys {
		names[i] = Fit(key.Label, labels, d.Width-keyWidth-6)
		width := keyWidth + 6 + labels.Width(names[i])
		if next.X > 0 && next.X+width > d.Width {
			next = vg.Point{Y: next.Y - keyHeight}
		}
		places[i], legendHeight = next, keyHeight-next.Y+6
		next.X += width + 14
	}
	return Drawing{d.Width + 2*margin, d.Height + 2*margin + titleHeight + legendHeight, func(c draw.Canvas) {
		c = draw.Crop(c, margin, -margin, margin, -margin)
		c.FillText(titles, vg.Point{X: c.Min.X, Y: c.Max.Y - 17}, Fit(title, titles, d.Width))
		for i, key := range keys {
			at := places[i].Add(vg.Point{X: c.Min.X, Y: c.Max.Y - titleHeight - keyHeight/2})
			key.paint(c, at)
			c.FillText(labels, at.Add(vg.Point{X: keyWidth + 6, Y: -6}), names[i])
		}
		d.Paint(draw.Crop(c, 0, 0, 0, -titleHeight-legendHeight))
	}}
}

// paint draws the key's sample, to the right of a point.
func (k Key) paint(c draw.Canvas, left vg.Point) {
	box := vg.Rectangle{Min: left.Sub(vg.Point{Y: 5}), Max: left.Add(vg.Point{X: keyWidth, Y: 5})}
	switch {
	case k.Dots:
		k.Dot(c, left.Add(vg.Point{X: keyWidth / 2}))
	case k.Fill.A == 0:
		c.StrokeLine2(k.lineStyle(), left.X, left.Y, left.X+keyWidth, left.Y)
	default:
		k.Paint(c, box.Path())
	}
}

// Paint fills and strokes a path.
func (s Style) Paint(c draw.Canvas, path vg.Path) {
	if s.Fill.A > 0 {
		c.SetColor(s.Fill)
		c.Fill(path)
	}
	if s.Stroke.A > 0 {
		c.SetLineStyle(s.lineStyle())
		c.Stroke(path)
	}
}
