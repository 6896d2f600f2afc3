package asset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/spatial/r3"
)

// Shape is a primitive's triangles in its mesh's own space, with only the vertices that they use.
// Each list but Indices has one entry a point, or none.
type Shape struct {
	Indices    []uint32
	Points     []r3.Vec
	Normals    []r3.Vec
	UVs        [][2]float32 // those of the base colour's texture, transformed
	Colors     [][3]float32
	Influences [][]Influence // for a node with a skin; greatest first, summing to one

	used  []int // each point's element in the accessors
	count int   // of elements in the accessors
}

// Influence is how far a point follows one of its skin's joints.
type Influence struct {
	Joint  int
	Weight float64
}

// Shape decodes one of the primitives of a node's mesh. Points and lines give no triangles.
func (f *File) Shape(node int, p *gltf.Primitive) (*Shape, error) {
	s := &Shape{}
	accessor, ok := p.Attributes[gltf.POSITION]
	if !ok || f.Triangles(p) == 0 {
		return s, nil
	}
	if _, compressed := p.Extensions[draco]; compressed && f.Accessors[accessor].BufferView == nil {
		return nil, f.errDraco()
	}
	positions, err := f.Array(accessor, 3, 0)
	if err != nil {
		return nil, err
	}
	s.count = positions.Len()
	for _, step := range []func(*Shape, int, *gltf.Primitive) error{f.corners, f.surface, f.paint, f.influences} {
		if err := step(s, node, p); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// gather converts the used elements of an attribute, if the primitive has it.
func gather[T any](f *File, s *Shape, from gltf.PrimitiveAttributes, name string, width int, convert func([]float64) T) ([]T, error) {
	accessor, ok := from[name]
	if !ok {
		return nil, nil
	}
	array, err := f.Array(accessor, width, s.count)
	if err != nil {
		return nil, err
	}
	converted := make([]T, len(s.used))
	for i, element := range s.used {
		converted[i] = convert(array.At(element))
	}
	return converted, nil
}

// tame narrows a number that only affects looks. Exporters do leave NaN in those.
func tame(v float64) float32 {
	if !(math.Abs(v) < 1e9) {
		return 0
	}
	return float32(v)
}

func (f *File) surface(s *Shape, node int, p *gltf.Primitive) (err error) {
	if s.Points, err = f.morphed(s, node, p, gltf.POSITION); err != nil {
		return err
	}
	if slices.ContainsFunc(s.Points, func(p r3.Vec) bool { return !(r3.Norm2(p) <= math.MaxFloat64) }) {
		return f.Errorf("a vertex of %s is not a number; delete it, and export the file again", f.NodeLabel(node))
	}
	s.Normals, err = f.morphed(s, node, p, gltf.NORMAL)
	if slices.ContainsFunc(s.Normals, func(n r3.Vec) bool { return !(r3.Norm2(n) <= math.MaxFloat64) }) {
		s.Normals = nil
	}
	return err
}

// morphed returns an attribute with the morph targets applied at their default weights.
func (f *File) morphed(s *Shape, node int, p *gltf.Primitive, name string) ([]r3.Vec, error) {
	vectors, err := gather(f, s, p.Attributes, name, 3, Vec)
	weights := f.Nodes[node].Weights
	if weights == nil {
		weights = f.Meshes[*f.Nodes[node].Mesh].Weights
	}
	for t := 0; t < min(len(weights), len(p.Targets)) && vectors != nil && err == nil; t++ {
		if weights[t] == 0 {
			continue
		}
		if err = f.spend(len(vectors), 3); err != nil { // any number of targets may share one accessor
			break
		}
		var shifts []r3.Vec
		shifts, err = gather(f, s, p.Targets[t], name, 3, Vec)
		for i, shift := range shifts {
			vectors[i] = r3.Add(vectors[i], r3.Scale(weights[t], shift))
		}
	}
	return vectors, err
}

func (f *File) paint(s *Shape, _ int, p *gltf.Primitive) (err error) {
	var texture *gltf.TextureInfo
	if p.Material != nil {
		_, texture = baseColour(f.Materials[*p.Material])
	}
	if s.UVs, err = f.coordinates(s, p, texture); err != nil {
		return err
	}
	s.Colors, err = gather(f, s, p.Attributes, gltf.COLOR_0, 3, func(c []float64) [3]float32 {
		return [3]float32{max(0, tame(c[0])), max(0, tame(c[1])), max(0, tame(c[2]))}
	})
	return err
}

func (f *File) influences(s *Shape, node int, p *gltf.Primitive) error {
	skin := f.Nodes[node].Skin
	four := func(v []float64) [4]float64 { return [4]float64(v) }
	for set := 0; skin != nil; set++ {
		joints, err := gather(f, s, p.Attributes, fmt.Sprint("JOINTS_", set), 4, four)
		weights, err2 := gather(f, s, p.Attributes, fmt.Sprint("WEIGHTS_", set), 4, four)
		if err = cmp.Or(err, err2); err != nil {
			return err
		}
		if joints == nil || weights == nil {
			break
		}
		if set == 0 {
			s.Influences = make([][]Influence, len(s.used))
		} else if err := f.spend(len(s.used), 8); err != nil {
			return err
		}
		for i := range joints {
			for j, joint := range joints[i] {
				if tame(weights[i][j]) <= 0 {
					continue
				}
				if count := len(f.Skins[*skin].Joints); !(joint >= 0 && joint < float64(count)) {
					return f.damagedf("a vertex of %s follows joint %.0f, but its skin has %d", f.NodeLabel(node), joint, count)
				}
				s.Influences[i] = append(s.Influences[i], Influence{int(joint), weights[i][j]})
			}
		}
	}
	for _, influences := range s.Influences {
		Balance(influences)
	}
	return nil
}

// Balance puts the greatest influence first, and makes them sum to one.
func Balance(influences []Influence) {
	slices.SortStableFunc(influences, func(a, b Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	sum := 0.0
	for _, influence := range influences {
		sum += influence.Weight
	}
	for i := range influences {
		influences[i].Weight /= sum
	}
}

// Carrier returns the transform of a point: the blend of its joints' or, if it has none, the node's.
func (s *Shape) Carrier(point int, joints []Transform, node Transform) (blend Transform) {
	if s.Influences == nil || len(s.Influences[point]) == 0 {
		return node
	}
	for _, influence := range s.Influences[point] {
		blend = blend.Plus(influence.Weight, joints[influence.Joint])
	}
	return blend
}
