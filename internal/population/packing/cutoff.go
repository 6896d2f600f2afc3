package packing

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/rng"
)

// CutOff estimates how much floor a group's places hold, in m², on parts of the mesh where [Stand] puts none
// of it, and gives a point on that floor. Parts for which used is true do not count.
func CutOff(mesh *navmesh.Mesh, start navmesh.Point, g Group, used func(part int32) bool) (area float64, at geom.Vec3) {
	own := newParty(0, &g, mesh, start).parts
	var others []navmesh.Point
	for i := range int32(mesh.Polys()) {
		if part := mesh.Poly(i).Component; !own[part] && !used(part) {
			own[part], others = true, append(others, navmesh.Point{Poly: i})
		}
	}
	p := &party{Group: &g, mesh: mesh, parts: map[int32]bool{}}
	if len(g.In) == 0 {
		p.cover(-1, mesh.Bounds(), others)
	}
	for i, pl := range g.In {
		p.cover(i, pl.Bounds(), others)
	}
	const darts = 2000
	luck := rng.New(0, 0)
	for n := 0; n < darts && len(p.patches) > 0; n++ {
		if point, hit := p.dart(&luck); hit {
			area, at = area+p.rectangles()/darts, point.Pos
		}
	}
	return area, at
}
