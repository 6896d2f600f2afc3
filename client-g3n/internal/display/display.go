// Package display opens the G3N window, and turns what the user does in it into [input] events.
// Everything in it must be called from the main thread.
package display

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/util/logger"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng-crowd/throng/client-g3n/internal/input"
)

// Options say what window to open.
type Options struct {
	Width, Height int
	Title         string
	Smooth        Smoothing
	Unthrottled   bool // frames do not wait for the monitor
}

// Smoothing says when to smooth edges. G3N always asks for eight samples a pixel, and only Mesa can be told to refuse.
type Smoothing uint8

// The choices of smoothing.
const (
	SmoothIfCheap Smoothing = iota // unless the processor draws
	SmoothAlways
	SmoothNever
)

// ErrNoDisplay is found by [errors.Is] in the error of [Open] where no window can be shown.
var ErrNoDisplay = errors.New("no display")

// Window is the program's one window.
type Window struct {
	glfw     *window.GlfwWindow
	events   []input.Event
	x, y     float32 // of the mouse
	tracking bool    // x and y are known, so the next move has a length
	captured bool
}

// Open opens the window.
func Open(o Options) (w *Window, err error) {
	logger.Default.SetLevel(logger.ERROR)
	// GLFW logs why it could not start, carries on, and panics at the next call.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			w, err = nil, noDisplay()
		}
	}()
	if o.Smooth == SmoothNever || o.Smooth == SmoothIfCheap && probeSoftware() {
		os.Setenv("DRI_NO_MSAA", "1")
	}
	if err := window.Init(o.Width, o.Height, o.Title); err != nil {
		return nil, fmt.Errorf("cannot open a window with OpenGL 3.3 (%v); install a graphics driver, such as Debian's libgl1-mesa-dri", err)
	}
	w = &Window{glfw: window.Get().(*window.GlfwWindow)}
	w.glfw.SetSizeLimits(320, 200, glfw.DontCare, glfw.DontCare)
	if w.glfw.SetSwapInterval(1); o.Unthrottled {
		w.glfw.SetSwapInterval(0)
	}
	if o.Smooth == SmoothNever {
		w.GL().Disable(gls.MULTISAMPLE)
	}
	w.listen()
	return w, nil
}

func noDisplay() error {
	const cure = "run it on a desktop or under xvfb-run, or use `throng serve`, which needs none"
	name := os.Getenv("DISPLAY")
	if name == "" || runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return fmt.Errorf("%w to open a window on; %s", ErrNoDisplay, cure)
	}
	return fmt.Errorf("%w answers at DISPLAY=%s; %s", ErrNoDisplay, name, cure)
}

// GL returns the window's OpenGL state.
func (w *Window) GL() *gls.GLS { return w.glfw.Gls() }

// Size returns the window's size in points, and how many pixels make a point.
func (w *Window) Size() (width, height, scale float32) {
	across, down := w.glfw.GetSize()
	pixels, _ := w.glfw.GetFramebufferSize()
	across, down = max(across, 1), max(down, 1) // a minimised window has no size
	return float32(across), float32(down), float32(max(pixels, 1)) / float32(across)
}

// Closing reports whether the user has asked to close the window.
func (w *Window) Closing() bool { return w.glfw.ShouldClose() }

// Present shows what has been drawn.
func (w *Window) Present() { w.glfw.SwapBuffers() }

// ToggleFullscreen goes between a window and the whole screen.
func (w *Window) ToggleFullscreen() { w.glfw.SetFullscreen(!w.glfw.Fullscreen()) }

// Capture hides the mouse and keeps it in the window, or frees it.
func (w *Window) Capture(on bool) {
	if on == w.captured {
		return
	}
	w.captured, w.tracking = on, false // the mouse jumps when its mode changes
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
}

// Picture returns what has been drawn and not yet presented.
func (w *Window) Picture() *image.RGBA {
	width, height := w.glfw.GetFramebufferSize()
	pixels := w.GL().ReadPixels(0, 0, width, height, gls.RGBA, gls.UNSIGNED_BYTE)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		copy(picture.Pix[y*picture.Stride:][:4*width], pixels[(height-1-y)*4*width:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}

// Close closes the window.
func (w *Window) Close() { w.glfw.Destroy() }
