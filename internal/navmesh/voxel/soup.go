package voxel

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

const furthest = 1 << 24 // cells from the level's centre

// soup is a level's solid triangles, sorted into tiles.
type soup struct {
	grids
	flatness float64 // the least upward part of a floor's unit normal
	level    *scene.Scene
	tiles    []*tile
}

type tile struct {
	*grid
	x, z      int
	triangles []triangleRef
	walls     int // of those, the ones that are nearly upright

	built   navmesh.Tile
	narrows int // see [builder.countNarrows]
}

func (t *tile) add(ref triangleRef, face triangle) {
	t.triangles = append(t.triangles, ref)
	if n := face.normal; 16*n.y*n.y < n.x*n.x+n.z*n.z {
		t.walls++
	}
}

type triangleRef struct{ mesh, index int32 }

func newSoup(level *scene.Scene, settings navmesh.Settings) (*soup, error) {
	s := &soup{level: level}
	s.flatness = math.Cos(settings.Slope*math.Pi/180) - 1e-6
	var area float64
	box := geom.EmptyBox()
	for ref := range s.solids {
		if t := s.triangle(ref); t.walkable {
			area += math.Abs(t.normal.y) / 2
			box = box.With(t.corners[0]).With(t.corners[1]).With(t.corners[2])
		}
	}
	if area == 0 {
		return nil, fmt.Errorf(`%w: no solid face looks up within %g°; check "up" and "flip" in "scene", or raise "slope" in "navmesh"`, ErrNoFloor, settings.Slope)
	}
	var err error
	if s.grids, err = chooseGrids(settings, min(area, float64(box.Size().X)*float64(box.Size().Z))); err != nil {
		return nil, err
	}
	if err := s.checkBudget(box); err != nil {
		return nil, err
	}
	if !s.sort() {
		return nil, limit.Voxels.Passed(s.coarser(box))
	}
	return s, nil
}

func (s *soup) solids(yield func(triangleRef) bool) {
	for i := range s.level.Meshes {
		mesh := &s.level.Meshes[i]
		if mesh.Decoration {
			continue
		}
		for k := range mesh.Triangles() {
			if !yield(triangleRef{int32(i), int32(k)}) {
				return
			}
		}
	}
}

// sort makes a tile wherever there is floor, and lists in each the triangles that may touch it.
// It reports false, before much is allocated, if there would be too many.
func (s *soup) sort() bool {
	tiles, mostTiles := map[[2]int]*tile{}, limit.Voxels.Most()/(tileCells*tileCells)
	for ref := range s.solids {
		t := s.triangle(ref)
		if !t.walkable {
			continue
		}
		x0, z0, x1, z1 := s.tilesUnder(t, 0)
		if max(-x0, -z0, x1, z1) >= furthest/tileCells || (x1-x0+1)*(z1-z0+1) > mostTiles || len(tiles) > mostTiles {
			return false
		}
		for z := z0; z <= z1; z++ {
			for x := x0; x <= x1; x++ {
				if tiles[[2]int{x, z}] == nil {
					tiles[[2]int{x, z}] = &tile{grid: s.grid, x: x, z: z}
				}
			}
		}
	}
	s.tiles = slices.SortedFunc(maps.Values(tiles), func(a, b *tile) int { return cmp.Or(a.z-b.z, a.x-b.x) })
	for ref := range s.solids {
		face := s.triangle(ref)
		x0, z0, x1, z1 := s.tilesUnder(face, float64(s.margin+1))
		for z := max(z0, s.tiles[0].z); z <= min(z1, s.tiles[len(s.tiles)-1].z); z++ {
			i, _ := slices.BinarySearchFunc(s.tiles, x0, func(t *tile, x int) int { return cmp.Or(t.z-z, t.x-x) })
			for ; i < len(s.tiles) && s.tiles[i].z == z && s.tiles[i].x <= x1; i++ {
				s.tiles[i].add(ref, face)
			}
		}
	}
	return true
}

// tilesUnder returns the tiles that the triangle's bounds, grown by so many cells, touch.
func (g *grid) tilesUnder(t triangle, grown float64) (x0, z0, x1, z1 int) {
	index := func(metres float32, cells float64) int {
		return int(math.Floor(max(-furthest, min(furthest, float64(metres)/g.cell+cells)) / tileCells))
	}
	a, b, c := t.corners[0], t.corners[1], t.corners[2]
	return index(min(a.X, b.X, c.X), -grown), index(min(a.Z, b.Z, c.Z), -grown),
		index(max(a.X, b.X, c.X), grown), index(max(a.Z, b.Z, c.Z), grown)
}

// triangle is a face, and what it is like to stand on.
type triangle struct {
	corners  [3]geom.Vec3
	normal   point // twice the area long
	walkable bool
	barred   bool // marked as not walkable
	cost     float32
}

func (s *soup) triangle(ref triangleRef) triangle {
	mesh := &s.level.Meshes[ref.mesh]
	a, b, c := mesh.Triangle(int(ref.index))
	u, v := pointOf(b).sub(pointOf(a)), pointOf(c).sub(pointOf(a))
	n := point{u.y*v.z - u.z*v.y, u.z*v.x - u.x*v.z, u.x*v.y - u.y*v.x}
	up := n.y
	if s.level.Materials[mesh.Material].DoubleSided {
		up = math.Abs(up)
	}
	walkable := !mesh.Unwalkable && up > 0 && up >= s.flatness*n.length()
	return triangle{[3]geom.Vec3{a, b, c}, n, walkable, mesh.Unwalkable, cmp.Or(mesh.Cost, 1)}
}
