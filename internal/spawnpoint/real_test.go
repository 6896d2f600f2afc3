package spawnpoint

import (
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

// load returns a level file, with its default start.
func load(t *testing.T, path string) Input {
	t.Helper()
	level, err := scenefile.Load(files.Disk(path), scene.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return inputOf(t, level)
}

func TestRealLevels(t *testing.T) {
	for name, highestStart := range map[string]float64{"nav_test.obj": 0, "undulating.obj": 5, "bridges.glb": 1, "zdm2.glb": -1} {
		t.Run(name, func(t *testing.T) {
			in := load(t, realdata.Path(t, "levels/"+name))
			if start := in.Start.Pos.World(in.Scene.Origin); start.Y > highestStart || in.Solids.Inside(in.Start.Pos.Add(geom.Vec3{Y: 1})) {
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

func TestTheTown(t *testing.T) {
	in := load(t, "../../assets/town/town.glb")
	checkSet(t, in, bake(t, in, `{}`))
}
