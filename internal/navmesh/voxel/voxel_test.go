package voxel_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func defaults() (s navmesh.Settings) {
	s.SetDefaults()
	return s
}

func TestMeshesAreConvexConformingAndTheSameOnAnyThreads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level, settings := shape.Scene(meshtest.Yard(t)...), defaults()
		settings.Cell = rapid.SampledFrom([]float64{0.15, 0.2, 0.3, 0}).Draw(t, "cell")
		m, err := voxel.Build(context.Background(), level, settings, voxel.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		other, _ := voxel.Build(context.Background(), level, settings, voxel.Options{Workers: 3})
		if !bytes.Equal(m.Encode(), other.Encode()) {
			t.Fatal("three workers made another mesh than one")
		}
		for poly := range int32(m.Polys()) {
			p := m.Poly(poly)
			for i, a := range p.Corners {
				b, c := p.Corners[(i+1)%len(p.Corners)], p.Corners[(i+2)%len(p.Corners)]
				if b.Sub(a).Unit().Cross(c.Sub(b)) < -1e-3 || p.Area <= 0 {
					t.Fatalf("polygon %d is not convex: %v", poly, p.Corners)
				}
				if next := p.Neighbours[i]; next >= 0 && !hasEdge(m.Poly(next), b, a, poly) {
					t.Fatalf("polygon %d does not share the edge %v %v with %d", next, a, b, poly)
				}
			}
		}
	})
}

func hasEdge(p navmesh.Poly, a, b geom.Vec2, to int32) bool {
	for i, c := range p.Corners {
		if c == a && p.Corners[(i+1)%len(p.Corners)] == b && p.Neighbours[i] == to {
			return true
		}
	}
	return false
}

func TestWhatCanBeCrossed(t *testing.T) {
	rise := func(degrees float64) float32 { return float32(4 * math.Tan(degrees*math.Pi/180)) }
	door := func(width float32) []scene.Mesh {
		return []scene.Mesh{shape.Floor(-2, -4, 2, 4, 0), shape.Box(-0.1, -5, 0.1, -width/2, 0, 3), shape.Box(-0.1, width/2, 0.1, 5, 0, 3)}
	}
	beam := func(y float32) []scene.Mesh {
		return []scene.Mesh{shape.Floor(-2, -4, 2, 4, 0), shape.Box(-0.5, -5, 0.5, 5, y, y+2)}
	}
	marked := func(m scene.Mesh, mark func(*scene.Mesh)) scene.Mesh { mark(&m); return m }
	floor, wall := shape.Floor(-2, -4, 2, 4, 0), shape.Box(-0.1, -5, 0.1, 5, 0, 3)
	for _, c := range []struct {
		name    string
		between []scene.Mesh
		far     float32 // the height of the far side
		want    bool
	}{
		{"a step of 0.35", []scene.Mesh{shape.Box(-2, -4, 2, 4, 0, 0.35)}, 0.35, true},
		{"a step of 0.5", []scene.Mesh{shape.Box(-2, -4, 2, 4, 0, 0.5)}, 0.5, false},
		{"a slope of 40°", []scene.Mesh{shape.Ramp(-2, -4, 2, 4, 0, rise(40))}, rise(40), true},
		{"a slope of 50°", []scene.Mesh{shape.Ramp(-2, -4, 2, 4, 0, rise(50))}, rise(50), false},
		{"stairs", shape.Stairs(-2, -0.6, 2, 0.6, 0, 2.7, 15), 2.7, true},
		{"a door of two radii and four cells", door(1.2), 0, true},
		{"a door of 0.5", door(0.5), 0, false},
		{"a beam at 1.9", beam(1.9), 0, true},
		{"a beam at 1.7", beam(1.7), 0, false},
		{"a gap", nil, 0, false},
		{"a drawn wall", []scene.Mesh{floor, marked(wall, func(m *scene.Mesh) { m.Decoration = true })}, 0, true},
		{"a hidden wall", []scene.Mesh{floor, marked(wall, func(m *scene.Mesh) { m.Hidden = true })}, 0, false},
		{"a lawn to keep off", []scene.Mesh{floor, marked(shape.Floor(-1, -4, 1, 4, 0.01), func(m *scene.Mesh) { m.Unwalkable = true })}, 0, false},
	} {
		for _, turn := range []float32{0, 0.3, math.Pi / 4, 2, 4.1} {
			var meshes []scene.Mesh
			for _, m := range append(c.between[:len(c.between):len(c.between)], shape.Floor(-8, -4, -2, 4, 0), shape.Floor(2, -4, 8, 4, c.far)) {
				meshes = append(meshes, meshtest.Turned(m, turn))
			}
			m, side := meshtest.Bake(t, meshes...), geom.Facing(turn).Perp().Scale(5)
			if got := m.Reachable(meshtest.At(t, m, side.X, 0, side.Z), meshtest.At(t, m, -side.X, c.far, -side.Z)); got != c.want {
				t.Errorf("%s, turned by %g: crossing is %v", c.name, turn, got)
			}
		}
	}
}

func TestHeightsAreTheLevels(t *testing.T) {
	height := func(x, z float32) float32 { return float32(math.Sin(float64(x)/3)*math.Cos(float64(z)/4)) * 1.5 }
	var hills []scene.Mesh
	for i := range 60 * 60 {
		x, z := float32(i%60)/2-15, float32(i/60)/2-15
		patch := shape.Floor(x, z, x+0.5, z+0.5, 0)
		for k, p := range patch.Positions {
			patch.Positions[k].Y = height(p.X, p.Z)
		}
		hills = append(hills, patch)
	}
	m := meshtest.Bake(t, append(hills, shape.Box(-5, -2, 5, 2, 4, 4.237))...)
	for x := float32(-14); x < 14; x += 0.37 {
		for z := float32(-14); z < 14; z += 0.41 {
			if got := meshtest.At(t, m, x, height(x, z), z).Pos; got.X != x || got.Z != z || geom.Abs(got.Y-height(x, z)) > 0.07 {
				t.Fatalf("the ground at %g, %g is %v, want a height of %g", x, z, got, height(x, z))
			}
		}
	}
	if got := meshtest.At(t, m, 0, 4.2, 0).Pos.Y; geom.Abs(got-4.237) > 0.005 {
		t.Errorf("the deck is at %g, want 4.237", got)
	}
}

func TestLevelsWithNoFloor(t *testing.T) {
	for name, meshes := range map[string][]scene.Mesh{
		"nothing": nil,
		"a tile":  {shape.Floor(0, 0, 0.4, 0.4, 0)},
		"a cliff": {shape.Ramp(0, 0, 3, 10, 0, 20)},
	} {
		if _, err := voxel.Build(context.Background(), shape.Scene(meshes...), defaults(), voxel.Options{}); !errors.Is(err, voxel.ErrNoFloor) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestACancelledBuildStops(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	tiles := 0
	_, err := voxel.Build(ctx, shape.GridTown(), defaults(), voxel.Options{Workers: 1, Progress: func(int, int) { tiles++; cancel() }})
	if !errors.Is(err, context.Canceled) || tiles != 1 {
		t.Errorf("%v after %d tiles", err, tiles)
	}
}

func BenchmarkGridTown(b *testing.B) {
	for b.Loop() {
		meshtest.Bake(b, shape.GridTown().Meshes...)
	}
}

// Rubble makes outlines of every shape, floors over floors, and links that twist between them.
func TestAnySoupGivesAMeshThatCanBeWalked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rng.New(rapid.Uint64().Draw(t, "seed"))
		rubble, size, high := scene.Mesh{}, r.Between(0.5, 9), r.Between(0.2, 8)
		for i := range uint32(3 * (1 + r.IntN(300))) {
			if i%3 == 0 {
				rubble.Positions = append(rubble.Positions, geom.Vec3{X: r.Between(-14, 14), Y: r.Between(0, high), Z: r.Between(-14, 14)})
			} else {
				rubble.Positions = append(rubble.Positions, rubble.Positions[i-i%3].Add(geom.Vec3{X: r.Between(-size, size), Y: r.Between(-size, size) / 4, Z: r.Between(-size, size)}))
			}
			rubble.Indices = append(rubble.Indices, i)
		}
		rubble.Cost = float32(r.IntN(3) * 2)
		level, settings := shape.Scene(rubble, shape.Floor(-25, -20, 20, 20, 0)), defaults()
		level.Materials[0].DoubleSided = true
		settings.Cell, settings.Radius, settings.Climb = float64(r.Between(0.1, 0.4)), float64(r.Between(0.05, 0.5)), float64(r.Between(0, 1))
		m, err := voxel.Build(context.Background(), level, settings, voxel.Options{})
		if err != nil {
			t.Fatal(err)
		}
		s := navmesh.NewSearcher(m)
		for _, part := range m.Components() {
			for range 1 + int(part.Area/100) {
				from, _ := m.RandomNear(part.Centre, 30, &r)
				to, _ := m.RandomNear(from, 30, &r)
				if corners, _, ok := s.Route(from, to, nil); !ok || !meshtest.Holds(m, corners[len(corners)/2]) {
					t.Fatalf("the route from %v to %v is %v", from, to, corners)
				}
			}
		}
	})
}

func TestEachStoreyOfATowerIsOnePiece(t *testing.T) {
	var storeys []scene.Mesh
	for i := range 5 {
		storeys = append(storeys, shape.Floor(-25, -25+float32(i/2), 25, 25, float32(3*i)))
	}
	if parts := meshtest.Bake(t, storeys...).Components(); len(parts) != len(storeys) {
		t.Errorf("%d storeys make %d parts", len(storeys), len(parts))
	}
}
