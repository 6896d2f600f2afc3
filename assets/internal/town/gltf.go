package town

import (
	"bytes"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"
	"github.com/qmuntal/gltf/modeler"

	"github.com/throng-crowd/throng/internal/scene"
)

const emissiveStrength = "KHR_materials_emissive_strength"

// GLB returns the town as a binary glTF file, marked up as a designer would mark up a level.
func GLB() ([]byte, error) {
	level := Build()
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Throng"
	doc.ExtensionsUsed = []string{lightspunctual.ExtensionName, emissiveStrength}
	for _, m := range level.Materials {
		if err := writeMaterial(doc, m); err != nil {
			return nil, err
		}
	}
	for i := range level.Meshes {
		writeMesh(doc, &level.Meshes[i])
	}
	writeLights(doc, level.Lights)
	for _, m := range level.Markers {
		writeMarker(doc, m)
	}
	var file bytes.Buffer
	err := gltf.NewEncoder(&file).Encode(doc)
	return file.Bytes(), err
}

func addNode(doc *gltf.Document, node *gltf.Node) {
	doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, node)
}

// tidy widens a number without the noise of its last bits.
func tidy(v float32) float64 { return math.Round(float64(v)*1e4) / 1e4 }

func triple(x, y, z float32) [3]float64 { return [3]float64{tidy(x), tidy(y), tidy(z)} }

func writeMaterial(doc *gltf.Document, m scene.Material) error {
	strength := max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
	out := &gltf.Material{
		Name: m.Name, DoubleSided: m.DoubleSided,
		EmissiveFactor: triple(m.Emissive[0]/strength, m.Emissive[1]/strength, m.Emissive[2]/strength),
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorFactor: &[4]float64{tidy(m.Color[0]), tidy(m.Color[1]), tidy(m.Color[2]), 1}, MetallicFactor: new(0.0),
		},
	}
	if strength > 1 {
		out.Extensions = gltf.Extensions{emissiveStrength: extras{"emissiveStrength": tidy(strength)}}
	}
	if m.Texture != nil {
		image, err := modeler.WriteImage(doc, m.Name, m.Texture.MIME, bytes.NewReader(m.Texture.Data))
		if err != nil {
			return err
		}
		out.PBRMetallicRoughness.BaseColorTexture = &gltf.TextureInfo{Index: len(doc.Textures)}
		doc.Textures = append(doc.Textures, &gltf.Texture{Source: &image})
	}
	doc.Materials = append(doc.Materials, out)
	return nil
}

// writeMesh keeps indices and colours in 16 bits, and leaves out normals, since every face is flat.
func writeMesh(doc *gltf.Document, m *scene.Mesh) {
	positions := make([][3]float32, len(m.Positions))
	for i, p := range m.Positions {
		positions[i] = [3]float32{p.X, p.Y, p.Z}
	}
	indices := make([]uint16, len(m.Indices))
	for i, index := range m.Indices {
		indices[i] = uint16(index)
	}
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, positions)}
	if m.UVs != nil {
		attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(doc, m.UVs)
	}
	if m.Colors != nil {
		colors := make([][3]uint16, len(m.Colors))
		for i, color := range m.Colors {
			for c, v := range color {
				colors[i][c] = uint16(v*math.MaxUint16 + 0.5)
			}
		}
		attributes[gltf.COLOR_0] = modeler.WriteColor(doc, colors)
	}
	node := &gltf.Node{Name: m.Name, Mesh: new(len(doc.Meshes))}
	switch {
	case m.Decoration:
		node.Extras = extras{"decoration": true}
	case m.Unwalkable:
		node.Extras = extras{"walkable": false}
	case m.Cost != 0:
		node.Extras = extras{"cost": tidy(m.Cost)}
	}
	addNode(doc, node)
	doc.Meshes = append(doc.Meshes, &gltf.Mesh{Name: m.Name, Primitives: []*gltf.Primitive{
		{Attributes: attributes, Indices: new(modeler.WriteIndices(doc, indices)), Material: &m.Material},
	}})
}

func writeLights(doc *gltf.Document, lights []scene.Light) {
	var list []extras
	for i, l := range lights {
		list = append(list, extras{
			"type": "point", "color": triple(l.Color[0], l.Color[1], l.Color[2]), "intensity": tidy(l.Intensity), "range": tidy(l.Range),
		})
		addNode(doc, &gltf.Node{
			Name: l.Name, Translation: triple(l.At.X, l.At.Y, l.At.Z),
			Extensions: gltf.Extensions{lightspunctual.ExtensionName: extras{"light": i}},
		})
	}
	doc.Extensions = gltf.Extensions{lightspunctual.ExtensionName: extras{"lights": list}}
}

func writeMarker(doc *gltf.Document, m scene.Marker) {
	sin, cos := math.Sincos(float64(m.Heading) / 2)
	node := &gltf.Node{Name: m.Kind.String(), Translation: triple(m.At.X, m.At.Y, m.At.Z), Rotation: [4]float64{0, sin, 0, cos}}
	if m.Name != "" {
		node.Name += "." + m.Name
	}
	if m.Order > 0 {
		node.Name += fmt.Sprintf(".%d", m.Order)
	}
	if m.Extras != nil {
		node.Extras = m.Extras
	}
	addNode(doc, node)
}
