package asset

import (
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/scene"
)

// Material returns how a primitive looks; nil gives [scene.Plain]. A texture that cannot be read is a warning.
func (f *File) Material(index *int) scene.Material {
	const glassAlpha, blendCutoff = 0.25, 0.5
	if index == nil {
		return scene.Plain()
	}
	from := f.Materials[*index]
	colour, texture := baseColour(from)
	m := scene.Material{Name: from.Name, DoubleSided: from.DoubleSided, Texture: f.texture(texture)}
	var glow *scene.Swatch
	if m.Emissive, glow = f.emission(from); glow != nil {
		m.Emissive = dimmed(m.Emissive, glow.Mean)
	}
	for i, c := range colour {
		m.Color[i] = max(0, min(1, tame(c)))
	}
	switch {
	case from.AlphaMode == gltf.AlphaOpaque:
		m.Color[3] = 1
	case from.AlphaMode == gltf.AlphaMask:
		m.Cutoff = tame(from.AlphaCutoffOrDefault())
	case m.Texture != nil && m.Color[3] == 1: // foliage, usually
		m.Cutoff = blendCutoff
	}
	var glass struct{ TransmissionFactor float64 }
	if Extension(from.Extensions, "KHR_materials_transmission", &glass) && glass.TransmissionFactor > 0.5 {
		m.Color[3] = min(m.Color[3], glassAlpha)
	}
	return m
}

func baseColour(m *gltf.Material) ([4]float64, *gltf.TextureInfo) {
	old := struct {
		DiffuseFactor  [4]float64
		DiffuseTexture *gltf.TextureInfo
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}}
	if Extension(m.Extensions, "KHR_materials_pbrSpecularGlossiness", &old) || m.PBRMetallicRoughness == nil {
		return old.DiffuseFactor, old.DiffuseTexture
	}
	return m.PBRMetallicRoughness.BaseColorFactorOrDefault(), m.PBRMetallicRoughness.BaseColorTexture
}

func (f *File) texture(info *gltf.TextureInfo) *scene.Image {
	if info == nil {
		return nil
	}
	var from struct{ Source *int }
	if info.Index >= 0 && info.Index < len(f.Textures) {
		t := f.Textures[info.Index]
		from.Source = t.Source
		for _, name := range []string{"EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"} {
			if from.Source == nil {
				Extension(t.Extensions, name, &from)
			}
		}
	}
	if from.Source == nil || *from.Source < 0 || *from.Source >= len(f.Images) {
		f.Warnf(f.File.Place(), "texture %d is left out, as it has no image; export the file again", info.Index)
		return nil
	}
	return f.picture(*from.Source)
}

func (f *File) picture(image int) *scene.Image {
	picture, known := f.pictures[image]
	if known {
		return picture
	}
	data, err := f.imageData(image)
	if err == nil {
		picture, err = f.Picture(data)
	}
	if err != nil {
		f.Warnf(f.File.Place(), "%s is left out: %v", label("image", image, f.Images[image].Name), err)
	}
	f.pictures[image] = picture
	return picture
}

func (f *File) imageData(image int) ([]byte, error) {
	if view := f.Images[image].BufferView; view != nil {
		return f.view(*view)
	}
	return f.fetch(f.Images[image].URI)
}

// mapping is KHR_texture_transform.
type mapping struct {
	Offset, Scale [2]float64
	Rotation      float64
	TexCoord      int
}

func mappingOf(texture *gltf.TextureInfo) mapping {
	m := mapping{Scale: [2]float64{1, 1}}
	if texture != nil {
		m.TexCoord = texture.TexCoord
		Extension(texture.Extensions, "KHR_texture_transform", &m)
	}
	return m
}

// coordinates returns where each of a shape's points lies on a texture, which may be nil.
func (f *File) coordinates(s *Shape, p *gltf.Primitive, texture *gltf.TextureInfo) ([][2]float32, error) {
	m := mappingOf(texture)
	return gather(f, s, p.Attributes, fmt.Sprint("TEXCOORD_", m.TexCoord), 2, m.apply)
}

func (m mapping) apply(uv []float64) [2]float32 {
	sin, cos := math.Sincos(m.Rotation)
	u, v := uv[0]*m.Scale[0], uv[1]*m.Scale[1]
	return [2]float32{tame(m.Offset[0] + cos*u + sin*v), tame(m.Offset[1] - sin*u + cos*v)}
}
