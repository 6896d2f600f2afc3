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

func TestMovingStaysOnTheMeshAndTheFloor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := meshtest.Bake(t, meshtest.Yard(t)...)
		r := rng.New(rapid.Uint64().Draw(t, "seed"))
		for range 40 {
			at, step := anywhere(m, &r), geom.Vec2{}
			for i := range 200 {
				if i%40 == 0 {
					step = geom.Facing(float32(r.IntN(32)) * 6.2831853 / 32).Scale(r.Between(0.01, 0.25))
				}
				next := m.MoveAlong(at, at.Pos.Flat().Add(step))
				moved := next.Pos.Sub(at.Pos)
				if !meshtest.Holds(m, next) || !m.Reachable(at, next) || moved.Flat().Len() > 2*step.Len()+0.02 || geom.Abs(moved.Y) > 0.85 {
					t.Fatalf("a step of %v from %v ends at %v", step, at, next)
				}
				at = next
			}
		}
	})
}

func TestMovingSlidesAlongAWall(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-30, -30, 30, 30, 0), shape.Box(-25, 1, 25, 2, 0, 3))
	at := meshtest.At(t, m, -20, 0, 0)
	for range 400 {
		at = m.MoveAlong(at, at.Pos.Flat().Add(geom.Vec2{X: 0.1, Z: 0.1}))
	}
	if geom.Abs(at.Pos.X-20) > 0.1 || at.Pos.Z < 0.5 || at.Pos.Z > 0.75 {
		t.Errorf("ended at %v, want about 20, 0, 0.7", at.Pos)
	}
}

func TestNearestAndWallsAgreeWithLookingAtEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := meshtest.Bake(t, meshtest.Yard(t)...)
		r := rng.New(rapid.Uint64().Draw(t, "seed"))
		for range 50 {
			p := anywhere(m, &r)
			if q, ok := m.Nearest(p.Pos, navmesh.Reach{Across: 1, Vertical: 1}); !ok || q.Pos.Flat().Dist(p.Pos.Flat()) > 0.01 {
				t.Fatalf("the nearest to %v is %v, %v", p, q, ok)
			}
			walls, clear := m.Walls(p, 3, make([]navmesh.Wall, 4))
			for _, w := range walls {
				clear = min(clear, p.Pos.Flat().OnSegment(w.From, w.To).Dist(p.Pos.Flat()))
			}
			for i := range 16 {
				if end, reached := m.Ray(p, p.Pos.Flat().Add(geom.Facing(float32(i)*0.39).Scale(0.98*clear))); !reached {
					t.Fatalf("%v should be clear for %g m, but has a wall at %v", p, clear, end)
				}
			}
			if q, ok := m.RandomNear(p, 5, &r); ok && (!meshtest.Holds(m, q) || !m.Reachable(p, q) || q.Pos.Flat().Dist(p.Pos.Flat()) > 5.01) {
				t.Fatalf("%v is no point within 5 m of %v", q, p)
			}
		}
	})
}

func TestWallsOfAnotherFloorAreLeftOut(t *testing.T) {
	// A ramp leads round to a deck, whose edge passes over the point.
	m := meshtest.Bake(t, shape.Floor(-6, -6, 8, 6, 0), shape.Ramp(0, -3, 3, -1, 0, 2.1), shape.Floor(3, -3, 5, 3, 2.1), shape.Floor(-4, 1, 3, 3, 2.1))
	p := meshtest.At(t, m, -1, 0, 1.5)
	walls, _ := m.Walls(p, 8, make([]navmesh.Wall, 64))
	for _, w := range walls {
		if p.Pos.Flat().OnSegment(w.From, w.To).Dist(p.Pos.Flat()) < 1.5 {
			t.Errorf("%v is the deck's", w)
		}
	}
	if len(walls) == 0 || !m.Reachable(p, meshtest.At(t, m, -1, 2.1, 2)) {
		t.Error("the level is not as meant")
	}
}
