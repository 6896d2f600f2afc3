package gltf

import (
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/throng-crowd/throng/internal/scene"
)

func (w *writer) material(m scene.Material) {
	colour := [4]float64{short(m.Color[0]), short(m.Color[1]), short(m.Color[2]), short(m.Color[3])}
	out := &gltf.Material{
		Name: m.Name, DoubleSided: m.DoubleSided,
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorFactor: &colour, MetallicFactor: new(0.0)},
	}
	if m.Texture != nil {
		out.PBRMetallicRoughness.BaseColorTexture = &gltf.TextureInfo{Index: w.texture(m.Texture)}
	}
	if m.Cutoff > 0 {
		out.AlphaMode, out.AlphaCutoff = gltf.AlphaMask, new(short(m.Cutoff))
	} else if m.Color[3] < 1 {
		out.AlphaMode = gltf.AlphaBlend
	}
	strength := max(1, short(slices.Max(m.Emissive[:])))
	for i, c := range m.Emissive {
		out.EmissiveFactor[i] = short(c) / strength
	}
	if strength > 1 {
		const name = "KHR_materials_emissive_strength"
		w.uses(name)
		out.Extensions = gltf.Extensions{name: map[string]float64{"emissiveStrength": strength}}
	}
	w.Materials = append(w.Materials, out)
}

func (w *writer) texture(picture *scene.Image) int {
	index, known := w.pictures[picture]
	if !known {
		index = len(w.Textures)
		view := modeler.WriteBufferView(w.Document, gltf.TargetNone, picture.Data)
		w.Images = append(w.Images, &gltf.Image{MimeType: picture.MIME, BufferView: &view})
		w.Textures, w.pictures[picture] = append(w.Textures, &gltf.Texture{Source: new(index)}), index
	}
	return index
}

func (w *writer) uses(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		w.ExtensionsUsed = append(w.ExtensionsUsed, extension)
	}
}
