//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func (b *bench) bakes() {
	heading("Navmesh bakes, at the same cell", "Throng", "Recast")
	b.bake("bake", "grid town", shape.GridTown(), townCell)
	b.peer.townTile = largeTile
	if b.quick {
		return
	}
	for _, name := range []string{"nav_test.obj", "undulating.obj", "bridges.glb", "zdm2.glb"} {
		if path, ok := b.find("levels", name); ok {
			name = strings.TrimSuffix(name, filepath.Ext(name))
			b.bake("bake_"+name, name, must(scenefile.Load(files.Disk(path), scene.Settings{})), 0.15)
		}
	}
}

// find returns the path of a third-party file, and says so if it is absent.
func (b *bench) find(name ...string) (path string, ok bool) {
	path = must(filepath.Abs(filepath.Join(b.data, filepath.Join(name...))))
	if _, err := os.Stat(path); err != nil {
		fmt.Printf("  Left out: %s is not in $THRONG_TESTDATA\n", filepath.Join(name...))
		return "", false
	}
	return path, true
}

func build(level *scene.Scene, cell float64) *navmesh.Mesh {
	var s navmesh.Settings
	s.SetDefaults()
	s.Cell = cell
	return must(voxel.Build(context.Background(), level, s, voxel.Options{Workers: 2}))
}

// bake times Recast both as it comes, on one thread, and with our driver sharing its tiles between two.
// For each, it is given the size of tile that suits it better.
func (b *bench) bake(key, name string, level *scene.Scene, cell float64) {
	b.peer.load(level)
	tiles := []float32{smallTile, largeTile}
	if b.quick {
		tiles = tiles[1:]
	}
	var ours times
	one, two := make([]times, len(tiles)), make([]times, len(tiles))
	var mesh *navmesh.Mesh
	var polygons []float32
	for range b.rounds(5, 1) {
		ours.take(func() { mesh = build(level, cell) })
		for i, tile := range tiles {
			alone, _ := b.peer.ask('b', float32(cell), tile, 1)
			shared, answer := b.peer.ask('b', float32(cell), tile, 2)
			one[i], two[i], polygons = append(one[i], alone), append(two[i], shared), answer
		}
	}
	b.row(key+"_ms", name+": ms", 1e3*ours.within(0.5), 1e3*leastMedian(one))
	b.row(key+"_polygons", "  polygons", float64(mesh.Polys()), float64(polygons[0]))
	b.row(key+"_ratio", "  times as fast", leastMedian(one)/ours.within(0.5))
	b.row(key+"_ratio_threaded", "  and with Recast's tiles on two threads too", leastMedian(two)/ours.within(0.5))
}

func leastMedian(ways []times) float64 {
	least := math.Inf(1)
	for _, t := range ways {
		least = min(least, t.within(0.5))
	}
	return least
}

func (b *bench) rounds(usual, quick int) int {
	if b.quick {
		return quick
	}
	return usual
}
