package asset

import (
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/scene"
)

// Glow is the triangles of a primitive that give off the same light.
type Glow struct {
	*Shape
	Radiance [3]float32
}

// Glows is [File.Shape], with the triangles sorted by how they lie on the material's emissive
// texture. A whole kit often shares one picture, of which only the lamps' corner is bright.
func (f *File) Glows(node int, p *gltf.Primitive) ([]Glow, error) {
	s, err := f.Shape(node, p)
	if err != nil || p.Material == nil {
		return []Glow{{Shape: s}}, err
	}
	m := f.Materials[*p.Material]
	full, swatch := f.emission(m)
	if swatch == nil {
		return []Glow{{s, full}}, nil
	}
	uvs, err := f.coordinates(s, p, m.EmissiveTexture)
	if uvs == nil {
		return []Glow{{s, dimmed(full, swatch.Mean)}}, err
	}
	var glows []Glow
	for c := range slices.Chunk(s.Indices, 3) {
		radiance := dimmed(full, rounded(swatch.Over(uvs[c[0]], uvs[c[1]], uvs[c[2]])))
		i := slices.IndexFunc(glows, func(g Glow) bool { return g.Radiance == radiance })
		if i < 0 {
			i, glows = len(glows), append(glows, Glow{&Shape{}, radiance})
		}
		glows[i].Indices = append(glows[i].Indices, c...)
	}
	for _, g := range glows {
		g.renumber()
		g.Points, g.Normals, g.UVs = pick(s.Points, g.used), pick(s.Normals, g.used), pick(s.UVs, g.used)
		g.Colors, g.Influences = pick(s.Colors, g.used), pick(s.Influences, g.used)
	}
	return glows, nil
}

// emission returns a material's radiance where its emissive texture is white, and that texture if it matters.
func (f *File) emission(m *gltf.Material) (full [3]float32, swatch *scene.Swatch) {
	boost := struct{ EmissiveStrength float64 }{1}
	Extension(m.Extensions, "KHR_materials_emissive_strength", &boost)
	for i, c := range m.EmissiveFactor {
		full[i] = max(0, tame(c*boost.EmissiveStrength))
	}
	if m.EmissiveTexture == nil || full == [3]float32{} {
		return full, nil
	}
	return full, f.Swatch(f.texture(m.EmissiveTexture))
}

func dimmed(radiance, by [3]float32) [3]float32 {
	return [3]float32{radiance[0] * by[0], radiance[1] * by[1], radiance[2] * by[2]}
}

// rounded takes a colour to one of a few that look evenly spaced, since each costs a mesh.
func rounded(colour [3]float32) [3]float32 {
	const steps = 8
	for i, c := range colour {
		root := float32(math.Round(steps*math.Sqrt(float64(c)))) / steps
		colour[i] = root * root
	}
	return colour
}

func pick[T any](all []T, indices []int) (picked []T) {
	if all == nil {
		return nil
	}
	for _, i := range indices {
		picked = append(picked, all[i])
	}
	return picked
}
