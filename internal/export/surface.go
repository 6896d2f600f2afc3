package export

import "github.com/throng-crowd/throng/internal/geom"

// surface is part of the navmesh as triangles that face up and share their corners.
type surface struct {
	name      string
	positions []geom.Vec3
	triangles [][3]uint32
}

// longestEdge is how finely uneven ground is followed, in metres.
const longestEdge = 2

// edge returns [longestEdge], or more on a navmesh so vast that it would make millions of triangles.
func (s source) edge() float32 {
	const squares = 1e6
	var area float32
	for _, floor := range s.Mesh.Components() {
		area += floor.Area
	}
	return max(longestEdge, geom.Sqrt(area/squares))
}

// surfaces returns the navmesh that can be reached from the start, and then the rest if there is any.
func (s source) surfaces() []surface {
	all := []surface{s.surface("navmesh", true), s.surface("navmesh_unreachable", false)}
	if len(all[1].triangles) == 0 {
		return all[:1]
	}
	return all
}

func (s source) surface(name string, reachable bool) surface {
	out, numbers, edge := surface{name: name}, map[[3]float64]uint32{}, s.edge()
	number := func(p geom.Vec3) uint32 {
		n, known := numbers[s.World(p)]
		if !known {
			n = uint32(len(out.positions))
			numbers[s.World(p)], out.positions = n, append(out.positions, p)
		}
		return n
	}
	for poly := range int32(s.Mesh.Polys()) {
		if s.reachable(poly) == reachable {
			s.Mesh.Triangles(poly, edge, func(a, b, c geom.Vec3) {
				if t := [3]uint32{number(a), number(b), number(c)}; t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
					out.triangles = append(out.triangles, t)
				}
			})
		}
	}
	return out
}

func (s source) reachable(poly int32) bool {
	return s.Mesh.Poly(poly).Component == s.Mesh.Component(s.Start)
}
