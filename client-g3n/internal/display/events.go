package display

import (
	"github.com/g3n/engine/window"

	"github.com/throng-crowd/throng/client-g3n/internal/input"
)

// Events returns what the user has done since the last call. It is valid until the next.
func (w *Window) Events() []input.Event {
	w.events = w.events[:0]
	w.glfw.PollEvents()
	return w.events
}

func (w *Window) listen() {
	for name, kind := range map[string]input.Kind{
		window.OnKeyDown: input.KeyDown, window.OnKeyRepeat: input.KeyRepeat, window.OnKeyUp: input.KeyUp,
		window.OnChar: input.Typed, window.OnMouseDown: input.ButtonDown, window.OnMouseUp: input.ButtonUp,
		window.OnCursor: input.Moved, window.OnScroll: input.Scrolled,
	} {
		w.glfw.Subscribe(name, func(_ string, event any) {
			e := w.translate(kind, event)
			w.events = append(w.events, e)
		})
	}
}

// placeClicks puts the events since the last move where that left the mouse. For a click G3N gives
// where the mouse is when the event is read, and in a slow frame it may have moved on by then.
func (w *Window) placeClicks() {
	for i := len(w.events) - 1; i >= 0 && w.events[i].Kind != input.Moved; i-- {
		w.events[i].X, w.events[i].Y = w.x, w.y
	}
}

func (w *Window) translate(kind input.Kind, event any) input.Event {
	e := input.Event{Kind: kind, X: w.x, Y: w.y}
	var mods window.ModifierKey
	switch event := event.(type) {
	case *window.KeyEvent:
		e.Key, mods = input.Key(event.Key), event.Mods
	case *window.CharEvent:
		e.Rune, mods = event.Char, event.Mods
	case *window.MouseEvent:
		e.Button, e.X, e.Y, mods = input.Button(event.Button), event.Xpos, event.Ypos, event.Mods
	case *window.ScrollEvent:
		e.DX, e.DY, mods = event.Xoffset, event.Yoffset, event.Mods
	case *window.CursorEvent:
		e.X, e.Y, mods = event.Xpos, event.Ypos, event.Mods
		if w.tracking {
			e.DX, e.DY = e.X-w.x, e.Y-w.y
			w.placeClicks()
		}
		w.x, w.y, w.tracking = e.X, e.Y, true
	}
	e.Shift, e.Control = mods&window.ModShift != 0, mods&(window.ModControl|window.ModSuper) != 0
	return e
}
