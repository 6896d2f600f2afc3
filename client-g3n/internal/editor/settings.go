package editor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
)

const (
	settingsWidth = 316 // points
	buttonHeight  = 26
	gap           = 8
	docLines      = 4
	statusLines   = 9
)

const (
	remoteNote = "This is someone else's server, so its bake can be looked at but not changed. To change it, run client-g3n on the world's own files."
	unreadNote = "Reading the world's files. If they have a mistake, the settings show once it is mended."
)

func (e *Editor) drawSettings() {
	p := &e.panels
	whole := canvas.Rect{X: p.Width - hud.Margin - settingsWidth, Y: hud.Margin, W: settingsWidth, H: headingHeight + 2*hud.Padding}
	width, line := whole.W-2*hud.Padding, hud.Body.Leading()
	text, style := e.note()
	note := p.wrapped(text, style, width, statusLines)
	whole.H += float32(len(note)) * line
	rows := 0
	if e.editable() {
		whole.H += 2*buttonHeight + docLines*line + rowHeight + 5*gap
		rows = min(len(e.form.pages[e.page]), max(int((p.Height-4*hud.Margin-line-whole.H)/rowHeight), 2))
		whole.H += float32(rows) * rowHeight
	}
	room := p.panel(whole)
	p.heading(&room, "Bake settings")
	if e.editable() {
		e.drawForm(&room, rows)
	}
	p.Paragraph(room.X, room.Y, note, style)
}

// note is what to say under the buttons.
func (e *Editor) note() (string, canvas.Style) {
	switch {
	case e.bench == nil:
		return remoteNote, hud.Label
	case !e.editable():
		return unreadNote, hud.Label
	case e.bench.busy() || e.bench.status.text == "":
		return e.form.destination(), hud.Label
	case e.bench.status.bad:
		return e.bench.status.text, inked(hud.Body, mistake)
	}
	return e.bench.status.text, inked(hud.Body, hud.Teal)
}

func (e *Editor) drawForm(room *canvas.Rect, rows int) {
	p, tabs := &e.panels, cut(room, buttonHeight)
	for i, page := range pages {
		p.button(column(tabs, i, len(pages)), page.name, i == e.page, func() { e.page, e.scroll = i, 0 })
	}
	cut(room, gap)
	doc := e.drawFields(cut(room, float32(rows)*rowHeight), rows)
	cut(room, gap)
	r := cut(room, docLines*hud.Label.Leading())
	p.Paragraph(r.X, r.Y, p.wrapped(doc, hud.Label, r.W, docLines), hud.Label)
	cut(room, gap)
	e.drawButtons(cut(room, buttonHeight))
	cut(room, gap)
	e.drawState(cut(room, rowHeight))
	cut(room, gap)
}

// drawFields shows so many rows of the page, and returns what to say of the one in hand.
func (e *Editor) drawFields(room canvas.Rect, rows int) (doc string) {
	p, fields := &e.panels, e.form.pages[e.page]
	typed := slices.IndexFunc(fields, func(f field) bool { return e.entry != nil && e.entry.field != nil && e.entry.field.path == f.path })
	doc = "Click a value to change it, or point at it to learn what it does."
	if typed >= 0 {
		e.scroll, doc = min(max(e.scroll, typed-rows+1), typed), fields[typed].doc
	}
	if e.scroll = min(max(e.scroll, 0), len(fields)-rows); rows < len(fields) {
		share := room.H / float32(len(fields))
		p.Panel(canvas.Rect{X: room.X + room.W + 3, Y: room.Y + share*float32(e.scroll), W: 4, H: share * float32(rows)}, 2, dim)
	}
	for i := e.scroll; i < e.scroll+rows; i++ {
		r := cut(&room, rowHeight)
		if e.drawField(r, &fields[i], i == typed); p.hovers(r) && typed < 0 {
			doc = fields[i].doc
		}
	}
	return doc
}

func (e *Editor) drawField(r canvas.Rect, f *field, typed bool) {
	p, box := &e.panels, column(r, 1, 2)
	box.Y, box.H = box.Y+1, box.H-2
	value, changed := e.form.value(f)
	text, label, ink, fill := shown(value), hud.Body, hud.Paper, well
	switch {
	case f.role == adder:
		text, ink = "add…", dim
	case f.role == remover && changed:
		text = "removed"
	case f.role == remover:
		text, ink = "remove", dim
	case text == "":
		text, ink = "default", dim
	}
	if changed {
		label.Color, ink = hud.Gold, hud.Gold
	}
	if len(f.choices) > 0 || p.hovers(r) {
		fill = raised
	}
	p.Text(r.X, r.Y+1, p.clipped(f.label(), label, box.X-r.X-2), label)
	p.clickable(r, f.name(), func() { e.edit(f) })
	if typed {
		e.entry.paint(p.Canvas, box)
		return
	}
	p.Panel(box, 4, fill)
	p.Text(box.X+inset, box.Y+(box.H-hud.Code.Leading())/2, p.clipped(text, hud.Code, box.W-inset), inked(hud.Code, ink))
}

func (e *Editor) drawButtons(r canvas.Rect) {
	p, f := &e.panels, &e.form
	when := func(can bool, do func()) func() {
		if can {
			return do
		}
		return nil
	}
	p.button(column(r, 0, 4), "Set start", e.placing, e.togglePlacing)
	if e.bench.busy() {
		p.button(column(r, 1, 4), "Cancel", false, e.bench.cancel)
	} else {
		p.button(column(r, 1, 4), "Rebake", false, e.rebake)
	}
	p.button(column(r, 2, 4), "Save", false, when(e.ready() && (len(f.changes) > 0 || f.world.Savable() != nil), e.save))
	p.button(column(r, 3, 4), "Revert", false, when(e.ready() && len(f.changes)+len(f.running)+len(f.added) > 0, e.revert))
}

// drawState shows the folder that is being named, or the bake's progress, or what there is to do.
func (e *Editor) drawState(r canvas.Rect) {
	p, f := &e.panels, &e.form
	switch {
	case e.entry != nil && e.entry.field == nil:
		width := p.Text(r.X, r.Y+1, "New folder", hud.Body) + gap
		e.entry.paint(p.Canvas, canvas.Rect{X: r.X + width, Y: r.Y, W: r.W - width, H: r.H})
	case e.bench.busy():
		text, share := e.bench.progress()
		p.Panel(r, 4, well)
		p.Panel(canvas.Rect{X: r.X, Y: r.Y, W: r.W * min(share, 1), H: r.H}, 4, lit)
		p.Text(r.X+inset, r.Y+1, text, hud.Body)
	case !maps.Equal(f.changes, f.running):
		p.Text(r.X, r.Y+1, "Not baked yet. R rebakes; Ctrl+S saves too.", inked(hud.Body, hud.Gold))
	case !maps.Equal(f.changes, f.copied) && len(f.changes) > 0:
		p.Text(r.X, r.Y+1, fmt.Sprintf("Baked, with %d unsaved. Ctrl+S saves.", len(f.changes)), inked(hud.Body, hud.Gold))
	default:
		p.Text(r.X, r.Y+1, "G sets the start, R rebakes, Ctrl+S saves.", hud.Label)
	}
}
