package figure

import (
	"bytes"
	"math"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// GLB returns the figure as a binary glTF file.
func (f *Figure) GLB() ([]byte, error) {
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Throng"
	f.addSkeleton(doc)
	mesh := &gltf.Mesh{Name: f.Name}
	for _, p := range f.model().parts {
		mesh.Primitives = append(mesh.Primitives, p.primitive(doc))
	}
	doc.Meshes = []*gltf.Mesh{mesh}
	doc.Scenes[0].Nodes = []int{int(hips), len(doc.Nodes)}
	doc.Nodes = append(doc.Nodes, &gltf.Node{Name: f.Name, Mesh: new(0), Skin: new(0)})
	for _, c := range f.clips() {
		doc.Animations = append(doc.Animations, c.animation(doc))
	}
	var file bytes.Buffer
	err := gltf.NewEncoder(&file).Encode(doc)
	return file.Bytes(), err
}

func array(v vec) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// addSkeleton makes the document's first nodes, one for each bone, and the skin.
func (f *Figure) addSkeleton(doc *gltf.Document) {
	skin := &gltf.Skin{Name: f.Name, Skeleton: new(int(hips))}
	var unbind [][4][4]float32
	for b := range boneCount {
		offset, at := f.offset(b), f.pivot(b)
		doc.Nodes = append(doc.Nodes, &gltf.Node{
			Name: skeleton[b].name, Translation: [3]float64{float64(offset.X), float64(offset.Y), float64(offset.Z)},
		})
		if parent := doc.Nodes[skeleton[b].parent]; b != hips {
			parent.Children = append(parent.Children, int(b))
		}
		skin.Joints = append(skin.Joints, int(b))
		unbind = append(unbind, [4][4]float32{{1, 0, 0, -at.X}, {0, 1, 0, -at.Y}, {0, 0, 1, -at.Z}, {0, 0, 0, 1}})
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(doc, gltf.TargetNone, unbind))
	doc.Skins = []*gltf.Skin{skin}
}

func (p *part) primitive(doc *gltf.Document) *gltf.Primitive {
	var positions, normals, shades [][3]float32
	var joints [][4]uint8
	var weights [][4]float32
	for _, v := range p.vertices {
		positions, normals = append(positions, array(v.at)), append(normals, array(v.normal))
		shades = append(shades, [3]float32{v.shade, v.shade, v.shade})
		k := v.skin
		switch k.share { // a joint with no weight must be number zero
		case 0:
			k = only(k.bone)
		case 1:
			k = only(k.other)
		}
		joints, weights = append(joints, [4]uint8{uint8(k.bone), uint8(k.other)}), append(weights, [4]float32{1 - k.share, k.share})
	}
	name, _, _ := strings.Cut(p.material, "#")
	color := colors[name].Linear()
	doc.Materials = append(doc.Materials, &gltf.Material{Name: p.material, PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
		BaseColorFactor: &[4]float64{float64(color[0]), float64(color[1]), float64(color[2]), 1}, MetallicFactor: new(0.0),
	}})
	return &gltf.Primitive{
		Material: new(len(doc.Materials) - 1),
		Indices:  new(modeler.WriteIndices(doc, p.indices)),
		Attributes: gltf.PrimitiveAttributes{
			gltf.POSITION:  modeler.WritePosition(doc, positions),
			gltf.NORMAL:    modeler.WriteNormal(doc, normals),
			gltf.COLOR_0:   modeler.WriteColor(doc, shades),
			gltf.JOINTS_0:  modeler.WriteJoints(doc, joints),
			gltf.WEIGHTS_0: modeler.WriteWeights(doc, weights),
		},
	}
}

// animation samples a clip at every frame. The last key repeats the first.
func (c clip) animation(doc *gltf.Document) *gltf.Animation {
	var times []float32
	var places [][3]float32
	var turns [boneCount][][4]float32
	for frame := range c.frames + 1 {
		p := c.at(float32(frame%c.frames) / float32(c.frames))
		times, places = append(times, float32(frame)/frameRate), append(places, array(p.pivot(hips).Add(p.shift)))
		for b, t := range p.turns {
			sign := math.Copysign(1, t.Real) // keeps neighbouring keys on the same side of the sphere
			turns[b] = append(turns[b], [4]float32{float32(sign * t.Imag), float32(sign * t.Jmag), float32(sign * t.Kmag), float32(sign * t.Real)})
		}
	}
	input := modeler.WriteAccessor(doc, gltf.TargetNone, times)
	doc.Accessors[input].Min, doc.Accessors[input].Max = []float64{0}, []float64{float64(times[c.frames])}
	animation := &gltf.Animation{Name: c.name}
	add := func(b int, path gltf.TRSProperty, keys any) {
		animation.Channels = append(animation.Channels, &gltf.AnimationChannel{
			Sampler: len(animation.Samplers), Target: gltf.AnimationChannelTarget{Node: &b, Path: path},
		})
		animation.Samplers = append(animation.Samplers, &gltf.AnimationSampler{Input: input, Output: modeler.WriteAccessor(doc, gltf.TargetNone, keys)})
	}
	add(int(hips), gltf.TRSTranslation, places)
	for b, keys := range turns {
		add(b, gltf.TRSRotation, keys)
	}
	return animation
}
