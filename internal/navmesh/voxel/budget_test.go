package voxel

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestALevelThatWouldTakeHoursIsRefused(t *testing.T) {
	stack := func(floors int, wide float32) (meshes []scene.Mesh) {
		for i := range floors {
			meshes = append(meshes, shape.Floor(0, 0, wide, wide, float32(i)))
		}
		return meshes
	}
	for _, c := range []struct {
		meshes []scene.Mesh
		cell   float64
		want   string
	}{
		{stack(1, 100), 0.002, "voxels in a navmesh bake: 2,5"},
		{stack(1, 100_000), 0, `is over the limit of 1,000,000,000; the floor is 100000 by 100000 m and a cell 1.95 m, so check "scale"`},
		{stack(100, 1000), 0, "voxels in a navmesh bake: 4,5"},
		{stack(600, 10), 0, "surfaces over one another: 600 is over"},
		{append(stack(600, 1), shape.Floor(0, 0, 50, 50, -5)), 0, "surfaces over one another: over"},
	} {
		settings := navmesh.Settings{Radius: 0.1, Height: 1.8, Climb: 0.4, Slope: 45, Cell: c.cell}
		if _, err := Build(t.Context(), shape.Scene(c.meshes...), settings, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestEveryStoreyOfATowerIsFoundInAnyOrder(t *testing.T) {
	const storeys = 23
	for _, stride := range []int{1, storeys - 1, 7} {
		var slabs []scene.Mesh
		for i := range storeys {
			y := float32(3 * (i * stride % storeys))
			slabs = append(slabs, shape.Box(0, 0, 5, 5, y, y+0.2))
		}
		mesh, err := Build(t.Context(), shape.Scene(slabs...), navmesh.Settings{Radius: 0.3, Height: 1.8, Climb: 0.4, Slope: 45}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		floors := mesh.Components()
		if len(floors) != storeys || slices.ContainsFunc(floors, func(c navmesh.Component) bool { return c.Area != floors[0].Area || c.Area < 16 }) {
			t.Errorf("stride %d: the floors are %v", stride, floors)
		}
	}
}
