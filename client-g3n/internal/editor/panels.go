package editor

import (
	"image/color"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
)

// Sizes, in points.
const (
	rowHeight = 21
	inset     = 5 // of text in a box
)

var (
	backing = color.NRGBA{18, 20, 34, 232}
	well    = color.NRGBA{8, 9, 18, 255}
	raised  = color.NRGBA{52, 58, 88, 255}
	lit     = color.NRGBA{82, 94, 146, 255}
	dim     = color.NRGBA{116, 121, 146, 255}
	mistake = color.NRGBA{255, 150, 140, 255}
)

// panels draws widgets, and remembers until the next frame what a click on each would do.
type panels struct {
	*canvas.Canvas
	mouse   canvas.Point
	targets []target
}

type target struct {
	canvas.Rect
	name  string
	click func()
}

func (p *panels) begin(c *canvas.Canvas) { p.Canvas, p.targets = c, p.targets[:0] }

// under returns what a click would do, or nil if the mouse is on no panel.
func (p *panels) under() func() {
	for _, t := range slices.Backward(p.targets) {
		if p.hovers(t.Rect) {
			return t.click
		}
	}
	return nil
}

func (p *panels) hovers(r canvas.Rect) bool { return r.Holds(p.mouse.X, p.mouse.Y) }

func (p *panels) clickable(r canvas.Rect, name string, click func()) {
	p.targets = append(p.targets, target{r, name, click})
}

// panel paints a backing that clicks do not pass, and returns the room inside it.
func (p *panels) panel(r canvas.Rect) canvas.Rect {
	p.Panel(r, hud.Corner, backing)
	p.clickable(r, "", func() {})
	return canvas.Rect{X: r.X + hud.Padding, Y: r.Y + hud.Padding, W: r.W - 2*hud.Padding, H: r.H - 2*hud.Padding}
}

// button is greyed if it has nothing to do.
func (p *panels) button(r canvas.Rect, text string, down bool, click func()) {
	fill, ink := raised, hud.Paper
	switch {
	case click == nil:
		fill, ink = well, dim
	case down:
		fill, ink = hud.Gold, well
	case p.hovers(r):
		fill = lit
	}
	p.Panel(r, 5, fill)
	p.Text(r.X+(r.W-p.Measure(text, hud.Body))/2, r.Y+(r.H-hud.Body.Leading())/2, text, inked(hud.Body, ink))
	if click != nil {
		p.clickable(r, text, click)
	}
}

// wrapped breaks a text into at most so many lines.
func (p *panels) wrapped(text string, style canvas.Style, width float32, most int) []string {
	lines, _ := p.Wrap(text, style, width)
	if len(lines) > most {
		lines = append(lines[:most-1], p.clipped(lines[most-1]+" …", style, width))
	}
	return lines
}

// clipped cuts a line to a width.
func (p *panels) clipped(text string, style canvas.Style, width float32) string {
	if p.Measure(text, style) <= width {
		return text
	}
	room := width - p.Measure("…", style)
	for i, r := range text {
		if room -= p.Measure(string(r), style); room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func inked(style canvas.Style, ink color.NRGBA) canvas.Style {
	style.Color = ink
	return style
}

// cut takes a strip off the top of a rectangle.
func cut(r *canvas.Rect, height float32) canvas.Rect {
	strip := canvas.Rect{X: r.X, Y: r.Y, W: r.W, H: height}
	r.Y, r.H = r.Y+height, r.H-height
	return strip
}

// column returns the i-th of n equal parts side by side.
func column(r canvas.Rect, i, n int) canvas.Rect {
	const gap = 5
	width := (r.W + gap) / float32(n)
	return canvas.Rect{X: r.X + float32(i)*width, Y: r.Y, W: width - gap, H: r.H}
}
