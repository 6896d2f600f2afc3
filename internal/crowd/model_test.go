package crowd

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func withModel(name string) (s Settings) {
	s.SetDefaults()
	s.Model = name
	return s
}

func TestWithoutAvoidancePeopleWalkThroughEachOther(t *testing.T) {
	s := withModel("anticipate")
	s.Avoidance = false
	r := rigOn(t, meshtest.Bake(t, shape.Floor(-10, -5, 10, 5, 0)), s)
	r.walker(-8, 0, 8, 0)
	r.walker(8, 0, -8, 0)
	if r.finish(12.2); r.closest > 0.1 {
		t.Errorf("they kept %g m apart", r.closest)
	}
}

func TestStairsSlowPeopleAndRampsAndKerbsDoNot(t *testing.T) {
	slope := float32(math.Hypot(9, 5.4))
	for name, c := range map[string]struct {
		way            []scene.Mesh
		rise, up, down float32 // seconds for the 9 m
	}{
		"steps":          {shape.Stairs(0, -2, 9, 2, 0, 5.4, 30), 5.4, slope / (0.335 * pace), slope / (0.445 * pace)},
		"a smooth stair": {[]scene.Mesh{shape.Ramp(0, -2, 9, 2, 0, 5.4)}, 5.4, slope / (0.335 * pace), slope / (0.445 * pace)},
		"a ramp":         {[]scene.Mesh{shape.Ramp(0, -2, 9, 2, 0, 1)}, 1, 9 / pace, 9 / pace},
		"a kerb":         {[]scene.Mesh{shape.Floor(0, -2, 9, 2, 0), shape.Box(4, -2, 9, 2, 0, 0.12)}, 0.12, 9 / pace, 9 / pace},
	} {
		m := meshtest.Bake(t, append(c.way, shape.Floor(-6, -2, 0, 2, 0), shape.Floor(9, -2, 15, 2, c.rise))...)
		from, to := meshtest.At(t, m, -5, 0, 0), meshtest.At(t, m, 14, c.rise, 0)
		for _, want := range []float32{c.up, c.down} {
			c := New(m, Settings{}, 1, nil)
			c.Add(0, Body{ID: 1, At: from, Radius: body})
			*c.Intent(0) = Intent{Go: true, Goal: to, Speed: pace}
			var seconds float32
			for range 1000 {
				if c.Step(dt); c.At(0).Pos.X > 0 && c.At(0).Pos.X < 9 {
					seconds += dt
				}
			}
			if geom.Abs(seconds/want-1) > 0.08 {
				t.Errorf("%s, from %v: %.1f s, want %.1f", name, from.Pos, seconds, want)
			}
			from, to = to, from
		}
	}
}
