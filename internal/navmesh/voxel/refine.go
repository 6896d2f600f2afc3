package voxel

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/navmesh"
)

// mostRefined is how many smaller tiles one refinement may make: about a square kilometre at the usual cell.
const mostRefined = 2700

// refine returns the tiles of a finer grid that cover those with most need of it, as far as the budget
// goes, and the tiles that stay. One with no need, or a grid that is the finest, is never divided.
func (s *soup) refine(tiles []*tile, finer *grid, need func(*tile) int) (smaller, rest []*tile) {
	if finer == nil {
		return nil, tiles
	}
	tiles = slices.Clone(tiles)
	slices.SortStableFunc(tiles, func(a, b *tile) int { return cmp.Compare(need(b), need(a)) })
	for len(tiles) > 0 && need(tiles[0]) > 0 && len(smaller) < mostRefined {
		smaller, tiles = append(smaller, s.divide(tiles[0], finer)...), tiles[1:]
	}
	return smaller, tiles
}

// divide returns the tiles of a finer grid that cover the floor of a tile.
func (s *soup) divide(t *tile, finer *grid) []*tile {
	ratio := t.nodes / finer.nodes
	parts, floored := make([]*tile, ratio*ratio), make([]bool, ratio*ratio)
	for i := range parts {
		parts[i] = &tile{grid: finer, x: t.x*ratio + i%ratio, z: t.z*ratio + i/ratio}
	}
	for _, ref := range t.triangles {
		face := s.triangle(ref)
		x0, z0, x1, z1 := finer.tilesUnder(face, float64(finer.margin+1))
		for z := max(0, z0-t.z*ratio); z <= min(ratio-1, z1-t.z*ratio); z++ {
			for x := max(0, x0-t.x*ratio); x <= min(ratio-1, x1-t.x*ratio); x++ {
				parts[z*ratio+x].add(ref, face)
				floored[z*ratio+x] = floored[z*ratio+x] || face.walkable
			}
		}
	}
	var kept []*tile
	for i, part := range parts {
		if floored[i] {
			kept = append(kept, part)
		}
	}
	return kept
}

// assemble joins built tiles of any sizes, on the lattice of the finest grid.
func (s *soup) assemble(tiles []*tile, settings navmesh.Settings) *navmesh.Mesh {
	slices.SortFunc(tiles, func(a, b *tile) int { return cmp.Or(a.z*a.nodes-b.z*b.nodes, a.x*a.nodes-b.x*b.nodes) })
	built := make([]navmesh.Tile, len(tiles))
	for i, t := range tiles {
		built[i] = t.built
		for _, p := range t.built.Polygons {
			for k := range p.Corners {
				p.Corners[k].X *= int32(t.nodes)
				p.Corners[k].Z *= int32(t.nodes)
			}
		}
	}
	unit := s.cell / float64(s.nodes)
	mesh := navmesh.Assemble(built, unit, settings)
	if dropSpecks(built, mesh) {
		mesh = navmesh.Assemble(built, unit, settings)
	}
	return mesh
}

// dropSpecks removes the specks that no tile could tell, since they lie across a seam. It reports whether there were any.
func dropSpecks(tiles []navmesh.Tile, mesh *navmesh.Mesh) (dropped bool) {
	var poly int32
	for i := range tiles {
		var kept []navmesh.Polygon
		for _, p := range tiles[i].Polygons {
			if mesh.Components()[mesh.Poly(poly).Component].Area >= speck {
				kept = append(kept, p)
			}
			poly++
		}
		dropped = dropped || len(kept) < len(tiles[i].Polygons)
		tiles[i].Polygons = kept
	}
	return dropped
}
