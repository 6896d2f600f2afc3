package bake

import (
	"errors"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/flat"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
)

// meshBuilder is the way to a level's navmesh.
type meshBuilder struct {
	inputs []any // for its key
	build  func(progress func(done, total int)) (*navmesh.Mesh, error)
}

// meshBuilder chooses polygons for a plan, and voxels for any other level.
func (j *job) meshBuilder() meshBuilder {
	settings := j.world.Navmesh
	if j.Scene.Sheets == nil {
		return meshBuilder{[]any{voxel.Version, j.Scene.GeometryHash(), settings}, func(progress func(done, total int)) (*navmesh.Mesh, error) {
			return voxel.Build(j.ctx, j.Scene, settings, voxel.Options{Workers: j.Workers, Progress: progress})
		}}
	}
	if !j.world.Gives("navmesh", "radius") {
		settings.Radius = min(settings.Radius, flat.Radius)
	}
	return meshBuilder{[]any{"flat", flat.Version, j.Scene.GeometryHash(), settings}, func(func(done, total int)) (*navmesh.Mesh, error) {
		mesh, err := flat.Build(j.ctx, j.Scene.Sheets, settings)
		if errors.Is(err, flat.ErrNoFloor) {
			size := j.Scene.Bounds().Size()
			err = diag.Errorf(j.world.Level.Place(), `the plan has no floor to walk on: nowhere is %g m from the walls. `+
				`It measures %.3g × %.3g m; check "scale" under "scene", and "radius" under "navmesh"`, settings.Radius, size.X, size.Z)
		}
		return mesh, err
	}}
}
