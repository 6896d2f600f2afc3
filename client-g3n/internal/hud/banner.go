package hud

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

const (
	bannerWidth = 760 // points
	bannerLines = 12
)

// Banner is something that the user should know.
type Banner struct {
	Title string
	Text  string // may be empty; it is set in fixed width, so that a caret stands under its place
	Color color.NRGBA
}

// Banners paints banners up from the bottom of the window, where they hide least.
func Banners(c *canvas.Canvas, banners []Banner) {
	title := canvas.Style{Face: canvas.Bold, Size: 14, Color: Paper}
	bottom := c.Height - 2*Margin - Body.Leading() - Padding
	for _, b := range banners {
		most := min(bannerWidth, c.Width-2*Margin) - 2*Padding
		titles, width := c.Wrap(b.Title, title, most)
		lines, widest := wrapMessage(c, b.Text, most)
		width = max(width, widest)
		if len(lines) > bannerLines {
			lines = append(lines[:bannerLines-1], fmt.Sprintf("… and %d more lines", len(lines)-bannerLines+1))
		}
		height := float32(len(titles))*title.Leading() + float32(len(lines))*Code.Leading() + 2*Padding
		x, y := (c.Width-width)/2, bottom-height+Padding
		c.Panel(canvas.Rect{X: x - Padding, Y: y - Padding, W: width + 2*Padding, H: height}, Corner, b.Color)
		c.Paragraph(x, c.Paragraph(x, y, titles, title), lines, Code)
		bottom -= height + Padding/2
	}
}

// wrapMessage wraps a diagnostic. An indented line quotes the source or holds its caret, and is cut short instead.
func wrapMessage(c *canvas.Canvas, text string, most float32) (lines []string, width float32) {
	for line := range strings.Lines(text) {
		wrapped, widest := c.Wrap(line, Code, most)
		if strings.HasPrefix(line, " ") {
			wrapped = wrapped[:1]
		}
		lines, width = append(lines, wrapped...), max(width, widest)
	}
	return lines, width
}
