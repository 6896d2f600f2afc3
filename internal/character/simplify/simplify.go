// Package simplify takes triangles out of a mesh by collapsing its cheapest edges, after Garland and
// Heckbert, "Surface Simplification Using Quadric Error Metrics" (1997).
//
// It works on points, which have a place, and keeps track of vertices, which have a look: several
// vertices share a point along a seam. Triangles keep their order, and a corner only ever takes a
// vertex from a triangle that shared its own, so materials and texture charts do not mix.
package simplify

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/priority"
)

// Corner is a vertex, and the point at which it now lies.
type Corner struct{ Vertex, Point int }

// Mesh is a mesh in the course of being simplified.
type Mesh struct {
	points []point
	faces  []face
	left   int // faces
	unlike func(a, b int) float64
	queue  priority.Queue[collapse]
}

type point struct {
	at      r3.Vec
	error   quadric
	faces   []int
	version int // rises whenever it moves or goes, which outdates what is queued for it
}

type face struct {
	corners [3]Corner
	gone    bool
}

// corner returns which of the face's corners lies at a point, or −1.
func (f *face) corner(point int) int {
	return slices.IndexFunc(f.corners[:], func(c Corner) bool { return c.Point == point })
}

// New takes the points, each vertex's point, and three vertices for each triangle.
// Unlike says, from 0 to 1, how far two points move apart when the mesh is animated.
func New(points []geom.Vec3, pointOf []int, indices []uint32, unlike func(a, b int) float64) *Mesh {
	m := &Mesh{points: make([]point, len(points)), unlike: unlike}
	for i, p := range points {
		m.points[i].at = p.World(r3.Vec{})
	}
	for vertices := range slices.Chunk(indices, 3) {
		var f face
		for i, vertex := range vertices {
			f.corners[i] = Corner{int(vertex), pointOf[vertex]}
		}
		if r3.Norm2(m.front(&f)) > 0 {
			for _, c := range f.corners {
				m.points[c.Point].faces = append(m.points[c.Point].faces, len(m.faces))
			}
			m.faces = append(m.faces, f)
		}
	}
	m.left = len(m.faces)
	for i := range m.faces {
		m.weigh(i)
	}
	for a := range m.points {
		for _, b := range m.neighbours(a) {
			if a < b {
				m.queue.Add(m.plan(a, b))
			}
		}
	}
	return m
}

// front returns a face's normal, at twice the length of its area.
func (m *Mesh) front(f *face) r3.Vec {
	a, b, c := m.points[f.corners[0].Point].at, m.points[f.corners[1].Point].at, m.points[f.corners[2].Point].at
	return r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
}

// weigh ties a face's points to its plane, to its open edges, and faintly to where they are.
func (m *Mesh) weigh(index int) {
	const anchor = 1e-3
	f := &m.faces[index]
	normal, area := r3.Unit(m.front(f)), r3.Norm(m.front(f))/2
	for i, c := range f.corners {
		p, next := &m.points[c.Point], f.corners[(i+1)%3].Point
		p.error.addPlane(normal, p.at, area)
		p.error.addPoint(p.at, anchor*area)
		p.error.area += area
		if !slices.ContainsFunc(p.faces, func(other int) bool { return other != index && m.faces[other].corner(next) >= 0 }) {
			along := r3.Sub(m.points[next].at, p.at)
			out := r3.Unit(r3.Cross(along, normal))
			p.error.addPlane(out, p.at, area)
			m.points[next].error.addPlane(out, p.at, area)
		}
	}
}

func (m *Mesh) neighbours(of int) (points []int) {
	for _, f := range m.points[of].faces {
		for _, c := range m.faces[f].corners {
			if c.Point != of {
				points = append(points, c.Point)
			}
		}
	}
	slices.Sort(points)
	return slices.Compact(points)
}

// Reduce collapses edges until at most so many triangles are left, and returns their corners.
// It may be called again for fewer.
func (m *Mesh) Reduce(triangles int) (corners []Corner) {
	for m.left > triangles && len(m.queue) > 0 {
		queued := m.queue.Take()
		if queued.versions != m.points[queued.from].version+m.points[queued.to].version {
			continue
		}
		// Its neighbours may have moved since, and made it dearer.
		if now := m.plan(queued.from, queued.to); now.cost > 1.01*queued.cost {
			m.queue.Add(now)
		} else {
			m.collapse(now)
		}
	}
	for _, f := range m.faces {
		if !f.gone {
			corners = append(corners, f.corners[:]...)
		}
	}
	return corners
}

// At returns where a point now lies.
func (m *Mesh) At(point int) geom.Vec3 { return geom.Local(m.points[point].at, r3.Vec{}) }
