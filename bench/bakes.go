//go:build unix

package main

import (
	"context"
	"fmt"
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
	b.peer.inTown = true
	for _, name := range []string{"nav_test.obj", "undulating.obj", "bridges.glb", "zdm2.glb"} {
		if path, ok := b.find("levels", name); ok && !b.quick {
			name = strings.TrimSuffix(name, filepath.Ext(name))
			b.bake("bake_"+name, name, must(scenefile.Load(files.Disk(path), scene.Settings{})), 0.15)
		}
	}
}

// find returns the path of a third-party file, and says so if it is absent.
func (b *bench) find(name ...string) (path string, ok bool) {
	path = must(filepath.Abs(filepath.Join(b.data, filepath.Join(name...))))
	if _, err := os.Stat(path); err != nil && !b.quick {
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
func (b *bench) bake(key, name string, level *scene.Scene, cell float64) {
	b.peer.load(level)
	var ours, one, two times
	var mesh *navmesh.Mesh
	var polygons []float32
	for range b.rounds(5, 1) {
		ours.take(func() { mesh = build(level, cell) })
		alone, _ := b.peer.ask('b', float32(cell), 1)
		shared, answer := b.peer.ask('b', float32(cell), 2)
		one, two, polygons = append(one, alone), append(two, shared), answer
	}
	b.row(key+"_ms", name+": ms", 1e3*ours.within(0.5), 1e3*one.within(0.5))
	b.row(key+"_polygons", "  polygons", float64(mesh.Polys()), float64(polygons[0]))
	b.row(key+"_ratio", "  times as fast", one.within(0.5)/ours.within(0.5))
	b.row(key+"_ratio_threaded", "  and with Recast's tiles on two threads too", two.within(0.5)/ours.within(0.5))
}

func (b *bench) rounds(usual, quick int) int {
	if b.quick {
		return quick
	}
	return usual
}
