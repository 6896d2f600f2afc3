// Package chart draws a report's plots with gonum/plot, as SVG and as PNG.
package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Drawing is a picture that can be painted on any canvas of its size.
type Drawing struct {
	Width, Height vg.Length
	Paint         func(draw.Canvas)
}

// SVG returns the drawing as an SVG file.
func (d Drawing) SVG() []byte {
	canvas := vgsvg.New(d.Width, d.Height)
	c := draw.New(canvas)
	c.SetColor(color.White)
	c.Fill(c.Rectangle.Path())
	d.Paint(c)
	var file bytes.Buffer
	_, _ = canvas.WriteTo(&file) // a buffer takes everything
	return []byte(portable.Replace(file.String()))
}

// portable names fonts of the same metrics that other systems have, and mends gonum's name for a PNG.
var portable = strings.NewReplacer(
	`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
	`"data:image/jpg;`, `"data:image/png;`,
)

// PNG returns the drawing as a PNG file, at two pixels a point.
func (d Drawing) PNG() []byte {
	canvas := vgimg.NewWith(vgimg.UseWH(d.Width, d.Height), vgimg.UseDPI(144))
	d.Paint(draw.New(canvas))
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas.Image())
	return file.Bytes()
}

// Lettering returns the style of text in a size, in points.
func Lettering(size vg.Length, ink color.Color) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// Fit returns a name as one line that XML can hold, shortened in the middle if it is wider than the room.
func Fit(name string, style text.Style, room vg.Length) string {
	const longest = 200
	letters := []rune(strings.Map(printable, name))
	fitted := string(letters)
	for keep := min(len(letters)-1, longest); keep > 1 && style.Width(fitted) > room; keep-- {
		fitted = string(letters[:keep-keep/2]) + "…" + string(letters[len(letters)-keep/2:])
	}
	return fitted
}

func printable(r rune) rune {
	if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
		return ' '
	}
	return r
}
