package spawnpoint

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

// checkSet holds a set to its promises: every point is on the start's floor and clear of solids, together they
// stand for all that floor, and from the corners and random spots of every polygon one is a short walk away.
func checkSet(t meshtest.T, in Input, set *Set) {
	t.Helper()
	ground := 0.0
	for _, p := range set.Points {
		chest := p.Pos.Add(geom.Vec3{Y: 1})
		if !meshtest.Holds(in.Mesh, p.Point) || !in.Mesh.Reachable(in.Start, p.Point) || in.Solids.Inside(chest) || in.Solids.Touches(chest, 0.199) {
			t.Fatalf("the point %v is off the mesh, out of reach or in a solid", p)
		}
		ground += float64(p.Ground)
	}
	floor := in.Mesh.Component(in.Start)
	if want := float64(in.Mesh.Components()[floor].Area); math.Abs(ground-want) > 0.01*want {
		t.Fatalf("the points stand for %.1f m² of %.1f", ground, want)
	}
	random, searcher := rng.New(1), navmesh.NewSearcher(in.Mesh)
	for i := range int32(in.Mesh.Polys()) {
		if poly := in.Mesh.Poly(i); poly.Component == floor {
			middle := middleOf(in.Mesh, i).Pos.Flat()
			for _, corner := range poly.Corners {
				for _, at := range []geom.Vec2{corner.Lerp(middle, 0.01), corner.Lerp(middle, random.Float32())} {
					from := navmesh.Point{Pos: at.At(in.Mesh.Height(i, at)), Poly: i}
					if walk := shortestWalk(searcher, from, set); walk > 1.5*set.Spacing+0.02 {
						t.Fatalf("from %v the nearest point is %.2f m on foot, at a spacing of %g", from, walk, set.Spacing)
					}
				}
			}
		}
	}
}

// shortestWalk stops at the first that is short enough.
func shortestWalk(s *navmesh.Searcher, from navmesh.Point, set *Set) float32 {
	least := float32(math.Inf(1))
	for _, p := range set.Points {
		if p.Pos.Flat().Dist(from.Pos.Flat()) > 1.5*set.Spacing+0.02 || geom.Abs(p.Pos.Y-from.Pos.Y) > 2*set.Spacing {
			continue
		}
		if _, length, ok := s.Route(from, p.Point, nil); ok {
			if least = min(least, length); least <= 1.5*set.Spacing {
				break
			}
		}
	}
	return least
}

func TestANarrowBridgeBetweenTheRaysIsFilled(t *testing.T) {
	in := input(t, bridge(1.2)...)
	set := bake(t, in, `{"spacing": 4}`)
	if n := pointsIn(set, box(-10, 0, 10, 2, 2.9, 3.1)); n < 2 || n > 6 {
		t.Errorf("%d points on 20 m of bridge, want one about every 4 to 10 m", n)
	}
	checkSet(t, in, set)
}

func TestAnAlleyIsFilledThoughPointsLieJustBehindItsWalls(t *testing.T) {
	in := input(t, yard, shape.Box(-15, -0.6, 15, -0.5, 0, 3), shape.Box(-15, 0.5, 15, 0.6, 0, 3))
	set := bake(t, in, `{}`)
	if n := pointsIn(set, box(-15, -0.5, 15, 0.5, -1, 1)); n < 4 {
		t.Errorf("%d points in 30 m of alley", n)
	}
	checkSet(t, in, set)
}

func TestAFloorSmallerThanTheGridGetsAPoint(t *testing.T) {
	in := input(t, shape.Floor(0, 0, 2, 2, 0))
	checkSet(t, in, bake(t, in, `{"spacing": 50}`))
}

func TestEverySpotIsAShortWalkFromAPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := input(t, meshtest.Yard(t)...)
		checkSet(t, in, bake(t, in, rapid.SampledFrom([]string{`{}`, `{"spacing": 3.3}`, `{"spacing": 7}`}).Draw(t, "settings")))
	})
}
