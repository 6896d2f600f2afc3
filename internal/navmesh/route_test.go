package navmesh_test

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

// anywhere returns a point in a polygon, each polygon being as likely, so that slivers get their share.
func anywhere(m *navmesh.Mesh, r *rng.Stream) navmesh.Point {
	poly := int32(r.IntN(m.Polys()))
	var sum geom.Vec2
	var total float32
	for _, c := range m.Poly(poly).Corners {
		weight := 0.01 + float32(math.Pow(r.Float64(), 4))
		sum, total = sum.Add(c.Scale(weight)), total+weight
	}
	p := sum.Scale(1 / total)
	return navmesh.Point{Pos: p.At(m.Height(poly, p)), Poly: poly}
}

// sightGraph finds shortest routes the slow way: Dijkstra over every pair of wall corners that see each other.
type sightGraph struct {
	mesh  *navmesh.Mesh
	nodes []navmesh.Point
	sees  [][]bool
}

func newSightGraph(m *navmesh.Mesh) *sightGraph {
	g := &sightGraph{mesh: m}
	for poly := range int32(m.Polys()) {
		p := m.Poly(poly)
		for i, a := range p.Corners {
			if p.Neighbours[i] >= 0 {
				continue
			}
			// One node just inside each end of each wall.
			b := p.Corners[(i+1)%len(p.Corners)]
			along := b.Sub(a).Unit()
			middle := a.Lerp(b, 0.5).Add(along.Perp().Scale(0.002))
			from := navmesh.Point{Pos: middle.At(m.Height(poly, middle)), Poly: poly}
			end, _ := m.Ray(from, b.Add(along.Scale(0.004)).Add(along.Perp().Scale(0.004)))
			g.nodes = append(g.nodes, end)
		}
	}
	for _, a := range g.nodes {
		row := make([]bool, len(g.nodes))
		for j, b := range g.nodes {
			row[j] = m.Sees(a, b)
		}
		g.sees = append(g.sees, row)
	}
	return g
}

func (g *sightGraph) shortest(from, to navmesh.Point) float32 {
	none := float32(math.Inf(1))
	leg := func(a, b navmesh.Point) float32 {
		if !g.mesh.Sees(a, b) {
			return none
		}
		return a.Pos.Flat().Dist(b.Pos.Flat())
	}
	best, cost, done := leg(from, to), make([]float32, len(g.nodes)), make([]bool, len(g.nodes))
	for i, n := range g.nodes {
		cost[i] = leg(from, n)
	}
	for {
		at := -1
		for i := range cost {
			if !done[i] && cost[i] < best && (at < 0 || cost[i] < cost[at]) {
				at = i
			}
		}
		if at < 0 {
			return best
		}
		done[at], best = true, min(best, cost[at]+leg(g.nodes[at], to))
		for i, seen := range g.sees[at] {
			if seen {
				cost[i] = min(cost[i], cost[at]+g.nodes[at].Pos.Flat().Dist(g.nodes[i].Pos.Flat()))
			}
		}
	}
}

func checkWalkable(t meshtest.T, m *navmesh.Mesh, corners []navmesh.Point) {
	t.Helper()
	at := corners[0]
	for _, corner := range corners[1:] {
		if !meshtest.Holds(m, corner) {
			t.Fatalf("the corner %v is off the mesh", corner)
		}
		for range 2000 {
			if at = m.MoveAlong(at, at.Pos.Flat().Add(corner.Pos.Flat().Sub(at.Pos.Flat()).Limit(0.2))); at.Pos.Dist(corner.Pos) < 0.01 {
				break
			}
		}
		if at.Pos.Flat().Dist(corner.Pos.Flat()) > 0.01 || geom.Abs(at.Pos.Y-corner.Pos.Y) > 0.45 {
			t.Fatalf("walking to the corner %v of %v ends at %v", corner, corners, at)
		}
	}
}

func TestRoutesAreWalkableAndShortest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := meshtest.Bake(t, meshtest.Yard(t)...)
		graph, s, r := newSightGraph(m), navmesh.NewSearcher(m), rng.New(rapid.Uint64().Draw(t, "seed"))
		for range 12 {
			from, to := anywhere(m, &r), anywhere(m, &r)
			s.Berth = 0
			corners, length, ok := s.Route(from, to, nil)
			if ok != m.Reachable(from, to) {
				t.Fatalf("%v to %v: a route is %v, but reachable is not", from, to, ok)
			}
			want := graph.shortest(from, to)
			if !ok {
				if !math.IsInf(float64(want), 1) {
					t.Fatalf("%v to %v is called unreachable, but there is a way of %g m", from, to, want)
				}
				continue
			}
			checkWalkable(t, m, corners)
			if length > want+0.05 {
				t.Fatalf("%v to %v is %g m, but there is a way of %g m", from, to, length, want)
			}
			if !s.Within(from, to, length+0.01) || s.Within(from, to, length-0.1) {
				t.Fatalf("%v to %v is %g m, but Within disagrees", from, to, length)
			}
			s.Berth = 0.25
			corners, _, _ = s.Route(from, to, corners)
			checkWalkable(t, m, corners)
		}
	})
}

func TestRouteRoundAWall(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-20, -20, 20, 20, 0), shape.Box(-1, -10, 1, 10, 0, 3))
	_, length, _ := navmesh.NewSearcher(m).Route(meshtest.At(t, m, -10, 0, 0), meshtest.At(t, m, 10, 0, 0), nil)
	// Two tangents to circles of 0.3 m round the wall's corners, their arcs, and the wall's end.
	want := 2*(math.Sqrt(9*9+10*10-0.3*0.3)+0.3*(math.Atan2(10, 9)+math.Asin(0.3/math.Hypot(9, 10)))) + 2
	if math.Abs(float64(length)/want-1) > 0.01 {
		t.Errorf("length %.2f, want %.2f", length, want)
	}
}

func TestRoutesWeighCosts(t *testing.T) {
	for _, c := range []struct {
		cost   float32
		detour bool
	}{{1.1, false}, {10, true}} {
		mud := shape.Floor(-3, -8, 3, 8, 0.02)
		mud.Cost = c.cost
		m := meshtest.Bake(t, shape.Floor(-20, -20, 20, 20, 0), mud)
		corners, length, _ := navmesh.NewSearcher(m).Route(meshtest.At(t, m, -10, 0, 0), meshtest.At(t, m, 10, 0, 0), nil)
		checkWalkable(t, m, corners)
		want := 20.0
		if c.detour {
			want = 2*math.Hypot(7, 8) + 6
		}
		if math.Abs(float64(length)/want-1) > 0.03 {
			t.Errorf("cost %g: length %.2f, want %.2f", c.cost, length, want)
		}
	}
}

func TestAWarmSearchAllocatesNothing(t *testing.T) {
	m := meshtest.Bake(t, shape.Floor(-20, -20, 20, 20, 0), shape.Box(-1, -10, 1, 10, 0, 3))
	s, from, to := navmesh.NewSearcher(m), meshtest.At(t, m, -10, 0, 0), meshtest.At(t, m, 10, 0, 0)
	var corners []navmesh.Point
	if n := testing.AllocsPerRun(5, func() { corners, _, _ = s.Route(from, to, corners) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
