package scenefile

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// shell is a set of solid triangles that are joined at their corners.
type shell struct {
	mesh            int     // of its first triangle
	area            float64 // all told
	oneSided        float64 // the part of it that has a back
	seen            float64 // from above and below
	net             r3.Vec  // the sum of its fronts
	volume          float64 // negative if it faces inwards
	lowest, highest float64
	anchor          r3.Vec // a corner
	largest         bool   // of the level
	edges           uint64 // a sum in which an edge and its reverse cancel
}

func (s *shell) closed() bool    { return s.edges == 0 && math.Abs(s.volume) > 1e-6*math.Pow(s.area, 1.5) }
func (s *shell) facesDown() bool { return s.net.Y < -0.8*s.seen && s.seen > s.area/2 }

// insideOut reports whether it faces inwards, and is too small or too low to be a room. The largest of a level may be a tiny one.
func (s *shell) insideOut() bool {
	const smallestRoom, lowestRoom = 20, 1.8 // m³, m
	return r3.Norm(s.net) < 1e-3*s.area && s.volume < -1e-3*math.Pow(s.area, 1.5) && (-s.volume < smallestRoom && !s.largest || s.highest-s.lowest < lowestRoom)
}

// shellsOf returns the shells, and each solid face's.
func shellsOf(s *scene.Scene) (shells, byFace []*shell) {
	var sets geom.Sets
	var corners [][3]int32
	points := map[geom.Vec3]int32{}
	for f := range solidFaces(s) {
		var ids [3]int32
		for i, corner := range f.corners {
			id, known := points[corner]
			if !known {
				id = int32(len(sets))
				points[corner], sets = id, append(sets, id)
			}
			ids[i] = id
			sets.Join(id, ids[0])
		}
		corners = append(corners, ids)
	}
	byRoot := make([]*shell, len(sets))
	for f := range solidFaces(s) {
		root := sets.Root(corners[0][0])
		if byRoot[root] == nil {
			byRoot[root] = &shell{mesh: f.mesh, lowest: math.Inf(1), highest: math.Inf(-1), anchor: widen(f.corners[0])}
			shells = append(shells, byRoot[root])
		}
		byRoot[root].add(f, corners[0], twoSided(s, f.mesh))
		corners, byFace = corners[1:], append(byFace, byRoot[root])
	}
	if len(shells) > 0 {
		slices.MaxFunc(shells, func(a, b *shell) int { return cmp.Compare(a.area, b.area) }).largest = true
	}
	return shells, byFace
}

// mend turns out the double-sided solids that face inwards. They look right in the editor, so their
// maker cannot tell, but what is inside a solid is decided by its backs.
func mend(s *scene.Scene, byFace []*shell) {
	for f := range solidFaces(s) {
		of := byFace[0]
		if byFace = byFace[1:]; of.oneSided > 0 || !of.insideOut() {
			continue
		}
		m := &s.Meshes[f.mesh]
		corners := m.Indices[3*f.index:][:3]
		corners[1], corners[2] = corners[2], corners[1]
		for _, corner := range corners {
			if m.Normals != nil && r3.Dot(widen(m.Normals[corner]), f.front) > 0 {
				m.Normals[corner] = m.Normals[corner].Scale(-1)
			}
		}
	}
}

func twoSided(s *scene.Scene, mesh int) bool { return s.Materials[s.Meshes[mesh].Material].DoubleSided }

func (s *shell) add(f face, corners [3]int32, twoSided bool) {
	area := r3.Norm(f.front)
	if s.area += area; !twoSided {
		s.oneSided += area
	}
	s.seen, s.net = s.seen+math.Abs(f.front.Y), r3.Add(s.net, f.front)
	s.volume += r3.Dot(r3.Sub(widen(f.corners[0]), s.anchor), f.front) / 3
	for i, from := range corners {
		to := corners[(i+1)%3]
		s.edges += edgeKey(from, to) - edgeKey(to, from)
		s.lowest, s.highest = min(s.lowest, float64(f.corners[i].Y)), max(s.highest, float64(f.corners[i].Y))
	}
}

func edgeKey(from, to int32) uint64 {
	key := (uint64(from)<<32 | uint64(to)) * 0x9e3779b97f4a7c15
	return (key ^ key>>31) * 0xbf58476d1ce4e5b9
}
