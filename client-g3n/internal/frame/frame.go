// Package frame is the seam between the game, which says what to draw, and the renderer, which draws it.
package frame

import (
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/stage"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

// Frame is all that is on the screen.
type Frame struct {
	Camera view.Camera
	Scale  float32      // pixels a point
	Stage  *stage.Stage // nil while there is no level yet, and then only Canvas is drawn
	People people.Drawing
	Sketch sketch.Sketch
	Canvas *canvas.Canvas

	// OneByOne draws each person in a call of their own. It is the baseline of the benchmark.
	OneByOne bool
}

// Cost is what a frame took to draw.
type Cost struct{ Calls, Triangles int }
