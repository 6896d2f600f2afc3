package population

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/spawn"
)

// ambientSource runs a [spawn.Spawner], and is its host. Both work in local coordinates.
type ambientSource struct {
	of      *population
	mesh    *navmesh.Mesh
	sight   *scene.BVH
	points  []spawnpoint.Point
	zoning  *zoning
	spawner *spawn.Spawner
	viewers []spawn.Viewer
}

// The keys of a population's own streams. Its people's are their ordinals.
const (
	forSpawning = 1<<63 + iota
	forGroups
)

func (a *Ambient) lay(at diag.Scope, p *population, w *World) source {
	zoning, points := newZoning(at, a, w)
	if w.Points == nil {
		return nil
	}
	zoning.density = a.density(w.Points)
	s := &ambientSource{of: p, mesh: w.Mesh, sight: w.Sight, points: w.Points.Points, zoning: zoning}
	config := a.config(w)
	seed := p.key.Sub(forSpawning)
	config.Seed = seed.Uint64()
	var groups rng.Stream
	config.Companions = func(kind int, into []int) []int {
		groups = p.key.Sub(forGroups).Sub(p.entered)
		return p.plan.catalog.Companions(kind, &groups, into)
	}
	s.spawner = spawn.NewSpawner(points, p.plan.pool, s, config)
	return s
}

func (s *ambientSource) resume(old source) bool {
	before, ok := old.(*ambientSource)
	if ok {
		s.spawner.Adopt(before.spawner)
	}
	return ok
}

func (s *ambientSource) step(t Tick) {
	s.viewers = s.viewers[:0]
	for _, v := range t.Viewers {
		s.viewers = append(s.viewers, spawn.Viewer{Key: uint64(v.Key), Eye: wide(v.Eye), Look: wide(v.Look), FOV: float64(v.FOV)})
	}
	s.zoning.follow(t.Clock, s.spawner)
	s.spawner.Step(t.Seconds, s.viewers)
}

func (s *ambientSource) mayLeave(slot int32) bool { return !s.spawner.Sees(s.Position(int(slot))) }

func (s *ambientSource) release(slot int32) { s.spawner.Release(int(slot)) }

func (s *ambientSource) Blocked(from, to r3.Vec) bool {
	return s.sight.Blocked(narrow(from), narrow(to))
}

func (s *ambientSource) Position(slot int) r3.Vec {
	return wide(s.of.manager.host.Position(int32(slot)))
}

func (s *ambientSource) Beside(point int, offset r3.Vec) (r3.Vec, bool) {
	from := s.points[point].Point
	end, reached := s.mesh.Ray(from, from.Pos.Add(narrow(offset)).Flat())
	return wide(end.Pos), reached
}

func (s *ambientSource) Enter(a spawn.Arrival) {
	arrival := Arrival{Slot: int32(a.Slot), Kind: a.Kind, At: s.points[a.Point].Point, Facing: narrow(a.Facing).Flat(), Leader: int32(a.Leader)}
	if feet := narrow(a.At); feet != arrival.At.Pos {
		arrival.At, _ = s.mesh.Ray(arrival.At, feet.Flat())
	}
	if a.Goal >= 0 {
		arrival.Goal, arrival.HasGoal = s.points[a.Goal].Point, true
	}
	s.of.enter(arrival)
}

func (s *ambientSource) Exit(slot int) { s.of.exit(int32(slot)) }

func wide(p geom.Vec3) r3.Vec { return p.World(r3.Vec{}) }

func narrow(p r3.Vec) geom.Vec3 { return geom.Local(p, r3.Vec{}) }
