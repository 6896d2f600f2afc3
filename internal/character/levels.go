package character

import (
	"slices"

	"github.com/throng-crowd/throng/internal/character/simplify"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// Simplify returns the mesh, then copies with ever fewer triangles, and stops short of one that has lost a limb.
// It ignores vertices that no triangle uses.
func Simplify(whole Mesh) []Mesh {
	const fewest, step = 32, 0.45
	const limb = 0.12 // the share of its length by which a figure strays when it has lost one
	levels, length := []Mesh{whole}, whole.length()
	points, pointOf, skins := weld(whole.Vertices)
	s := simplify.New(points, pointOf, whole.Indices, func(a, b int) float64 { return skins[a].unlike(&skins[b]) })
	for triangles := len(whole.Indices) / 3; triangles > fewest*3/2; {
		corners := s.Reduce(max(fewest, int(step*float32(triangles))))
		if len(corners) == 0 || len(corners)/3 > triangles*9/10 {
			break
		}
		level := rebuilt(whole, corners, s, skins)
		level.Error = max(levels[len(levels)-1].Error, stray(whole, level))
		if level.Error > limb*length {
			break
		}
		levels, triangles = append(levels, level), len(corners)/3
	}
	return levels
}

// length returns the longest side of the box round the mesh.
func (m Mesh) length() float32 {
	box := geom.EmptyBox()
	for _, index := range m.Indices {
		box = box.With(m.Vertices[index].Position)
	}
	size := box.Size()
	return max(size.X, size.Y, size.Z)
}

// skin is how a point follows the bones.
type skin struct {
	joints  [4]uint16
	weights [4]float32
}

// unlike is 0 for skins that move as one, and 1 for those that share no bone.
func (s *skin) unlike(other *skin) float64 {
	shared := float32(0)
	for i, joint := range s.joints {
		for j := range other.joints {
			if other.joints[j] == joint {
				shared += min(s.weights[i], other.weights[j])
			}
		}
	}
	return float64(max(0, 1-shared))
}

// weld joins the vertices that stay together in every pose, so that seams do not open as the mesh is simplified.
func weld(vertices []Vertex) (points []geom.Vec3, pointOf []int, skins []skin) {
	const grain, alike = 1e-5, 0.05
	cells := map[[3]int][]int{}
	for _, v := range vertices {
		cell := [3]int{geom.Floor(v.Position.X/grain + 0.5), geom.Floor(v.Position.Y/grain + 0.5), geom.Floor(v.Position.Z/grain + 0.5)}
		own := skin{v.Joints, v.Weights}
		found := slices.IndexFunc(cells[cell], func(point int) bool { return skins[point].unlike(&own) < alike })
		if found < 0 {
			found, cells[cell] = len(cells[cell]), append(cells[cell], len(points))
			points, skins = append(points, v.Position), append(skins, own)
		}
		pointOf = append(pointOf, cells[cell][found])
	}
	return points, pointOf, skins
}

func rebuilt(whole Mesh, corners []simplify.Corner, s *simplify.Mesh, skins []skin) (level Mesh) {
	numbers := map[simplify.Corner]uint32{}
	for _, c := range corners {
		if _, known := numbers[c]; !known {
			v := whole.Vertices[c.Vertex]
			v.Position, v.Joints, v.Weights = s.At(c.Point), skins[c.Point].joints, skins[c.Point].weights
			numbers[c], level.Vertices = uint32(len(level.Vertices)), append(level.Vertices, v)
		}
		level.Indices = append(level.Indices, numbers[c])
	}
	return level
}

// stray returns the distance from a level within which nearly all of the whole mesh's corners lie.
func stray(whole, level Mesh) float32 {
	const sample, nearlyAll = 600, 0.95
	surface := scene.Mesh{Indices: level.Indices}
	for _, v := range level.Vertices {
		surface.Positions = append(surface.Positions, v.Position)
	}
	index := scene.NewBVH(&scene.Scene{Meshes: []scene.Mesh{surface}}, nil)
	var distances []float32
	for _, vertex := range thinned(whole.Indices, sample) {
		distances = append(distances, index.Distance(whole.Vertices[vertex].Position))
	}
	return quantile(distances, nearlyAll)
}
