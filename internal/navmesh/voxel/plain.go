package voxel

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// plain returns the one square of a tile that has nothing in it but level ground, such as most of a huge plane.
func (b *builder) plain(soup *soup, t *tile) (navmesh.Tile, bool) {
	first, covered := soup.triangle(t.triangles[0]), false
	y := first.corners[0].Y
	for _, ref := range t.triangles {
		face := soup.triangle(ref)
		if !face.walkable || face.cost != first.cost || face.corners[0].Y != y || face.corners[1].Y != y || face.corners[2].Y != y {
			return navmesh.Tile{}, false
		}
		covered = covered || b.liesWithin(face)
	}
	if !covered {
		return navmesh.Tile{}, false
	}
	x, z, side := int32(t.x*tileCells), int32(t.z*tileCells), float32(float64(b.width)*b.cell)
	return navmesh.Tile{
		Polygons: []navmesh.Polygon{{Cost: first.cost, Corners: []navmesh.Corner{
			{X: x, Z: z, Open: true}, {X: x + tileCells, Z: z, Open: true},
			{X: x + tileCells, Z: z + tileCells, Open: true}, {X: x, Z: z + tileCells, Open: true},
		}}},
		Surfaces: []navmesh.Surface{{Min: b.middle(&cell{}), Step: geom.Vec2{X: side, Z: side}, Columns: 2, Rows: 2, Heights: []float32{y, y, y, y}}},
	}, true
}

// liesWithin reports whether the tile and its margin lie within a triangle, seen from above.
func (b *builder) liesWithin(t triangle) bool {
	for corner := range 4 {
		p := point{x: float64(b.x0+corner%2*b.width) * b.cell, z: float64(b.z0+corner/2*b.width) * b.cell}
		for i, from := range t.corners {
			u, v := pointOf(t.corners[(i+1)%3]).sub(pointOf(from)), p.sub(pointOf(from))
			if (u.z*v.x-u.x*v.z)*t.normal.y < 0 {
				return false
			}
		}
	}
	return true
}
