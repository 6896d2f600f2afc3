package gltf

import (
	"cmp"
	"slices"

	"github.com/qmuntal/gltf"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// checkSize counts the triangles of every copy before any is made.
func (r *reader) checkSize(nodes []int) error {
	const cure = `simplify it, or mark details "ignore" in scene.markup`
	triangles, parts := 0.0, 0.0
	perCopy := make([]float64, len(r.Meshes))
	for i, mesh := range r.Meshes {
		for _, p := range mesh.Primitives {
			perCopy[i] += float64(r.Triangles(p))
		}
	}
	for _, node := range nodes {
		if mesh := r.Nodes[node].Mesh; mesh != nil {
			copies := float64(r.copies(node))
			triangles += copies * perCopy[*mesh]
			parts += copies * float64(len(r.Meshes[*mesh].Primitives))
		}
	}
	return cmp.Or(r.Check(limit.Triangles, triangles, cure), r.Check(limit.Meshes, parts, cure))
}

func (r *reader) mesh(node int) error {
	n := r.Nodes[node]
	if n.Mesh == nil {
		return nil
	}
	places, err := r.instances(node)
	if err != nil {
		return err
	}
	joints, err := r.joints(n.Skin)
	if err != nil {
		return err
	}
	for _, p := range r.Meshes[*n.Mesh].Primitives {
		material := r.materialOf(p)
		markup := r.rules.For(r.draft.Materials[material].Name).Over(r.markup[node])
		if markup = r.rules.For(n.Name, r.Meshes[*n.Mesh].Name).Over(markup); markup.Ignored() || r.Triangles(p) == 0 {
			continue
		}
		glows, err := r.Glows(node, p)
		if err != nil {
			return err
		}
		for _, glow := range glows {
			for _, place := range places {
				part := placed(glow.Shape, joints, place)
				part.Name, part.Material = cmp.Or(n.Name, r.Meshes[*n.Mesh].Name), r.glowing(material, glow.Radiance)
				markup.Apply(&part.Mesh)
				r.draft.Parts = append(r.draft.Parts, part)
			}
		}
	}
	return nil
}

// variant is a material with another radiance.
type variant struct {
	material int
	radiance [3]float32
}

func (r *reader) glowing(material int, radiance [3]float32) int {
	m, key := r.draft.Materials[material], variant{material, radiance}
	if m.Emissive == radiance {
		return material
	}
	if _, known := r.variants[key]; !known {
		m.Emissive = radiance
		r.variants[key], r.draft.Materials = len(r.draft.Materials), append(r.draft.Materials, m)
	}
	return r.variants[key]
}

func (r *reader) materialOf(p *gltf.Primitive) int {
	if p.Material != nil {
		return *p.Material
	}
	if r.plain < 0 {
		r.plain, r.draft.Materials = len(r.draft.Materials), append(r.draft.Materials, scene.Plain())
	}
	return r.plain
}

// joints returns what each of a skin's joints does to the mesh at rest.
func (r *reader) joints(skin *int) ([]asset.Transform, error) {
	if skin == nil {
		return nil, nil
	}
	if joints, known := r.skins[*skin]; known {
		return joints, nil
	}
	joints, err := r.InverseBinds(*skin)
	for i := range joints {
		joints[i] = r.world[r.Skins[*skin].Joints[i]].Times(joints[i])
	}
	r.skins[*skin] = joints
	return joints, err
}

func placed(s *asset.Shape, joints []asset.Transform, node asset.Transform) scene.Part {
	part := scene.Part{
		Mesh:   scene.Mesh{Indices: slices.Clone(s.Indices), UVs: s.UVs, Colors: s.Colors},
		Points: make([]r3.Vec, len(s.Points)),
	}
	if s.Normals != nil {
		part.Normals = make([]geom.Vec3, len(s.Normals))
	}
	for i, p := range s.Points {
		carrier := s.Carrier(i, joints, node)
		if part.Points[i] = carrier.Point(p); s.Normals != nil {
			part.Normals[i] = geom.Local(carrier.Normal(s.Normals[i]), r3.Vec{})
		}
	}
	if s.Carrier(0, joints, node).Determinant() < 0 {
		part.Flip()
	}
	return part
}

// instancing returns the accessors of EXT_mesh_gpu_instancing, by attribute.
func (r *reader) instancing(node int) map[string]int {
	var extension struct{ Attributes map[string]int }
	asset.Extension(r.Nodes[node].Extensions, "EXT_mesh_gpu_instancing", &extension)
	return extension.Attributes
}

func (r *reader) copies(node int) int {
	copies := 1
	for _, accessor := range r.instancing(node) {
		if accessor >= 0 && accessor < len(r.Accessors) {
			copies = max(copies, r.Accessors[accessor].Count)
		}
	}
	return copies
}

// instances returns the transform of each copy of a node's mesh.
func (r *reader) instances(node int) ([]asset.Transform, error) {
	accessors, copies := r.instancing(node), r.copies(node)
	if len(accessors) == 0 || len(r.Meshes[*r.Nodes[node].Mesh].Primitives) == 0 {
		return r.world[node : node+1], nil
	}
	move, turn, scale := gltf.DefaultTranslation, gltf.DefaultRotation, gltf.DefaultScale
	places := make([]asset.Transform, copies)
	for i := range places {
		for _, attribute := range []struct {
			name string
			into []float64
		}{{"TRANSLATION", move[:]}, {"ROTATION", turn[:]}, {"SCALE", scale[:]}} {
			if accessor, ok := accessors[attribute.name]; ok {
				values, err := r.Array(accessor, len(attribute.into), copies)
				if err != nil {
					return nil, err
				}
				copy(attribute.into, values.At(i))
			}
		}
		places[i] = r.world[node].Times(asset.Compose(move, turn, scale))
	}
	return places, nil
}
