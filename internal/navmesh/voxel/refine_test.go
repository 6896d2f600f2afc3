package voxel_test

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func doorway(width, depth float32) []scene.Mesh {
	return []scene.Mesh{shape.Floor(-3, -1.5, 3, 1.5, 0), shape.Box(-depth/2, -2, depth/2, -width/2, 0, 1), shape.Box(-depth/2, width/2, depth/2, 2, 0, 1)}
}

// footbridge is 0.9 m wide, and made of planks with gaps between them.
func footbridge(gap float32) []scene.Mesh {
	meshes := []scene.Mesh{shape.Floor(-3, -1.5, -1, 1.5, 0), shape.Floor(1, -1.5, 3, 1.5, 0)}
	for x := float32(-1); x < 1; x += 0.2 + gap {
		meshes = append(meshes, shape.Box(x, -0.45, x+0.2, 0.45, -0.05, 0))
	}
	return meshes
}

// Tiles meet at the origin, so each gap lies on a seam or close by one.
func TestOrdinaryDoorsAreOpenWhereverTheyLie(t *testing.T) {
	r := rng.New(1)
	for _, c := range []struct {
		name  string
		level []scene.Mesh
		want  bool
	}{
		{"a door of 0.8", doorway(0.8, 0.12), true},
		{"a door of 1", doorway(1, 0.12), true},
		{"a passage of 0.8", doorway(0.8, 2), true},
		{"a door of 0.55", doorway(0.55, 0.12), false},
		{"planks 0.1 apart", footbridge(0.1), true},
		{"planks 0.5 apart", footbridge(0.5), false},
	} {
		for range 10 {
			turn, middle := r.Between(0, 6.3), geom.Vec3{X: r.Between(-0.8, 0.8), Z: r.Between(-0.8, 0.8)}
			var meshes []scene.Mesh
			for _, m := range c.level {
				m = meshtest.Turned(m, turn)
				for i, p := range m.Positions {
					m.Positions[i] = p.Add(middle)
				}
				meshes = append(meshes, m)
			}
			m, side := meshtest.BakeWith(t, 0, shape.Scene(meshes...)), geom.Facing(turn).Perp().Scale(2).At(0)
			from, to := middle.Add(side), middle.Sub(side)
			_, length, got := navmesh.NewSearcher(m).Route(meshtest.At(t, m, from.X, 0, from.Z), meshtest.At(t, m, to.X, 0, to.Z), nil)
			if got != c.want || got && length > 4.05 {
				t.Errorf("%s at %v, turned by %g: crossing is %v, in %g m", c.name, middle, turn, got, length)
			}
		}
	}
}

func TestOnlyTilesWithNarrowGapsAreDivided(t *testing.T) {
	tiles := func(cell float64, meshes ...scene.Mesh) (built int) {
		settings := defaults()
		settings.Cell = cell
		if _, err := voxel.Build(t.Context(), shape.Scene(meshes...), settings, voxel.Options{Progress: func(int, int) { built++ }}); err != nil {
			t.Fatal(err)
		}
		return built
	}
	for turn := float32(0); turn < 1.5; turn += 0.13 {
		if n := tiles(0, shape.Floor(-5, -5, 5, 5, 0), meshtest.Turned(shape.Box(-1, -1, 3, 2, 0, 3), turn)); n != 4 {
			t.Errorf("a room turned by %g took %d tiles, want 4", turn, n)
		}
	}
	if n := tiles(0.15, doorway(0.8, 0.12)...); n != 4 {
		t.Errorf("a door took %d tiles though the cell was given, want 4", n)
	}
}

func TestAHouseOnAHugePlainKeepsItsDoor(t *testing.T) {
	m := meshtest.BakeWith(t, 0, shape.Scene(shape.Floor(-1500, -1400, 1300, 1600, 0),
		shape.Box(50, 20, 50.1, 22, 0, 3), shape.Box(50, 22.8, 50.1, 25, 0, 3),
		shape.Box(45, 20, 50, 20.1, 0, 3), shape.Box(45, 24.9, 50, 25, 0, 3), shape.Box(45, 20, 45.1, 25, 0, 3)))
	if _, length, ok := navmesh.NewSearcher(m).Route(meshtest.At(t, m, 47, 0, 22.4), meshtest.At(t, m, 1047, 0, 22.4), nil); !ok || length > 1000.1 {
		t.Errorf("the way out is %v, in %g m", ok, length)
	}
	if parts := m.Components(); len(parts) != 1 || geom.Abs(parts[0].Area/(2800*3000)-1) > 0.002 {
		t.Errorf("the floors are %v, want one of 8.4 km²", parts)
	}
}
