package spawnpoint

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestDefaultStart(t *testing.T) {
	for name, c := range map[string]struct {
		level []scene.Mesh
		want  func(geom.Vec3) bool
	}{
		"under a larger roof":       {[]scene.Mesh{yard, shape.Floor(-30, -30, 30, 30, 8)}, box(-20, -20, 20, 20, -1, 1)},
		"not in a small pit":        {[]scene.Mesh{yard, shape.Floor(30, 0, 40, 10, -5)}, box(-20, -20, 20, 20, -1, 1)},
		"the larger of equally low": {[]scene.Mesh{shape.Floor(30, 0, 60, 30, -0.2), yard}, box(-20, -20, 20, 20, -1, 1)},
		"not inside a larger solid": {[]scene.Mesh{yard, bottomless(shape.Box(-20, -20, 8, 20, -1, 6))}, box(8, -20, 20, 20, -1, 1)},
		"not inside a closed solid": {[]scene.Mesh{yard, shape.Box(-20, -20, 8, 20, 0, 6)}, box(8, -20, 20, 20, -1, 1)},
	} {
		if start := input(t, c.level...).Start; !c.want(start.Pos) {
			t.Errorf("%s: the start is at %v", name, start.Pos)
		}
	}
}

func TestDefaultStartIsNotInsideATwoSidedSlab(t *testing.T) {
	if start := twoSidedInput(t, shape.Box(-20, -20, 20, 20, -3, 0)).Start; geom.Abs(start.Pos.Y) > 0.1 {
		t.Errorf("the start is at %v", start.Pos)
	}
}
