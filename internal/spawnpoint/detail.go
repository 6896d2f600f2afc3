package spawnpoint

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

// amongDetail returns a roomy spot of a point's floor, near where the level has most of its faces.
// The middle of the floor itself may be far out on a plain, on the sea, or upstairs.
func amongDetail(level *scene.Scene, mesh *navmesh.Mesh, solids *scene.BVH, middle navmesh.Point) navmesh.Point {
	const (
		roomy, near = 9, 3 // m² and m, beyond which a spot is hardly better
		upstairs    = 1.0 / 64
		backdrop    = 1.0 / 4
	)
	component := mesh.Component(middle)
	spots := middlesOf(mesh, component)
	heart, ok := heartOf(level, mesh, spots)
	if !ok {
		return middle
	}
	score := func(p navmesh.Point) float32 {
		far := p.Pos.Flat().Dist(heart) + near
		return min(roomy, mesh.Poly(p.Poly).Area) / (far * far)
	}
	slices.SortStableFunc(spots, func(a, b navmesh.Point) int { return cmp.Compare(score(b), score(a)) })
	best, most := middle, float32(0)
	for _, p := range spots {
		worth := score(p)
		if worth <= most {
			break
		}
		if _, below := mesh.NearestIn(component, p.Pos.Sub(geom.Vec3{Y: 501.5}), navmesh.Reach{Across: near, Vertical: 500}); below {
			worth *= upstairs
		}
		if faceUnder(level, solids, p) > mesh.Components()[component].Area/8 {
			worth *= backdrop
		}
		if worth > most && isOpen(solids, p) {
			best, most = p, worth
		}
	}
	return best
}

// heartOf returns the median of the solid faces over and under some spots' polygons, if there are enough to call detail.
func heartOf(level *scene.Scene, mesh *navmesh.Mesh, spots []navmesh.Point) (geom.Vec2, bool) {
	const fewest, samples = 100, 4000
	box, total := geom.EmptyBox(), 0
	for _, p := range spots {
		box = box.WithFlat(mesh.Poly(p.Poly).Corners)
	}
	for i := range level.Meshes {
		total += level.Meshes[i].Triangles()
	}
	var xs, zs []float32
	stride, t := total/samples+1, 0
	for i := range level.Meshes {
		m := &level.Meshes[i]
		for ; t < m.Triangles(); t += stride {
			a, b, c := m.Triangle(t)
			if p := a.Add(b).Add(c).Scale(1.0 / 3); scene.Solid(m) && p.X >= box.Min.X && p.X <= box.Max.X && p.Z >= box.Min.Z && p.Z <= box.Max.Z {
				xs, zs = append(xs, p.X), append(zs, p.Z)
			}
		}
		t -= m.Triangles()
	}
	if len(xs) < fewest {
		return geom.Vec2{}, false
	}
	slices.Sort(xs)
	slices.Sort(zs)
	return geom.Vec2{X: xs[len(xs)/2], Z: zs[len(zs)/2]}, true
}

// faceUnder returns the area of the triangle on which a point stands.
func faceUnder(level *scene.Scene, solids *scene.BVH, p navmesh.Point) float32 {
	hit, ok := solids.Cast(p.Pos.Add(geom.Vec3{Y: 0.5}), geom.Vec3{Y: -1}, 1)
	if !ok {
		return 0
	}
	a, b, c := level.Meshes[hit.Mesh].Triangle(hit.Triangle)
	return b.Sub(a).Cross(c.Sub(a)).Len() / 2
}
