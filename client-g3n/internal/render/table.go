package render

import (
	"unsafe"

	"github.com/g3n/engine/gls"
)

// tableWidth is how many texels make a row of a table; fetch in common.glsl agrees.
const tableWidth = 1024

// table is a texture of numbers, for texelFetch.
type table struct {
	texture
	texels [][4]float32
}

func newTable(gl *gls.GLS) *table {
	return &table{texture: newTexture(gl, gls.NEAREST, gls.CLAMP_TO_EDGE)}
}

// addRecords queues records for the next upload. They must be made of float32 alone, four to a texel.
func addRecords[T any](t *table, records []T) {
	if len(records) > 0 {
		count := len(records) * int(unsafe.Sizeof(records[0])/unsafe.Sizeof(t.texels[0]))
		t.texels = append(t.texels, unsafe.Slice((*[4]float32)(unsafe.Pointer(&records[0])), count)...)
	}
}

// upload replaces the texture with the records that have been queued.
func (t *table) upload() {
	rows := len(t.texels)/tableWidth + 1
	t.texels = append(t.texels, make([][4]float32, rows*tableWidth-len(t.texels))...)
	t.use()
	t.gl.TexImage2D(gls.TEXTURE_2D, 0, gls.RGBA32F, tableWidth, int32(rows), gls.RGBA, gls.FLOAT, t.texels)
	t.texels = t.texels[:0]
}
