// Package addon is how parts that the game can do without, such as the editor and sound, plug into it.
// Every method is called from the game's own goroutine.
package addon

import (
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

// Context is one frame of the game. Positions are relative to Level.World.Origin. It is valid during a call.
type Context struct {
	Level     *link.Level // never nil
	Camera    view.Camera // which is also the listener
	Rig       *view.Rig   // a mode may move the camera through it
	Crowd     *people.Crowd
	Footfalls []people.Footfall

	Sketch *sketch.Sketch // for marks in the scene
	Canvas *canvas.Canvas // for panels
}

// Observer follows every frame.
type Observer interface {
	Frame(*Context)
}

// Mode takes over the screen, from when its key is pressed until it is pressed again. Meanwhile
// the camera flies, the mouse is free, the secondary button looks round, and the HUD is put away.
type Mode interface {
	Observer
	// Key returns the key that enters and leaves the mode, and the key's and the mode's names for the help.
	Key() (key input.Key, keyName, name string)
	// Handle is offered each event first, and reports whether it has used it up.
	Handle(*Context, input.Event) bool
}
