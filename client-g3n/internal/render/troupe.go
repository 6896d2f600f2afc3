package render

import (
	"slices"

	"github.com/g3n/engine/gls"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
)

// troupeVertices bounds a troupe's size. A larger group takes several calls.
const troupeVertices = 1 << 17

// costumeCopy is a costume on the graphics card.
type costumeCopy struct {
	frames  *table
	troupes []*troupe // one for each of its meshes
}

func newCostumeCopy(gl *gls.GLS, c *costume.Costume) *costumeCopy {
	copied := &costumeCopy{frames: newTable(gl)}
	addRecords(copied.frames, c.Frames)
	copied.frames.upload()
	copied.frames.texels = nil
	for i := range c.Meshes {
		source := &c.Meshes[i]
		copied.troupes = append(copied.troupes, &troupe{
			mesh:      newMesh[costume.Vertex](gl, floats(3), floats(3), floats(2), floats(3), floats(3), floats(4), floats(4), floats(3)),
			source:    source,
			fourBones: slices.ContainsFunc(source.Vertices, func(v costume.Vertex) bool { return v.Weights[2] > 0 }),
		})
	}
	return copied
}

func (c *costumeCopy) release() {
	c.frames.release()
	for _, t := range c.troupes {
		t.mesh.release()
	}
}

// troupe is numbered copies of one mesh. Its indices are by part, and then by copy.
type troupe struct {
	mesh      mesh
	source    *costume.Mesh
	fourBones bool // some vertex follows more than two
	copies    int
	starts    []int // of each part, in the indices
}

// reserve grows the troupe, and returns how many of the wanted copies one call can draw.
func (t *troupe) reserve(want int) int {
	most := max(troupeVertices/max(len(t.source.Vertices), 1), 1)
	if want = min(want, most); want > t.copies {
		t.fill(min(2*want, most))
	}
	return want
}

func (t *troupe) fill(copies int) {
	each := len(t.source.Vertices)
	vertices := slices.Repeat(t.source.Vertices, copies)
	for i := range vertices {
		vertices[i].Copy = float32(i / each)
	}
	var indices []uint32
	t.copies, t.starts = copies, t.starts[:0]
	for _, part := range t.source.Parts {
		t.starts = append(t.starts, len(indices))
		for n := range copies {
			for _, index := range part.Indices {
				indices = append(indices, index+uint32(n*each))
			}
		}
	}
	fill(t.mesh, gls.ARRAY_BUFFER, vertices, gls.STATIC_DRAW)
	fill(t.mesh, gls.ELEMENT_ARRAY_BUFFER, indices, gls.STATIC_DRAW)
}
