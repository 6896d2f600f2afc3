package costume

import (
	"slices"

	"github.com/throng-crowd/throng/internal/character"
)

const dressedTriangles = 200 // the fewest with which a mesh still has its optional parts

// levels returns the levels of detail to draw. In a model with styles, the parts that nobody wears at
// once would take a coarse mesh's few triangles from the head and the legs, so those are of the bare body.
func (c *Costume) levels() []character.Mesh {
	all := c.Model.Levels
	bare := c.bare(all[0])
	if len(bare.Indices) == len(all[0].Indices) || len(bare.Indices) < len(all[0].Indices)/4 {
		return all // nothing is optional, or nearly all is
	}
	coarse := func(m character.Mesh) bool { return len(m.Indices)/3 < dressedTriangles }
	levels := append([]character.Mesh{all[0]}, slices.DeleteFunc(slices.Clone(all[1:]), coarse)...)
	for _, level := range character.Simplify(bare)[1:] {
		if last := levels[len(levels)-1]; coarse(level) && len(level.Indices) < len(last.Indices) {
			// A missing hat or skirt is an error too.
			level.Error = max(level.Error, last.Error, 0.035*c.Model.Height)
			levels = append(levels, level)
		}
	}
	return levels
}

// bare returns the part of a mesh that every style wears.
func (c *Costume) bare(whole character.Mesh) (bare character.Mesh) {
	numbers := map[uint32]uint32{}
	for _, index := range whole.Indices {
		v := whole.Vertices[index]
		if c.fabrics[v.Material].styles != everyStyle {
			continue
		}
		if _, known := numbers[index]; !known {
			numbers[index], bare.Vertices = uint32(len(bare.Vertices)), append(bare.Vertices, v)
		}
		bare.Indices = append(bare.Indices, numbers[index])
	}
	return bare
}
