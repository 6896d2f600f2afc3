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
	cost := func(corners []navmesh.Point, _ float32, _ bool) (sum float32) {
		for i, to := range corners[1:] {
			for k := range 500 {
				p := corners[i].Pos.Lerp(to.Pos, (float32(k)+0.5)/500)
				sum += m.Poly(meshtest.At(t, m, p.X, 0, p.Z).Poly).Cost * corners[i].Pos.Dist(to.Pos) / 500
			}
		}
		return sum
	}
	for x := float32(-15); x < 15; x += 1.3 {
		from := meshtest.At(t, m, x, 0, 1)
		if got, want := cost(s.Follow(f, from, nil)), cost(s.Route(from, goal, nil)); geom.Abs(got-want) > 0.05*want {
			t.Errorf("from %g: the cost is %g, want %g", x, got, want)
		}
	}
	// Out of the mud by the shortest way, and round it.
	if got := cost(s.Route(meshtest.At(t, m, -2, 0, 1), goal, nil)); got > 1.1*(10+7+6+10.7) {
		t.Errorf("from within the mud the cost is %g", got)
	}
}
