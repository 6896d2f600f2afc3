package canvas

import (
	"image/color"
	"math"
	"strings"
)

// Face is a typeface.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Bold
	Mono
)

// Style is how text looks.
type Style struct {
	Face  Face
	Size  float32 // points
	Color color.NRGBA
}

// Leading returns the height of a line.
func (s Style) Leading() float32 { return round(s.Size * 1.35) }

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func (c *Canvas) glyph(s Style, r rune) glyph {
	if r < ' ' {
		r = ' '
	}
	return c.Atlas.glyph(glyphKey{faceKey{s.Face, int(round(s.Size * c.scale))}, r})
}

// Text writes one line with its top left at x, y, and returns its width.
func (c *Canvas) Text(x, y float32, text string, s Style) float32 {
	start, baseline := round(x*c.scale), round((y+s.Size)*c.scale)
	pen := start
	for _, r := range text {
		g := c.glyph(s, r)
		if g.from.W > 0 {
			// Whole pixels keep the letters sharp.
			left, top := round(pen)+float32(g.offset.X), baseline+float32(g.offset.Y)
			c.quad(Rect{left / c.scale, top / c.scale, g.from.W / c.scale, g.from.H / c.scale}, g.from, s.Color)
		}
		pen += g.advance
	}
	return (pen - start) / c.scale
}

// Paragraph writes lines from x, y down, and returns where the next would go.
func (c *Canvas) Paragraph(x, y float32, lines []string, s Style) float32 {
	for _, line := range lines {
		c.Text(x, y, line, s)
		y += s.Leading()
	}
	return y
}

// Measure returns the width of one line.
func (c *Canvas) Measure(text string, s Style) float32 {
	var width float32
	for _, r := range text {
		width += c.glyph(s, r).advance
	}
	return width / c.scale
}

// Wrap breaks text into lines no wider than most, at spaces where it can, and returns them with the widest's width.
func (c *Canvas) Wrap(text string, s Style, most float32) (lines []string, width float32) {
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		for more := true; more; more = paragraph != "" {
			var line string
			line, paragraph = c.firstLine(paragraph, s, most)
			lines, width = append(lines, line), max(width, c.Measure(line, s))
		}
	}
	return lines, width
}

func (c *Canvas) firstLine(text string, s Style, most float32) (line, rest string) {
	var width float32
	space := 0
	for i, r := range text {
		if r == ' ' {
			space = i
		}
		if width += c.glyph(s, r).advance / c.scale; width <= most || i == 0 {
			continue
		}
		if space > 0 {
			return text[:space], text[space+1:]
		}
		return text[:i], text[i:]
	}
	return text, ""
}
