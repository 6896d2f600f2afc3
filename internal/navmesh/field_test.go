package navmesh_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestAFieldGivesTheRouteToTheNearestGoal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := meshtest.Bake(t, meshtest.Yard(t)...)
		s, r := navmesh.NewSearcher(m), rng.New(rapid.Uint64().Draw(t, "seed"))
		goals := make([]navmesh.Point, 1+r.IntN(4))
		for i := range goals {
			goals[i] = anywhere(m, &r)
		}
		f := navmesh.NewField(m, goals)
		for range 30 {
			from, want, reachable := anywhere(m, &r), float32(1e9), false
			for _, goal := range goals {
				if _, length, ok := s.Route(from, goal, nil); ok {
					want, reachable = min(want, length), true
				}
			}
			corners, length, ok := s.Follow(f, from, nil)
			cost, _ := f.Cost(from)
			if ok != reachable || ok != f.Reaches(from) || ok && max(geom.Abs(length-want), geom.Abs(cost-want)) > 0.1 {
				t.Fatalf("from %v: %v, %g m, cost %g; want %v, %g m", from, ok, length, cost, reachable, want)
			}
			if ok {
				checkWalkable(t, m, corners)
			}
		}
	})
}

func TestAFieldWeighsCosts(t *testing.T) {
	mud := shape.Floor(-3, -8, 3, 8, 0.02)
	mud.Cost = 10
	m := meshtest.Bake(t, shape.Floor(-20, -20, 20, 20, 0), mud)
	goal, s := meshtest.At(t, m, 10, 0, 0), navmesh.NewSearcher(m)
	f := navmesh.NewField(m, []navmesh.Point{goal})
	for x := float32(-15); x < 15; x += 1.3 {
		from := meshtest.At(t, m, x, 0, 1)
		_, want, _ := s.Route(from, goal, nil)
		if _, length, _ := s.Follow(f, from, nil); geom.Abs(length-want) > 0.05*want {
			t.Errorf("from %g: %g m, want %g", x, length, want)
		}
	}
}
