package avatar

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestASecondOfEachIntent(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-10, -3.3, 10, 10, 0))
	var s Settings
	s.SetDefaults()
	for in, want := range map[Intent]geom.Vec2{
		{}:                                    {},
		{Forward: 127}:                        {Z: 1.6},
		{Right: 127}:                          {X: -1.6},
		{Forward: 127, Right: 127}:            {X: -1.131, Z: 1.131}, // no faster on the diagonal
		{Forward: 127, Run: true, Yaw: 16384}: {X: 4.5},
		{Forward: -128, Run: true}:            {Z: -2.85}, // to the edge of the mesh
	} {
		at := meshtest.At(t, m, 0, 0, 0)
		for range 20 {
			at = Step(m, at, in, s, 0.05)
		}
		if at.Pos.Flat().Dist(want) > 0.01 {
			t.Errorf("%+v ends at %v, want %v", in, at.Pos, want)
		}
	}
}
