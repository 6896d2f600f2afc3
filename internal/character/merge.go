package character

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// piece is one primitive, with the nodes that its points follow.
type piece struct {
	*asset.Shape
	node     int
	material uint16
	follows  [][]asset.Influence // whose Joint is a node
}

// merge makes one mesh of all that is shown, in the rig's bind pose, and the bones that move it.
func (b *builder) merge() error {
	pieces, err := b.pieces()
	if err != nil {
		return err
	}
	carries := make([]bool, len(b.file.Nodes))
	for _, p := range pieces {
		for _, influence := range slices.Concat(p.follows...) {
			carries[influence.Joint] = true
		}
	}
	boneOf := b.rig.choose(carries)
	if err := b.file.Check(limit.Bones, float64(len(b.rig.bones)), "export only the deforming ones"); err != nil {
		return err
	}
	for _, node := range b.rig.bones {
		bone := Bone{Name: b.file.Nodes[node].Name, Parent: -1, Pivot: narrow(b.rig.bind[node].At)}
		if parent := b.file.Parents[node]; parent >= 0 {
			bone.Parent = boneOf[parent]
		}
		b.Bones = append(b.Bones, bone)
	}
	skinned := slices.ContainsFunc(pieces, func(p piece) bool { return p.Influences != nil })
	for _, p := range pieces {
		for i := range p.Points {
			if p.Influences != nil || !skinned {
				b.body = append(b.body, len(b.whole.Vertices)+i)
			}
		}
		b.add(p, boneOf)
	}
	b.whole.tint(b.Materials)
	return nil
}

// pieces returns the primitives that are shown, in the order of their materials.
func (b *builder) pieces() (pieces []piece, err error) {
	numbers := map[int]int{}
	for _, node := range b.shown(b.settings.Hide) {
		for _, primitive := range b.primitives(node) {
			shape, err := b.file.Shape(node, primitive)
			if err != nil {
				return nil, err
			}
			if len(shape.Indices) == 0 {
				continue
			}
			key := *cmp.Or(primitive.Material, new(-1))
			if _, known := numbers[key]; !known {
				numbers[key], b.Materials = len(b.Materials), append(b.Materials, b.file.Material(primitive.Material))
			}
			pieces = append(pieces, piece{shape, node, uint16(numbers[key]), b.followed(shape, node)})
		}
	}
	if len(pieces) == 0 || len(b.Materials) > math.MaxUint16 {
		return nil, b.file.Errorf(`%d materials have triangles to draw; check "hide"`, len(b.Materials))
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.material, b.material) })
	return pieces, nil
}

// followed returns up to four nodes for each of a shape's points.
func (b *builder) followed(s *asset.Shape, node int) [][]asset.Influence {
	follows := slices.Repeat([][]asset.Influence{{{Joint: b.rig.mover(node), Weight: 1}}}, len(s.Points))
	for i, influences := range s.Influences {
		if len(influences) == 0 {
			continue
		}
		follows[i] = slices.Clone(influences[:min(4, len(influences))])
		for j, influence := range follows[i] {
			follows[i][j].Joint = b.file.Skins[*b.file.Nodes[node].Skin].Joints[influence.Joint]
		}
		asset.Balance(follows[i])
	}
	return follows
}

func (b *builder) add(p piece, boneOf []int) {
	var joints []asset.Transform
	if skin := b.file.Nodes[p.node].Skin; skin != nil {
		joints = b.rig.skins[*skin]
	}
	first := uint32(len(b.whole.Vertices))
	for i, point := range p.Points {
		carrier := p.Carrier(i, joints, b.rig.bind[p.node])
		v := Vertex{Position: narrow(carrier.Point(point)), Color: white, Texel: white, Material: p.material}
		if p.Normals != nil {
			v.Normal = narrow(carrier.Normal(p.Normals[i]))
		}
		if p.UVs != nil {
			v.UV = p.UVs[i]
		}
		if p.Colors != nil {
			v.Color = p.Colors[i]
		}
		for j, influence := range p.follows[i] {
			v.Joints[j], v.Weights[j] = uint16(boneOf[influence.Joint]), float32(influence.Weight)
		}
		b.whole.Vertices = append(b.whole.Vertices, v)
	}
	mirrored := p.Carrier(0, joints, b.rig.bind[p.node]).Determinant() < 0
	for corners := range slices.Chunk(p.Indices, 3) {
		i, j, k := first+corners[0], first+corners[1], first+corners[2]
		if mirrored {
			j, k = k, j
		}
		if b.whole.Indices = append(b.whole.Indices, i, j, k); p.Normals == nil {
			addFront(&b.whole.Vertices[i], &b.whole.Vertices[j], &b.whole.Vertices[k])
		}
	}
}

// addFront adds a triangle's normal, weighted by its area, to those of its corners.
func addFront(a, b, c *Vertex) {
	front := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
	a.Normal, b.Normal, c.Normal = a.Normal.Add(front), b.Normal.Add(front), c.Normal.Add(front)
}

var white = [3]float32{1, 1, 1}

func narrow(v r3.Vec) geom.Vec3 { return geom.Local(v, r3.Vec{}) }
func widen(v geom.Vec3) r3.Vec  { return v.World(r3.Vec{}) }

// tint sets each vertex's Texel from inside its triangles, since at the vertex itself lies the edge of a chart.
// It decodes one picture at a time.
func (m *Mesh) tint(materials []scene.Material) {
	textured := map[*scene.Image][]uint32{}
	for corners := range slices.Chunk(m.Indices, 3) {
		if texture := materials[m.Vertices[corners[0]].Material].Texture; texture != nil {
			textured[texture] = append(textured[texture], corners...)
		}
	}
	samples := make([]float32, len(m.Vertices))
	for texture, indices := range textured { // no vertex has two, so their order does not matter
		if pixels, err := texture.Decode(); err == nil { // whoever draws it reports a damaged picture
			m.tintFrom(pixels, indices, samples)
		}
	}
}

func (m *Mesh) tintFrom(pixels image.Image, indices []uint32, samples []float32) {
	for corners := range slices.Chunk(indices, 3) {
		for i, index := range corners {
			v, next, last := &m.Vertices[index], m.Vertices[corners[(i+1)%3]].UV, m.Vertices[corners[(i+2)%3]].UV
			uv := [2]float32{0.6*v.UV[0] + 0.2*(next[0]+last[0]), 0.6*v.UV[1] + 0.2*(next[1]+last[1])}
			samples[index]++
			for channel, c := range scene.Texel(pixels, uv) {
				v.Texel[channel] += (c - v.Texel[channel]) / samples[index]
			}
		}
	}
}
