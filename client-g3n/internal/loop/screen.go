// Package loop runs a game in a window: for a person, or unattended for a screenshot, a scripted walk or a benchmark.
// Everything in it must be called from the main thread.
package loop

import (
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/display"
	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/render"
)

// Screen is a window with its renderer.
type Screen struct {
	*display.Window
	renderer *render.Renderer
	shortest time.Duration // of a frame
}

// Open opens the window, which will show at most so many frames a second; zero is no limit.
func Open(o display.Options, fps float64) (*Screen, error) {
	w, err := display.Open(o)
	if err != nil {
		return nil, err
	}
	s := &Screen{Window: w, renderer: render.New(w.GL(), w.Software())}
	if fps > 0 && !o.Unthrottled {
		s.shortest = time.Duration(float64(time.Second) / fps)
	}
	return s, nil
}

// Await keeps the window alive while work runs on another goroutine, and shows how far its bake has come.
// If the window is closed meanwhile it calls cancel, and reports false once the work has returned.
func (s *Screen) Await(work, cancel func(), baking func() (stage string, share float32)) (stillOpen bool) {
	const period = 150 * time.Millisecond // the work needs the processor more
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	f := frame.Frame{Canvas: canvas.New()}
	for !s.Closing() {
		s.Events()
		f.Camera.Width, f.Camera.Height, f.Scale = s.Size()
		f.Canvas.Begin(s.Size())
		if stage, share := baking(); stage != "" {
			hud.Splash(f.Canvas, "Baking the "+stage, share)
		} else {
			hud.Splash(f.Canvas, "Loading the world", -1)
		}
		_, _ = s.renderer.Draw(&f) // a failure stands, and the game's first frame reports it
		s.Present()
		select {
		case <-done:
			return true
		case <-time.After(period):
		}
	}
	cancel()
	<-done
	return false
}
