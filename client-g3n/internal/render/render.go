// Package render draws a [frame.Frame] through G3N's OpenGL layer.
//
// It goes beneath G3N's scene graph, which has no instancing and spends a draw call on each mesh:
// the level is a call for each finish, and the crowd a call for each costume and level of detail.
// Everything in it must be called from the window's thread.
package render

import (
	"image"

	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/stage"
)

// Renderer holds what has been given to the graphics card.
type Renderer struct {
	gl       *gls.GLS
	software bool
	programs map[shader]program
	failed   error

	frame    *frame.Frame
	cost     frame.Cost
	surfaces cache[*image.NRGBA, texture]
	level    cache[*stage.Stage, *levelCopy]
	crowd    crowdPass
	marks    marksPass
	flat     flatPass
}

// New returns a renderer for a window's OpenGL state. For a software driver it filters textures more cheaply.
func New(gl *gls.GLS, software bool) *Renderer {
	// G3N answers any OpenGL error by ending the process, even one for a hint that a driver lacks.
	gl.SetCheckErrors(false)
	return &Renderer{
		gl: gl, software: software, programs: map[shader]program{},
		crowd: newCrowdPass(gl), marks: newMarksPass(gl), flat: newFlatPass(gl),
	}
}

// Draw draws a frame. It fails only if the driver refuses a shader.
func (r *Renderer) Draw(f *frame.Frame) (frame.Cost, error) {
	gl := r.gl
	r.frame, r.cost = f, frame.Cost{}
	gl.Viewport(0, 0, int32(f.Camera.Width*f.Scale+0.5), int32(f.Camera.Height*f.Scale+0.5))
	gl.DepthMask(true)
	gl.ClearColor(0.075, 0.08, 0.12, 1)
	gl.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
	if f.Stage != nil {
		r.drawScene(f)
	}
	r.drawCanvas(f.Canvas)
	r.surfaces.sweep()
	r.level.sweep()
	r.crowd.costumes.sweep()
	r.marks.kept.sweep()
	return r.cost, r.failed
}

// drawScene goes from what hides most to what hides least, and then to what is blended.
func (r *Renderer) drawScene(f *frame.Frame) {
	r.gl.Enable(gls.DEPTH_TEST)
	level := r.level.get(f.Stage, func() *levelCopy { return r.newLevel(f.Stage) })
	level.selectFor(f.Camera)
	r.drawLevel(level, false)
	r.drawSky(f.Stage.Sky)
	r.drawShadows(f.People.Shadows)
	r.drawPeople(&f.People)
	r.drawLevel(level, true)
	r.drawSketch(&f.Sketch)
}

// state is how triangles meet what has been drawn.
type state struct{ blend, writeDepth, bothSides bool }

func (r *Renderer) setState(s state) {
	enable(r.gl, gls.BLEND, s.blend)
	enable(r.gl, gls.CULL_FACE, !s.bothSides)
	r.gl.DepthMask(s.writeDepth)
	// The window's own alpha stays at one, or a compositor would show the desktop through it.
	r.gl.BlendFuncSeparate(gls.SRC_ALPHA, gls.ONE_MINUS_SRC_ALPHA, gls.ZERO, gls.ONE)
}

// drawIndexed draws count indices of a mesh, from the first given.
func (r *Renderer) drawIndexed(m mesh, first, count int) {
	if count > 0 && r.failed == nil {
		m.use()
		r.gl.DrawElements(gls.TRIANGLES, int32(count), gls.UNSIGNED_INT, uint32(4*first))
		r.cost.Calls, r.cost.Triangles = r.cost.Calls+1, r.cost.Triangles+count/3
	}
}

// drawVertices draws count vertices of a mesh, from the first given, as gls.TRIANGLES or gls.LINES.
func (r *Renderer) drawVertices(m mesh, mode uint32, first, count int) {
	if count > 0 && r.failed == nil {
		m.use()
		r.gl.DrawArrays(mode, int32(first), int32(count))
		if r.cost.Calls++; mode == gls.TRIANGLES {
			r.cost.Triangles += count / 3
		}
	}
}
