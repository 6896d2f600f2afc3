package town

import (
	"github.com/throng-crowd/throng/assets/internal/paint"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// The town is cut into three by three districts, which a client can cull one by one.
var (
	districtXs    = []float32{Bounds.X0, -32, 38, Bounds.X1}
	districtZs    = []float32{Bounds.Z0, -58, 7, Bounds.Z1}
	districtNames = [3][3]string{{"north-west", "north", "north-east"}, {"west", "square", "terraces"}, {"park", "market", "station"}}
)

func districtOf(p flat) string {
	band := func(edges []float32, v float32) (i int) {
		for i < len(edges)-2 && v >= edges[i+1] {
			i++
		}
		return i
	}
	return districtNames[band(districtZs, p.Z)][band(districtXs, p.X)]
}

// mesh is one surface's faces in one district.
type mesh struct {
	index   int // in the scene
	corners map[corner]uint32
}

// corner is what faces must agree on to share a vertex. Its numbers are in thousandths.
type corner struct {
	x, y, z, u, v int
	color         paint.Color
}

func thousandths(v float32) int { return geom.Floor(v*1000 + 0.5) }

func (t *town) mesh(district string, s *surface) *mesh {
	name := district + "-" + s.name
	if t.meshes[name] == nil {
		t.meshes[name] = &mesh{len(t.scene.Meshes), map[corner]uint32{}}
		t.scene.Meshes = append(t.scene.Meshes, scene.Mesh{
			Name: name, Material: t.material(s.material),
			Decoration: s.decoration, Unwalkable: s.unwalkable, Cost: s.cost,
		})
	}
	return t.meshes[name]
}

func (t *town) material(m *material) int {
	if _, known := t.materials[m]; !known {
		t.materials[m] = len(t.scene.Materials)
		t.scene.Materials = append(t.scene.Materials, m.build())
	}
	return t.materials[m]
}

// addFace adds a polygon, as a fan from its first corner. It has one UV a corner, or none.
func (t *town) addFace(district string, s *surface, color paint.Color, corners []vec, uvs [][2]float32) {
	m := t.mesh(district, s)
	out := &t.scene.Meshes[m.index]
	indices := make([]uint32, len(corners))
	for i, p := range corners {
		key := corner{x: thousandths(p.X), y: thousandths(p.Y), z: thousandths(p.Z), color: color}
		if uvs != nil {
			key.u, key.v = thousandths(uvs[i][0]), thousandths(uvs[i][1])
		}
		if _, known := m.corners[key]; !known {
			m.corners[key] = uint32(len(out.Positions))
			out.Positions = append(out.Positions, vec{X: float32(key.x) / 1000, Y: float32(key.y) / 1000, Z: float32(key.z) / 1000})
			if s.material.glow == 0 {
				out.Colors = append(out.Colors, color.Linear())
			}
			if uvs != nil {
				out.UVs = append(out.UVs, uvs[i])
			}
		}
		indices[i] = m.corners[key]
	}
	for i := 2; i < len(indices); i++ {
		if a, b, c := indices[0], indices[i-1], indices[i]; a != b && b != c && c != a {
			out.Indices = append(out.Indices, a, b, c)
		}
	}
}
