// Package input is the keyboard and the mouse as plain data, so that what reads them needs no window.
package input

// Key is a key by its place on a US keyboard. A letter, digit or sign is its own
// upper-case character: Key('W'), Key('1'), Key('-').
type Key int

// The keys that are no character. The values are GLFW's.
const (
	Space      Key = 32
	Escape     Key = 256
	Enter      Key = 257
	Tab        Key = 258
	Backspace  Key = 259
	Delete     Key = 261
	Right      Key = 262
	Left       Key = 263
	Down       Key = 264
	Up         Key = 265
	PageUp     Key = 266
	PageDown   Key = 267
	F1         Key = 290 // F2 is F1 + 1, and so on
	F11        Key = 300
	F12        Key = 301
	LeftShift  Key = 340
	RightShift Key = 344
	keys           = 349
)

// Kind says what happened.
type Kind uint8

// The kinds of event.
const (
	KeyDown    Kind = iota // Key went down
	KeyRepeat              // Key is still down
	KeyUp                  // Key came up
	Typed                  // Rune was typed
	ButtonDown             // Button went down at X, Y
	ButtonUp               // Button came up at X, Y
	Moved                  // the mouse moved by DX, DY to X, Y
	Scrolled               // the wheel turned DY notches away from the user
)

// Button is a button of the mouse.
type Button uint8

// The buttons.
const (
	Primary Button = iota
	Secondary
)

// Event is one thing that the user did. Places are in points from the window's top left.
type Event struct {
	Kind           Kind
	Key            Key
	Rune           rune
	Button         Button
	X, Y           float32
	DX, DY         float32
	Shift, Control bool
}

// Pressed reports whether the event is that key going down.
func (e Event) Pressed(k Key) bool { return e.Kind == KeyDown && e.Key == k }

// Keys remembers which keys are down.
type Keys struct{ down, tapped [keys]bool }

// Note takes an event into account.
func (s *Keys) Note(e Event) {
	if e.Key < 0 || e.Key >= keys {
		return
	}
	switch e.Kind {
	case KeyDown:
		s.down[e.Key], s.tapped[e.Key] = true, true
	case KeyUp:
		s.down[e.Key] = false
	}
}

// Held reports whether any of the keys is down, or went down since [Keys.EndFrame]:
// at a low frame rate a tap begins and ends between two frames.
func (s *Keys) Held(any ...Key) bool {
	for _, k := range any {
		if s.down[k] || s.tapped[k] {
			return true
		}
	}
	return false
}

// Axis returns 1, −1 or 0 for a pair of opposed keys.
func (s *Keys) Axis(plus, minus Key) float32 {
	var sum float32
	if s.Held(plus) {
		sum++
	}
	if s.Held(minus) {
		sum--
	}
	return sum
}

// EndFrame forgets the taps.
func (s *Keys) EndFrame() { s.tapped = [keys]bool{} }
