package render

import (
	"image"

	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
)

// flatPass draws a canvas.
type flatPass struct {
	mesh     mesh
	atlas    texture
	from     *canvas.Atlas
	version  int
	pictures cache[*image.NRGBA, texture]
}

func newFlatPass(gl *gls.GLS) flatPass {
	return flatPass{
		mesh:  newMesh[canvas.Vertex](gl, floats(4), rgba8),
		atlas: newTexture(gl, gls.LINEAR, gls.CLAMP_TO_EDGE),
	}
}

func (r *Renderer) drawCanvas(c *canvas.Canvas) {
	pass, gl := &r.flat, r.gl
	defer pass.pictures.sweep()
	if len(c.Vertices) == 0 {
		return
	}
	if pass.from != c.Atlas || pass.version != c.Atlas.Version {
		pass.from, pass.version = c.Atlas, c.Atlas.Version
		pass.atlas.use()
		size := c.Atlas.Image.Rect.Size()
		gl.TexImage2D(gls.TEXTURE_2D, 0, gls.R8, int32(size.X), int32(size.Y), gls.RED, gls.UNSIGNED_BYTE, c.Atlas.Image.Pix)
	}
	gl.Disable(gls.DEPTH_TEST)
	r.setState(state{blend: true, bothSides: true})
	p := r.use(shader{name: "flat"})
	p.set2("screen", c.Width, c.Height)
	fill(pass.mesh, gls.ARRAY_BUFFER, c.Vertices, gls.STREAM_DRAW)
	first := 0
	for _, run := range c.Runs {
		shown, coverage := pass.atlas, float32(1)
		if run.Picture != nil {
			shown, coverage = pass.pictures.get(run.Picture, func() texture { return newPicture(gl, run.Picture) }), 0
		}
		p.bind("picture", 0, shown)
		p.set1("coverage", coverage)
		r.drawVertices(pass.mesh, gls.TRIANGLES, first, run.End-first)
		first = run.End
	}
}
