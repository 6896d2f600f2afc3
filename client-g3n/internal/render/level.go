package render

import (
	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/stage"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
)

// levelCopy is a stage on the graphics card. Its indices are those of the chunks in view.
type levelCopy struct {
	stage     *stage.Stage
	mesh      mesh
	lightmap  texture
	selection stage.Selection
}

func (r *Renderer) newLevel(s *stage.Stage) *levelCopy {
	l := &levelCopy{stage: s, mesh: newMesh[stage.Vertex](r.gl, floats(3), floats(4), floats(4), floats(3), floats(4)), lightmap: newPicture(r.gl, s.Lightmap)}
	fill(l.mesh, gls.ARRAY_BUFFER, s.Vertices, gls.STATIC_DRAW)
	return l
}

func (l *levelCopy) release() {
	l.mesh.release()
	l.lightmap.release()
}

func (l *levelCopy) selectFor(camera view.Camera) {
	if l.stage.Select(camera, &l.selection) {
		fill(l.mesh, gls.ELEMENT_ARRAY_BUFFER, l.selection.Indices, gls.DYNAMIC_DRAW)
	}
}

// drawLevel draws the batches that are clear, or those that are not.
func (r *Renderer) drawLevel(l *levelCopy, clear bool) {
	for i, batch := range l.stage.Batches {
		if batch.Clear != clear {
			continue
		}
		textured := batch.Texture != nil
		p := r.use(shader{name: "level"}.with("TEXTURED", textured).with("HOLES", batch.Cutoff > 0).with("GLOWS", batch.Glows))
		p.bind("lightmap", 0, l.lightmap)
		if textured {
			p.bind("picture", 1, r.surface(batch.Texture))
			p.set1("cutoff", batch.Cutoff)
		}
		r.setState(state{blend: clear, writeDepth: !clear})
		r.drawIndexed(l.mesh, l.selection.Ranges[i].First, l.selection.Ranges[i].Count)
	}
}
