package asset

import (
	"slices"

	"github.com/qmuntal/gltf"
)

// Triangles returns how many triangles a primitive claims, without reading them.
func (f *File) Triangles(p *gltf.Primitive) int {
	accessor, ok := p.Attributes[gltf.POSITION]
	if !ok {
		return 0
	}
	if p.Indices != nil {
		accessor = *p.Indices
	}
	count := max(0, f.Accessors[accessor].Count)
	switch p.Mode {
	case gltf.PrimitiveTriangles:
		return count / 3
	case gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan:
		return max(0, count-2)
	}
	return 0
}

// corners lists three vertices for each triangle, whatever the primitive's mode.
func (f *File) corners(s *Shape, node int, p *gltf.Primitive) error {
	vertex := func(i int) float64 { return float64(i) }
	if p.Indices != nil {
		indices, err := f.Array(*p.Indices, 1, 0)
		if err != nil {
			return err
		}
		vertex = func(i int) float64 { return indices.At(i)[0] }
	}
	triangles := f.Triangles(p)
	s.Indices = make([]uint32, 0, 3*triangles)
	for t := range triangles {
		order := [3]int{3 * t, 3*t + 1, 3*t + 2}
		if p.Mode == gltf.PrimitiveTriangleStrip {
			order = [3]int{t, t + 1 + t%2, t + 2 - t%2}
		} else if p.Mode == gltf.PrimitiveTriangleFan {
			order = [3]int{t + 1, t + 2, 0}
		}
		for _, i := range order {
			v := vertex(i)
			if !(v >= 0 && v < float64(s.count)) {
				return f.damagedf("a triangle of %s uses vertex %.0f, but there are %d", f.NodeLabel(node), v, s.count)
			}
			s.Indices = append(s.Indices, uint32(v))
		}
	}
	s.renumber()
	return nil
}

// renumber drops the vertices that no triangle uses, as when primitives share one accessor, and keeps the order of the rest.
func (s *Shape) renumber() {
	least, most := slices.Min(s.Indices), slices.Max(s.Indices)
	if int(most-least) > 16*len(s.Indices) {
		s.renumberFew()
		return
	}
	numbers := make([]uint32, most-least+1)
	for _, index := range s.Indices {
		numbers[index-least] = 1
	}
	for i, used := range numbers {
		if used == 1 {
			numbers[i], s.used = uint32(len(s.used)), append(s.used, int(least)+i)
		}
	}
	for i, index := range s.Indices {
		s.Indices[i] = numbers[index-least]
	}
}

// renumberFew does the same in a time that does not depend on how many vertices lie between those that are used.
func (s *Shape) renumberFew() {
	used := slices.Compact(slices.Sorted(slices.Values(s.Indices)))
	for _, index := range used {
		s.used = append(s.used, int(index))
	}
	for i, index := range s.Indices {
		number, _ := slices.BinarySearch(used, index)
		s.Indices[i] = uint32(number)
	}
}
