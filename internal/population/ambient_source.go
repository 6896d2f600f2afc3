package population

import (
	"slices"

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
	allows  func(geom.Vec3) bool // someone to appear there
	seeing  spawn.Sight
	zoning  *zoning
	spawner *spawn.Spawner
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
	config := a.config(p, w)
	s.allows, s.seeing = a.allows(w), config.Sight
	seed := p.key.Sub(forSpawning)
	config.Seed = seed.Uint64()
	var groups rng.Stream
	// The spawner knows where people are drawn, but a sitter's body is on the ground before the seat.
	config.Taken = func(point int, feet r3.Vec) bool {
		at, _ := s.mesh.Ray(s.points[point].Point, narrow(feet).Flat())
		return s.of.manager.host.AnyoneNear(at, float32(config.Gap))
	}
	config.Companions = func(kind int, into []int) []int {
		groups = p.key.Sub(forGroups).Sub(p.entered)
		return p.companions(kind, &groups, into)
	}
	s.spawner = spawn.NewSpawner(points, p.plan.pool, s, config)
	for _, earlier := range p.plan.populations {
		if rival, ok := earlier.source.(*ambientSource); ok {
			s.spawner.ShareWith(rival.spawner)
		}
	}
	return s
}

// allows returns a test for the ground between the spawn points: it must lie in the population's places, and not be excluded.
func (a *Ambient) allows(w *World) func(geom.Vec3) bool {
	in, places, excluded := a.In, w.Places, w.Excluded
	return func(p geom.Vec3) bool {
		return (excluded == nil || !excluded(p)) && (len(in) == 0 || inPlaces(places, in, p))
	}
}

func (s *ambientSource) resume(old source) bool {
	before, ok := old.(*ambientSource)
	if ok {
		s.spawner.Adopt(before.spawner)
	}
	return ok
}

func (s *ambientSource) step(t Tick) {
	s.zoning.follow(t.Clock, s.of.manager.closed, s.spawner)
	s.spawner.Step(t.Seconds, s.of.manager.viewers)
}

func (s *ambientSource) outlook() Outlook {
	if slices.ContainsFunc(s.zoning.rules, func(r laidRule) bool { return r.From != nil || r.Until != nil }) {
		return Scheduled
	}
	return Replacing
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
	from, mesh := s.points[point].Point, s.mesh
	if m := s.of.manager; len(m.closed) > 0 {
		mesh = m.overlay
	}
	end, reached := mesh.Ray(from, from.Pos.Add(narrow(offset)).Flat())
	return wide(end.Pos), reached && s.allows(end.Pos)
}

func (s *ambientSource) Enter(a spawn.Arrival) {
	arrival := Arrival{Slot: int32(a.Slot), Kind: a.Kind, At: s.points[a.Point].Point, Facing: narrow(a.Facing).Flat(), Leader: int32(a.Leader)}
	arrival.FirstFill = a.FirstFill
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
