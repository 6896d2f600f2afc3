package meshtest

import (
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

// RealLevels names the third-party levels.
var RealLevels = []string{"nav_test.obj", "undulating.obj", "bridges.glb", "zdm2.glb"}

// Real loads and bakes one of them, or skips the test.
func Real(t testing.TB, name string) (*scene.Scene, *navmesh.Mesh) {
	t.Helper()
	level, err := scenefile.Load(files.Disk(realdata.Path(t, "levels/"+name)), scene.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return level, BakeWith(t, 0, level)
}
