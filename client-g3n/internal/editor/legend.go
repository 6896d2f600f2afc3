package editor

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

const legendWidth = 236 // points

// legendRow is a layer, or a part of one.
type legendRow struct {
	key, name, count string
	icon             func(at canvas.Point) // nil for a layer's own row
	on               bool
	toggle           func() // may be nil
}

func (e *Editor) legendRows() []legendRow {
	l, s, c := &e.layers, e.survey, e.panels.Canvas
	own := func(which layer, name, count string) legendRow {
		return legendRow{key: strconv.Itoa(int(which) + 1), name: name, count: count, on: l.on[which], toggle: func() { l.toggle(which) }}
	}
	swatch := func(which layer, name, count string, tint color.NRGBA, height float32) legendRow {
		tint.A = 255
		icon := func(at canvas.Point) { c.Fill(canvas.Rect{X: at.X - 6, Y: at.Y - height/2, W: 12, H: height}, tint) }
		return legendRow{name: name, count: count, icon: icon, on: l.on[which]}
	}
	point := func(k kind, name string, count int, toggle func()) legendRow {
		return legendRow{"", name, strconv.Itoa(count), func(at canvas.Point) { symbols[k].paint(c, at, 4.5) }, l.shows(k), toggle}
	}
	reached, unreached := s.floor.areas()
	rows := []legendRow{
		own(navmeshLayer, "Navmesh", ""),
		swatch(navmeshLayer, "reachable", fmt.Sprintf("%.0f m²", reached), reachedFill, 12),
		swatch(navmeshLayer, "not reachable", fmt.Sprintf("%.0f m²", unreached), unreachedFill, 12),
		own(pointLayer, "Spawn points", ""),
		point(kept, "kept", s.counts[kept], nil),
		own(rejectionLayer, "Rejections", ""),
	}
	for _, why := range spawnpoint.Reasons {
		k := rejectedFor(why)
		rows = append(rows, point(k, k.String(), s.counts[k], func() { l.hidden[k], l.on[rejectionLayer] = l.shows(k), true }))
	}
	rows = append(rows, own(probeLayer, "Light probes", strconv.Itoa(s.counts[probe])), own(areaLayer, "Areas round the camera", ""))
	for _, use := range areaUses {
		if l.on[areaLayer] {
			rows = append(rows, swatch(areaLayer, use, "", areaColors[use], 3))
		}
	}
	return append(rows, own(throughWalls, "Points through walls", ""))
}

// drawLegend returns where the panel ends.
func (e *Editor) drawLegend() (bottom float32) {
	p, rows := &e.panels, e.legendRows()
	whole := canvas.Rect{X: hud.Margin, Y: hud.Margin, W: legendWidth, H: float32(len(rows))*rowHeight + headingHeight + 2*hud.Padding}
	room := p.panel(whole)
	p.heading(&room, "Editor")
	for _, row := range rows {
		p.legendRow(cut(&room, rowHeight), row)
	}
	return whole.Y + whole.H
}

const headingHeight = 26

func (p *panels) heading(room *canvas.Rect, text string) {
	r := cut(room, headingHeight)
	p.Text(r.X, r.Y-3, p.clipped(text, hud.Heading, r.W), hud.Heading)
}

func (p *panels) legendRow(r canvas.Rect, row legendRow) {
	style, x := hud.Body, r.X+24
	if !row.on {
		style.Color = dim
	}
	if row.icon != nil {
		row.icon(canvas.Point{X: x + 7, Y: r.Y + r.H/2})
		x += 21
	} else {
		p.button(canvas.Rect{X: r.X, Y: r.Y + 2, W: 17, H: r.H - 4}, row.key, row.on, row.toggle)
	}
	p.Text(x, r.Y+1, row.name, style)
	p.Text(r.X+r.W-p.Measure(row.count, style), r.Y+1, row.count, style)
	if row.toggle != nil {
		p.clickable(r, row.name, row.toggle)
	}
}

// drawChosen explains the spot that was clicked, from a height down.
func (e *Editor) drawChosen(top float32) {
	if e.chosen == nil {
		return
	}
	p := &e.panels
	title, text := e.survey.explain(*e.chosen)
	lines := p.wrapped(text, hud.Body, legendWidth-2*hud.Padding, 8)
	whole := canvas.Rect{X: hud.Margin, Y: top + hud.Padding, W: legendWidth, H: headingHeight + float32(len(lines))*hud.Body.Leading() + 2*hud.Padding}
	if whole.Y+whole.H > p.Height-hud.Margin {
		whole.X, whole.Y = whole.X+legendWidth+hud.Padding, hud.Margin
	}
	room := p.panel(whole)
	p.heading(&room, title)
	p.Paragraph(room.X, room.Y, lines, hud.Body)
}

func (e *Editor) drawHint() {
	hint := "Click a point for its reason   ·   W A S D, E Q, wheel  fly   ·   Right drag  look   ·   O  overview   ·   Tab  panels   ·   F2  leave"
	switch {
	case e.entry != nil && (e.entry.field == nil || e.entry.field.role == adder):
		hint = "Type a name   ·   Enter  accept   ·   Esc  cancel"
	case e.entry != nil:
		hint = "Enter  accept   ·   Tab  next   ·   Esc  cancel   ·   Leave it empty for the default"
	case e.placing:
		hint = "Click on the navmesh where players should start   ·   Esc  cancel"
	case e.layers.partial:
		hint = "There is too much in view, so the farthest is left out   ·   Fly closer, or hide a layer"
	}
	hud.Hint(e.panels.Canvas, hint)
}
