//go:build unix

package main

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/sim"
)

// anywhere returns points all over the grid town's streets.
func anywhere(m *navmesh.Mesh, n int, seed uint64) (points []navmesh.Point) {
	r := rng.New(seed)
	centre, _ := m.Nearest(geom.Vec3{}, navmesh.Reach{Across: 1, Vertical: 1})
	for range n {
		p, _ := m.RandomNear(centre, 290, &r)
		points = append(points, p)
	}
	return points
}

func (b *bench) routes() {
	heading("A route across the grid town", "Throng", "Detour")
	mesh := build(shape.GridTown(), townCell)
	var preparing times
	preparing.take(mesh.Prepare)
	b.route("route", mesh, largeTile)
	b.row("route_prepare_ms", "ms to prepare the mesh for routes, once", 1e3*preparing[0])
	if !b.quick {
		heading("The same with small tiles, which shorten Detour's routes", "Throng", "Detour")
		b.route("route_small_tiles", mesh, smallTile)
	}
}

// route goes between pairs of points anywhere in the town.
func (b *bench) route(key string, mesh *navmesh.Mesh, tile float32) {
	const pairs = 1000
	b.peer.goToTown(tile)
	ends, search := anywhere(mesh, 2*pairs, 1), navmesh.NewSearcher(mesh)
	search.Hasten() // as a crowd's searchers are
	var given []geom.Vec3
	for _, p := range ends {
		given = append(given, p.Pos)
	}
	var ours, theirs times
	var corners []navmesh.Point
	lengths := [2][]float32{make([]float32, pairs)}
	for range b.rounds(15, 5) {
		ours.take(func() {
			for i := range pairs {
				corners, lengths[0][i], _ = search.Route(ends[2*i], ends[2*i+1], corners)
			}
		})
		seconds, answer := b.peer.ask('r', floats(given)...)
		theirs, lengths[1] = append(theirs, seconds), answer
	}
	var mean, worst [2]float64
	checked, corner := b.rounds(pairs, 200), newSightlines()
	for i := range checked {
		shortest := corner.shortest(given[2*i].Flat(), given[2*i+1].Flat())
		for side := range lengths {
			if lengths[side][i] == 0 {
				check(errors.New("a route was not found"))
			}
			over := 100 * (float64(lengths[side][i])/shortest - 1)
			mean[side], worst[side] = mean[side]+over/float64(checked), max(worst[side], over)
		}
	}
	b.row(key+"_us", "µs", ours.within(0.5)*1e6/pairs, theirs.within(0.5)*1e6/pairs)
	b.row(key+"_excess_mean", "% longer than the shortest: mean", mean[:]...)
	b.row(key+"_excess_worst", "  worst", worst[:]...)
	b.row(key+"_ratio", "times as fast", theirs.within(0.5)/ours.within(0.5))
}

// sightlines finds shortest routes with no navmesh: over the lines of sight between the blocks' corners. It cuts
// each corner at 0.3 m from both walls, which is shorter than any way that keeps that far from the corner itself.
type sightlines struct {
	corners []geom.Vec2
	between path.AllShortest
}

func newSightlines() *sightlines {
	s, lines := &sightlines{}, simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for i := range 400 {
		// A block's corner, moved 0.3 m outwards along its diagonal.
		along := func(k int) float32 { return float32(k/2*40-180) + float32(k%2*2-1)*(14+0.3/math.Sqrt2) }
		s.corners = append(s.corners, geom.Vec2{X: along(i % 20), Z: along(i / 20)})
		for k, other := range s.corners[:i] {
			if clearBetween(other, s.corners[i]) {
				lines.SetWeightedEdge(lines.NewWeightedEdge(simple.Node(k), simple.Node(i), float64(other.Dist(s.corners[i]))))
			}
		}
	}
	s.between = path.DijkstraAllPaths(lines)
	return s
}

func clearBetween(a, b geom.Vec2) bool {
	const half = 14.2 // of a block, and nearly all of the way out to its moved corners
	d := b.Sub(a)
	for i := range 100 {
		centre := geom.Vec2{X: float32(i%10*40 - 180), Z: float32(i/10*40 - 180)}
		off := centre.Sub(a.Lerp(b, 0.5))
		if geom.Abs(off.X) < half+geom.Abs(d.X)/2 && geom.Abs(off.Z) < half+geom.Abs(d.Z)/2 && geom.Abs(d.Cross(off)) < half*(geom.Abs(d.X)+geom.Abs(d.Z)) {
			return false
		}
	}
	return true
}

func (s *sightlines) shortest(a, b geom.Vec2) float64 {
	if clearBetween(a, b) {
		return float64(a.Dist(b))
	}
	seen := func(p geom.Vec2) (ids []int64) {
		for i, corner := range s.corners {
			if clearBetween(p, corner) {
				ids = append(ids, int64(i))
			}
		}
		return ids
	}
	least, last := math.Inf(1), seen(b)
	for _, i := range seen(a) {
		for _, k := range last {
			least = min(least, float64(a.Dist(s.corners[i])+b.Dist(s.corners[k]))+s.between.Weight(i, k))
		}
	}
	return least
}

// burst sends half of a crowd of 10,000 across the town in one tick.
func (b *bench) burst() {
	const people, asking = 10_000, 5000
	heading("5,000 of 10,000 ask for a route across town at once")
	mesh, pool := build(shape.GridTown(), townCell), parallel.NewPool(2)
	defer pool.Close()
	c := crowd.New(mesh, crowd.Settings{}, people, pool)
	goals := anywhere(mesh, people, 3)
	send := func(from, to int32) {
		for slot := from; slot < to; slot++ {
			*c.Intent(slot) = crowd.Intent{Go: true, Goal: goals[slot], Speed: 1.34}
		}
	}
	for slot, at := range anywhere(mesh, people, 2) {
		c.Add(int32(slot), crowd.Body{ID: uint32(slot + 1), At: at, Radius: 0.25})
	}
	var ticks times
	for _, half := range [][2]int32{{asking, people}, {0, asking}} {
		send(half[0], half[1])
		for ticks = nil; slices.ContainsFunc(c.Living(), func(slot int32) bool { return c.Status(slot) == crowd.Routing }); {
			ticks.take(func() { c.Step(sim.TickSeconds) })
		}
	}
	if slices.ContainsFunc(c.Living(), func(slot int32) bool { return c.Status(slot) == crowd.Unreachable }) {
		check(errors.New("a route was not found"))
	}
	b.row("burst_s", "seconds until the last is answered", float64(len(ticks))*sim.TickSeconds)
	b.row("burst_tick_ms", "longest step of the crowd, ms", 1e3*ticks.within(1))
}
