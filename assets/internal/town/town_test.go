package town

import (
	"context"
	"sync"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
)

var (
	built = sync.OnceValue(Build)
	baked = sync.OnceValues(func() (*navmesh.Mesh, error) {
		var settings navmesh.Settings
		settings.SetDefaults()
		return voxel.Build(context.Background(), built(), settings, voxel.Options{})
	})
)

func walkable(t *testing.T) *navmesh.Mesh {
	mesh, err := baked()
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func start(t *testing.T) navmesh.Point {
	for _, m := range built().Markers {
		if m.Kind == scene.StartMarker {
			return meshtest.At(t, walkable(t), m.At.X, m.At.Y, m.At.Z)
		}
	}
	t.Fatal("the town has no start")
	return navmesh.Point{}
}

func TestTownIsLargeAndLight(t *testing.T) {
	if size := built().Bounds().Max.Sub(built().Bounds().Min); size.X < 200 || size.Z < 200 {
		t.Errorf("the town is %v m across; want at least 200 × 200", size)
	}
	triangles := 0
	for _, m := range built().Meshes {
		triangles += m.Triangles()
	}
	t.Logf("%d triangles", triangles)
	if triangles > 25_000 {
		t.Errorf("the town has %d triangles; software rendering can afford 25,000", triangles)
	}
}

func TestEveryMarkerCanBeReached(t *testing.T) {
	mesh, home := walkable(t), walkable(t).Component(start(t))
	for _, m := range built().Markers {
		at := m.At
		if m.Kind == scene.SeatMarker {
			at = at.Add(geom.Facing(m.Heading).Scale(0.6).At(0))
		}
		if _, ok := mesh.NearestIn(home, at, navmesh.Reach{Across: 0.2, Vertical: 0.3}); !ok {
			t.Errorf("nobody can reach %s %s %d at %v", m.Kind, m.Name, m.Order, m.At)
		}
	}
}

func TestFlatRoofIsWalkableButCannotBeReached(t *testing.T) {
	mesh := walkable(t)
	roof, ok := mesh.Nearest(Lookout.At(12), navmesh.Reach{Across: 0.1, Vertical: 7})
	if !ok || mesh.Reachable(start(t), roof) {
		t.Errorf("the flat roof: on the navmesh %v, at %v; want it there, and cut off", ok, roof.Pos)
	}
}

func TestNobodyCanLeaveTownOrEnterASolid(t *testing.T) {
	mesh, home := walkable(t), walkable(t).Component(start(t))
	outside := []flat{Kiosk.centre(), PumpHouse.centre(), {X: Bounds.X0 + 5, Z: 55}, {X: -70, Z: Bounds.Z1 - 2}, WestTerrace.centre(), EastTerrace.centre()}
	for _, block := range blocks {
		outside = append(outside, block.centre())
	}
	for _, at := range outside {
		if p, ok := mesh.NearestIn(home, at.At(ParkHeight(at)), navmesh.Reach{Across: 1, Vertical: 1}); ok {
			t.Errorf("one can walk to %v", p.Pos)
		}
	}
}

// A face that is missing or wound the wrong way shows as a ray that meets the back of another, or falls through the ground.
func TestNoHoleCanBeSeen(t *testing.T) {
	level, mesh, from := built(), walkable(t), start(t)
	sight := scene.NewBVH(level, nil)
	r := rng.New(1)
	holes := map[string]vec{}
	for range 2000 {
		spot, ok := mesh.RandomNear(from, 250, &r)
		eye := spot.Pos.Add(vec{Y: 1.6})
		if !ok || sight.Touches(eye, 0.2) {
			continue
		}
		for range 100 {
			way := geom.Facing(r.Between(0, 6.283)).At(r.Between(-0.4, 0.8)).Unit()
			switch hit, ok := sight.Cast(eye, way, 400); {
			case !ok && way.Y < -0.1:
				holes["the ground"] = eye
			case ok && hit.Back && !level.Materials[level.Meshes[hit.Mesh].Material].DoubleSided:
				holes[level.Meshes[hit.Mesh].Name] = hit.At
			}
		}
	}
	for name, at := range holes {
		t.Errorf("there is a hole in %s near %v", name, at)
	}
}
