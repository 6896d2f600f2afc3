package spawnpoint

import (
	"context"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/voxel"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

func TestRealLevels(t *testing.T) {
	for name, highestStart := range map[string]float64{"nav_test.obj": 0, "undulating.obj": 5, "bridges.glb": 1, "zdm2.glb": -1} {
		t.Run(name, func(t *testing.T) {
			level, err := scenefile.Load(files.Disk(realdata.Path(t, "levels/"+name)), scene.Settings{})
			if err != nil {
				t.Fatal(err)
			}
			in := Input{Scene: level, Solids: scene.NewBVH(level, scene.Solid)}
			if in.Mesh, err = voxel.Build(context.Background(), level, config.Defaults[navmesh.Settings](), voxel.Options{}); err != nil {
				t.Fatal(err)
			}
			in.Start = DefaultStart(in.Mesh, in.Solids)
			if start := in.Start.Pos.World(level.Origin); start.Y > highestStart || in.Solids.Inside(in.Start.Pos.Add(geom.Vec3{Y: 1})) {
				t.Errorf("the start is at %v: on a roof, or in a solid", start)
			}
			set := bake(t, in, `{}`)
			if set.Filled > len(set.Points)/10 {
				t.Errorf("the grid's rays found only %d of %d points", len(set.Points)-set.Filled, len(set.Points))
			}
			checkSet(t, in, set)
		})
	}
}
