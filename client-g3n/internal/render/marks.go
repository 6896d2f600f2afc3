package render

import (
	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
)

// marksPass draws sketches and the sky.
type marksPass struct {
	passing marksCopy
	kept    cache[*sketch.Marks, *marksCopy]
}

// marksCopy is marks on the graphics card: the solids' vertices, then the triangles', then the lines'.
type marksCopy struct {
	mesh
	solids, triangles, lines int
	vertices                 []sketch.Vertex
}

func newMarksCopy(gl *gls.GLS) *marksCopy {
	return &marksCopy{mesh: newMesh[sketch.Vertex](gl, floats(3), rgba8)}
}

func newMarksPass(gl *gls.GLS) marksPass { return marksPass{passing: *newMarksCopy(gl)} }

func (c *marksCopy) upload(m *sketch.Marks, usage uint32) {
	c.solids, c.triangles, c.lines = len(m.Solids), len(m.Triangles), len(m.Lines)
	c.vertices = append(append(append(c.vertices[:0], m.Solids...), m.Triangles...), m.Lines...)
	fill(c.mesh, gls.ARRAY_BUFFER, c.vertices, usage)
}

func (r *Renderer) kept(m *sketch.Marks) *marksCopy {
	return r.marks.kept.get(m, func() *marksCopy {
		c := newMarksCopy(r.gl)
		c.upload(m, gls.STATIC_DRAW)
		c.vertices = nil
		return c
	})
}

func (r *Renderer) drawSky(sky *sketch.Marks) {
	c := r.kept(sky)
	r.use(shader{name: "marks", defines: "SKY"})
	r.setState(state{bothSides: true})
	r.drawVertices(c.mesh, gls.TRIANGLES, 0, c.solids)
	r.setState(state{blend: true, bothSides: true})
	r.drawVertices(c.mesh, gls.TRIANGLES, c.solids, c.triangles)
}

func (r *Renderer) drawSketch(s *sketch.Sketch) {
	r.marks.passing.upload(&s.Marks, gls.STREAM_DRAW)
	copies := []*marksCopy{&r.marks.passing}
	for _, m := range s.Kept {
		copies = append(copies, r.kept(m))
	}
	r.use(shader{name: "marks"})
	r.setState(state{writeDepth: true})
	for _, c := range copies {
		r.drawVertices(c.mesh, gls.TRIANGLES, 0, c.solids)
	}
	r.setState(state{blend: true, bothSides: true})
	for _, c := range append(copies[1:], copies[0]) { // this frame's marks go over the kept ones
		r.drawVertices(c.mesh, gls.TRIANGLES, c.solids, c.triangles)
		r.drawVertices(c.mesh, gls.LINES, c.solids+c.triangles, c.lines)
	}
}
