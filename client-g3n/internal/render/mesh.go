package render

import (
	"unsafe"

	"github.com/g3n/engine/gls"
)

// attribute is one field of a vertex. Fields are packed in order, at locations from zero.
type attribute struct {
	count int32
	kind  uint32 // gls.FLOAT, or gls.UNSIGNED_BYTE read as 0 to 1
}

func floats(count int32) attribute { return attribute{count, gls.FLOAT} }

var rgba8 = attribute{4, gls.UNSIGNED_BYTE}

// mesh is a vertex buffer and an index buffer.
type mesh struct {
	gl                       *gls.GLS
	array, vertices, indices uint32
}

// newMesh returns an empty mesh whose vertices are of type V.
func newMesh[V any](gl *gls.GLS, fields ...attribute) mesh {
	m := mesh{gl, gl.GenVertexArray(), gl.GenBuffer(), gl.GenBuffer()}
	m.use()
	gl.BindBuffer(gls.ELEMENT_ARRAY_BUFFER, m.indices)
	var vertex V
	var offset uint32
	for i, field := range fields {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointer(uint32(i), field.count, field.kind, field.kind != gls.FLOAT, int32(unsafe.Sizeof(vertex)), offset)
		if field.kind == gls.FLOAT {
			field.count *= 4
		}
		offset += uint32(field.count)
	}
	return m
}

func (m mesh) use() {
	m.gl.BindVertexArray(m.array)
	m.gl.BindBuffer(gls.ARRAY_BUFFER, m.vertices)
}

// fill replaces the mesh's vertices (gls.ARRAY_BUFFER) or indices (gls.ELEMENT_ARRAY_BUFFER).
func fill[T any](m mesh, target uint32, data []T, usage uint32) {
	m.use()
	if len(data) > 0 { // G3N takes the address of the first element
		m.gl.BufferData(target, len(data)*int(unsafe.Sizeof(data[0])), data, usage)
	}
}

func (m mesh) release() {
	m.gl.DeleteBuffers(m.vertices, m.indices)
	m.gl.DeleteVertexArrays(m.array)
}

func enable(gl *gls.GLS, capability int, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
