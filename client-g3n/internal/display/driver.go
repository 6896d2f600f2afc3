package display

import (
	"runtime"
	"strings"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Driver returns the name of what does the drawing.
func (w *Window) Driver() string { return w.GL().GetString(gls.RENDERER) }

// Software reports whether the processor does the drawing, so that every triangle and pixel counts.
func (w *Window) Software() bool { return isSoftware(w.Driver()) }

func isSoftware(driver string) bool {
	for _, name := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		if strings.Contains(strings.ToLower(driver), name) {
			return true
		}
	}
	return false
}

// probeSoftware asks a hidden window who draws. Mesa reads its settings once for each connection
// to the display, so the answer is needed before the real window's is made.
func probeSoftware() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" || glfw.Init() != nil {
		return false
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	defer glfw.Terminate()
	hidden, err := glfw.CreateWindow(1, 1, "", nil, nil)
	if err != nil {
		return false
	}
	hidden.MakeContextCurrent()
	gl, err := gls.New()
	return err == nil && isSoftware(gl.GetString(gls.RENDERER))
}
