package editor

import (
	"slices"
	"unicode"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
)

// entry is a line of text that is being typed.
type entry struct {
	field    *field // nil for the folder to save in
	text     []rune
	caret    int
	selected bool // all of it, so that typing replaces it
}

func newEntry(f *field, text string) *entry {
	return &entry{field: f, text: []rune(text), caret: len([]rune(text)), selected: true}
}

// write takes a key while there is an entry.
func (e *Editor) write(event input.Event) {
	switch f := e.entry.field; {
	case event.Pressed(input.Enter) || event.Pressed(keypadEnter):
		e.commit()
	case event.Pressed(input.Escape):
		e.entry, e.bench.status = nil, status{}
	case event.Pressed(input.Tab):
		if f != nil && e.commit() {
			e.editNext(f.path, event.Shift)
		}
	default:
		e.entry.take(event)
	}
}

// keypadEnter is GLFW's.
const keypadEnter input.Key = 335

// editNext moves on to the page's next field that is typed, or the one before.
func (e *Editor) editNext(from keyPath, backwards bool) {
	fields, step := e.form.pages[e.page], 1
	if backwards {
		step = len(fields) - 1
	}
	i := max(slices.IndexFunc(fields, func(f field) bool { return f.path == from }), 0)
	for i = (i + step) % len(fields); len(fields[i].choices) > 0 || fields[i].role == remover; {
		i = (i + step) % len(fields)
	}
	e.edit(&fields[i])
}

func (t *entry) take(event input.Event) {
	switch {
	case event.Kind == input.Typed:
		if unicode.IsPrint(event.Rune) {
			t.replace(t.caret, t.caret, event.Rune)
		}
	case event.Key == input.Backspace:
		t.replace(max(t.caret-1, 0), t.caret)
	case event.Key == input.Delete:
		t.replace(t.caret, min(t.caret+1, len(t.text)))
	case event.Key == input.Left && t.selected:
		t.caret, t.selected = 0, false
	case event.Key == input.Left:
		t.caret = max(t.caret-1, 0)
	case event.Key == input.Right:
		t.caret, t.selected = min(t.caret+1, len(t.text)), false
	case event.Key == 'A' && event.Control:
		t.caret, t.selected = len(t.text), true
	}
}

// replace puts runes in place of a part of the text, or of all if that is selected.
func (t *entry) replace(from, to int, with ...rune) {
	if t.selected {
		from, to = 0, len(t.text)
	}
	t.text, t.caret, t.selected = slices.Replace(t.text, from, to, with...), from+len(with), false
}

// paint shows as much of the text as fits, with the caret in it.
func (t *entry) paint(c *canvas.Canvas, r canvas.Rect) {
	c.Panel(r, 4, hud.Gold)
	c.Panel(canvas.Rect{X: r.X + 1, Y: r.Y + 1, W: r.W - 2, H: r.H - 2}, 3, well)
	letter := c.Measure("0", hud.Code)
	room := max(int((r.W-2*inset)/letter), 1)
	first := max(t.caret-room, 0)
	part := t.text[first:min(first+room, len(t.text))]
	if t.selected {
		c.Fill(canvas.Rect{X: r.X + inset, Y: r.Y + 2, W: letter * float32(len(part)), H: r.H - 4}, lit)
	}
	c.Text(r.X+inset, r.Y+(r.H-hud.Code.Leading())/2, string(part), hud.Code)
	c.Fill(canvas.Rect{X: r.X + inset + letter*float32(t.caret-first), Y: r.Y + 3, W: 1, H: r.H - 6}, hud.Gold)
}
