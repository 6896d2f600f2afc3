package lighting

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/lightprobe"
)

// TwoSided reports whether the backs of a material's faces are lit. They are where the
// level gives no material, since such files seldom take care which way a face looks.
func TwoSided(m scene.Material) bool {
	plain := scene.Plain()
	return m.DoubleSided || m.Color == plain.Color && m.Texture == nil && m.Emissive == plain.Emissive
}

// geometry is a scene as the tracer wants it. Its faces are the triangles of the meshes that are drawn.
type geometry struct {
	sight     *scene.BVH
	opaque    solids
	meshes    []drawnMesh
	meshOf    []int32 // by face
	triangles []lightprobe.Triangle
	holed     bool    // a texture cuts holes in a mesh
	area      float64 // m², of all lit sides
	twoSided  bool    // any face is
}

type drawnMesh struct {
	*scene.Mesh
	firstFace int
	surface   lightprobe.Surface
	texture   *swatch // may be nil
	cutoff    float32 // on the texture's alpha; zero for none
}

func newGeometry(in Input) *geometry {
	g := &geometry{sight: in.Sight, opaque: newSolids(in.Sight, in), meshes: make([]drawnMesh, len(in.Scene.Meshes))}
	swatches := map[*scene.Image]*swatch{}
	for i := range in.Scene.Meshes {
		m := &in.Scene.Meshes[i]
		material := in.Scene.Materials[m.Material]
		drawn := drawnMesh{Mesh: m, firstFace: len(g.triangles), surface: lightprobe.Surface{
			Albedo:   lightprobe.RGB{R: capped(material.Color[0], 1), G: capped(material.Color[1], 1), B: capped(material.Color[2], 1)},
			Emission: Color(material.Emissive).times(1), TwoSided: TwoSided(material),
		}}
		if !m.Hidden && material.Texture != nil && len(m.UVs) > 0 {
			if _, known := swatches[material.Texture]; !known {
				swatches[material.Texture] = newSwatch(material.Texture)
			}
			if drawn.texture = swatches[material.Texture]; drawn.texture != nil && material.Cutoff > 0 {
				drawn.cutoff, g.holed = material.Cutoff, true
			}
		}
		if g.meshes[i] = drawn; !m.Hidden {
			g.add(i)
		}
	}
	return g
}

func (g *geometry) add(mesh int) {
	m := &g.meshes[mesh]
	for t := range m.Triangles() {
		var triangle lightprobe.Triangle
		for nth, index := range m.Indices[3*t:][:3] {
			if triangle.Corners[nth] = widen(m.Positions[index]); len(m.Normals) > 0 {
				triangle.Normals[nth] = widen(m.Normals[index])
			}
		}
		g.triangles, g.meshOf = append(g.triangles, triangle), append(g.meshOf, int32(mesh))
		a, b, c := m.Triangle(t)
		area := float64(b.Sub(a).Cross(c.Sub(a)).Len()) / 2
		if g.area += area; m.surface.TwoSided {
			g.area, g.twoSided = g.area+area, true
		}
	}
}

// first returns the first hit that is not on a hole in a texture.
func (g *geometry) first(from, dir geom.Vec3, far float32) (scene.Hit, bool) {
	const mostHoles, beyond = 32, 0.002
	gone := float32(0)
	for holes := 0; ; holes++ {
		hit, ok := g.sight.Cast(from.Add(dir.Scale(gone)), dir, far-gone)
		if !ok {
			return hit, false
		}
		m := &g.meshes[hit.Mesh]
		if hit.Distance += gone; m.cutoff == 0 || holes == mostHoles || m.texel(hit.Triangle, hit.U, hit.V)[3] >= m.cutoff {
			return hit, true
		}
		gone = hit.Distance + beyond
	}
}

func (g *geometry) Cast(from, dir r3.Vec) (lightprobe.Hit, bool) {
	hit, ok := g.first(narrow(from), narrow(dir), math.MaxFloat32)
	if !ok {
		return lightprobe.Hit{}, false
	}
	return lightprobe.Hit{
		Distance: float64(hit.Distance), Normal: widen(hit.Normal),
		Face: g.meshes[hit.Mesh].firstFace + hit.Triangle, U: float64(hit.U), V: float64(hit.V),
	}, true
}

func (g *geometry) Blocked(from, to r3.Vec) bool {
	a, b := narrow(from), narrow(to)
	blocked := g.sight.Blocked(a, b)
	if blocked && g.holed {
		_, blocked = g.first(a, b.Sub(a).Unit(), a.Dist(b))
	}
	return blocked
}

func (g *geometry) Inside(p r3.Vec) bool { return g.opaque.holds(p) }

func (g *geometry) Surface(at lightprobe.Hit) lightprobe.Surface {
	m := &g.meshes[g.meshOf[at.Face]]
	s, triangle, u, v := m.surface, at.Face-m.firstFace, float32(at.U), float32(at.V)
	tint := func(r, g, b float32) {
		s.Albedo = lightprobe.RGB{R: capped(s.Albedo.R*r, 1), G: capped(s.Albedo.G*g, 1), B: capped(s.Albedo.B*b, 1)}
	}
	if len(m.Colors) > 0 {
		corners := m.Indices[3*triangle:][:3]
		a, b, c, w := m.Colors[corners[0]], m.Colors[corners[1]], m.Colors[corners[2]], 1-u-v
		tint(w*a[0]+u*b[0]+v*c[0], w*a[1]+u*b[1]+v*c[1], w*a[2]+u*b[2]+v*c[2])
	}
	if m.texture != nil {
		texel := m.texel(triangle, u, v)
		tint(texel[0], texel[1], texel[2])
	}
	return s
}

func (m *drawnMesh) texel(triangle int, u, v float32) [4]float32 {
	corners := m.Indices[3*triangle:][:3]
	a, b, c, w := m.UVs[corners[0]], m.UVs[corners[1]], m.UVs[corners[2]], 1-u-v
	return m.texture.at(w*a[0]+u*b[0]+v*c[0], w*a[1]+u*b[1]+v*c[1])
}
