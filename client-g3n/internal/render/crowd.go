package render

import (
	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
)

// crowdPass draws people. G3N has no instanced draw, so a mesh holds many copies of a character,
// and each copy reads its place, colours and light from a table.
type crowdPass struct {
	copies, bones *table
	shadows       mesh
	costumes      cache[*costume.Costume, *costumeCopy]
}

func newCrowdPass(gl *gls.GLS) crowdPass {
	return crowdPass{copies: newTable(gl), bones: newTable(gl), shadows: newMesh[people.ShadowVertex](gl, floats(3), floats(3))}
}

func (r *Renderer) drawShadows(vertices []people.ShadowVertex) {
	fill(r.crowd.shadows, gls.ARRAY_BUFFER, vertices, gls.STREAM_DRAW)
	r.use(shader{name: "shadow"})
	r.setState(state{blend: true, bothSides: true})
	r.drawVertices(r.crowd.shadows, gls.TRIANGLES, 0, len(vertices))
}

func (r *Renderer) drawPeople(d *people.Drawing) {
	pass := &r.crowd
	for _, g := range d.Groups {
		addRecords(pass.copies, g.Copies)
	}
	pass.copies.upload()
	addRecords(pass.bones, d.Bones)
	pass.bones.upload()
	first := 0
	for _, g := range d.Groups {
		if len(g.Copies) > 0 {
			r.drawGroup(g, first)
			first += len(g.Copies)
		}
	}
}

// drawGroup draws a group, whose copies are in the table from the first given.
func (r *Renderer) drawGroup(g people.Group, first int) {
	c := r.crowd.costumes.get(g.Costume, func() *costumeCopy { return newCostumeCopy(r.gl, g.Costume) })
	bones, troupe, most := c.frames, c.troupes[g.Mesh], len(g.Copies)
	if g.Posed {
		bones = r.crowd.bones
	}
	if r.frame.OneByOne {
		most = 1
	}
	most = troupe.reserve(most)
	for i, part := range troupe.source.Parts {
		textured := g.Posed && part.Texture != nil
		p := r.use(shader{name: "person"}.with("POSED", g.Posed).with("FOUR_BONES", g.Posed && troupe.fourBones).
			with("TEXTURED", textured).with("HOLES", textured && part.Cutoff > 0))
		p.bind("copies", 0, r.crowd.copies.texture)
		p.bind("bones", 1, bones.texture)
		if textured {
			p.bind("picture", 2, r.surface(part.Texture))
			p.set1("cutoff", part.Cutoff)
		}
		r.setState(state{blend: true, writeDepth: true, bothSides: part.BothSides})
		for done := 0; done < len(g.Copies); done += most {
			p.setInt("firstCopy", first+done)
			r.drawIndexed(troupe.mesh, troupe.starts[i], min(most, len(g.Copies)-done)*len(part.Indices))
		}
	}
}
