package spawnpoint

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func village() (huts []scene.Mesh) {
	for i := range 25 {
		x, z := float32(i%5*3), float32(i/5*3)
		huts = append(huts, shape.Box(x, z, x+1, z+1, 0, 2.5))
	}
	return huts
}

func TestDefaultStart(t *testing.T) {
	for name, c := range map[string]struct {
		level []scene.Mesh
		want  func(geom.Vec3) bool
	}{
		"under a larger roof":               {[]scene.Mesh{yard, shape.Floor(-30, -30, 30, 30, 8)}, box(-20, -20, 20, 20, -1, 1)},
		"not in a small pit":                {[]scene.Mesh{yard, shape.Floor(30, 0, 40, 10, -5)}, box(-20, -20, 20, 20, -1, 1)},
		"the larger of equally low":         {[]scene.Mesh{shape.Floor(30, 0, 60, 30, -0.2), yard}, box(-20, -20, 20, 20, -1, 1)},
		"the larger, though the other dips": {[]scene.Mesh{shape.Ramp(30, 0, 60, 30, -1.5, 1.5), yard}, box(-20, -20, 20, 20, -1, 1)},
		"in the village on a plain":         {append(village(), shape.Floor(-60, -60, 300, 300, 0)), box(-5, -5, 20, 20, -1, 1)},
		"downstairs":                        {append(append(village(), shape.Stairs(-20, -4, -5, 0, 0, 4, 20)...), yard, shape.Box(-5, -5, 20, 20, 3.8, 4)), box(-20, -20, 20, 20, -1, 1)},
		"not inside a larger solid":         {[]scene.Mesh{yard, bottomless(shape.Box(-20, -20, 8, 20, -1, 6))}, box(8, -20, 20, 20, -1, 1)},
		"not inside a closed solid":         {[]scene.Mesh{yard, shape.Box(-20, -20, 8, 20, 0, 6)}, box(8, -20, 20, 20, -1, 1)},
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
