// Package navmesh holds the surface on which people walk, and answers questions about it.
//
// To find a place on it, use [Mesh.Nearest]; to move over it, [Mesh.MoveAlong] and [Mesh.Ray];
// to learn whether there is a way, [Mesh.Reachable]; and for the shortest way, a [Searcher].
// When many have one goal, a [Field] serves them all. To close areas, see [Mesh.Cut] and [Mesh.Closing].
//
// A builder, such as package voxel, makes [Tile]s of convex polygons and joins them with [Assemble].
// The mesh is flat within a floor: all geometry is horizontal, floors are told apart by which
// polygon adjoins which, and heights are looked up afterwards.
package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// Mesh is a walkable surface. It never changes, so any number of goroutines may query it.
//
// It is conforming: two polygons that adjoin share a whole edge. An edge has the index of the
// corner at which it starts, and its polygon lies on the side where Cross is positive.
type Mesh struct {
	inset, climb float32

	polys    []polygon
	corners  []geom.Vec2
	twin     []int32 // by edge: the same edge in the adjoining polygon, or wall
	surfaces []Surface
	zones    [][]int32 // the polygons of each; see [Mesh.Cut]

	// In an overlay; see [Mesh.Closing].
	open   *Mesh
	closed []bool // by polygon

	// The rest is derived from the above.
	across     []int32 // by edge: the adjoining polygon, or wall
	vertexAt   []int32 // by corner
	vertices   []vertex
	fans       []int32 // the polygons round each vertex, one vertex after another
	components []Component
	bounds     geom.Box
	buckets    buckets
	leastCost  float32
	gates      gates
	web        web
}

// wall stands for the polygon or edge beyond the rim of the mesh.
const wall = -1

// skin is how far inside a wall a point that was stopped by it stays, in metres,
// so that rounding cannot put it outside.
const skin = 0.002

type polygon struct {
	first, end int32 // its corners
	surface    int32
	component  int32
	cost, area float32
	box        geom.Box
}

// Point is a position on the mesh.
type Point struct {
	Pos  geom.Vec3
	Poly int32
}

// Poly describes one convex polygon. Its slices belong to the mesh.
type Poly struct {
	Corners    []geom.Vec2
	Neighbours []int32 // across the edge that starts at each corner; -1 is a wall
	Cost       float32 // of walking a metre
	Area       float32 // m², in plan
	Component  int32
}

// Polys returns the number of polygons.
func (m *Mesh) Polys() int { return len(m.polys) }

// Poly describes the i-th polygon.
func (m *Mesh) Poly(i int32) Poly {
	p := &m.polys[i]
	return Poly{m.corners[p.first:p.end:p.end], m.across[p.first:p.end:p.end], p.cost, p.area, p.component}
}

// Bounds returns the box round the surface.
func (m *Mesh) Bounds() geom.Box { return m.bounds }

// Inset returns how far the mesh's rim lies from the real walls, in metres.
func (m *Mesh) Inset() float32 { return m.inset }

// Height returns the height of the polygon's surface at p.
func (m *Mesh) Height(poly int32, p geom.Vec2) float32 {
	it := &m.polys[poly]
	if it.box.Min.Y == it.box.Max.Y {
		return it.box.Min.Y
	}
	return m.surfaces[it.surface].Height(p)
}

func (m *Mesh) point(poly int32, p geom.Vec2) Point { return Point{p.At(m.Height(poly, p)), poly} }

func (m *Mesh) outline(poly int32) []geom.Vec2 {
	return m.corners[m.polys[poly].first:m.polys[poly].end]
}

// next returns the edge that follows e round the polygon.
func (p *polygon) next(e int32) int32 {
	if e+1 == p.end {
		return p.first
	}
	return e + 1
}

func (m *Mesh) contains(poly int32, p geom.Vec2) bool {
	corners := m.outline(poly)
	a := corners[len(corners)-1]
	for _, b := range corners {
		if b.Sub(a).Cross(p.Sub(a)) < 0 {
			return false
		}
		a = b
	}
	return true
}

func (m *Mesh) centre(poly int32) geom.Vec2 {
	corners := m.outline(poly)
	var sum geom.Vec2
	for _, c := range corners[1:] {
		sum = sum.Add(c.Sub(corners[0]))
	}
	return corners[0].Add(sum.Scale(1 / float32(len(corners))))
}

// within returns the point for p, which lies on the polygon's outline, moved a skin's width inside.
func (m *Mesh) within(poly int32, p geom.Vec2) Point {
	corners := m.outline(poly)
	moved, a := p, corners[len(corners)-1]
	for _, b := range corners {
		inward := b.Sub(a).Perp().Unit()
		if depth := moved.Sub(a).Dot(inward); depth < skin {
			moved = moved.Add(inward.Scale(skin - depth))
		}
		a = b
	}
	// In a sharp corner, stepping off one edge crosses the other.
	centre := m.centre(poly)
	for step := float32(skin); !m.contains(poly, moved) && moved != centre; step *= 2 {
		if moved = p.Add(centre.Sub(p).Limit(step)); step > p.Dist(centre) {
			moved = centre
		}
	}
	return m.point(poly, moved)
}
