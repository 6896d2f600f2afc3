package sim

import (
	"reflect"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/world"
)

// Reload is a changed world, made ready off the tick. It may be dropped unused.
type Reload struct{ *setup }

// Prepare does all of a reload that can fail or take long, and may run while a sim steps.
// The level may be another bake. The error is a list of the world's mistakes.
func Prepare(w *world.World, level *bake.Level) (*Reload, error) {
	setup, problems := lay(w, level, false)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	setup.plan.Finish()
	setup.ahead = setup.searchAhead()
	return &Reload{setup}, nil
}

func (s *Sim) reload(r *Reload) {
	if r == nil {
		return
	}
	old, carry := s.setup, carrier{s.level, r.level}
	s.handOnEvents(r.setup)
	s.pops.Reload(r.plan)
	if old.level.Mesh != r.level.Mesh || !reflect.DeepEqual(old.world.Movement, r.world.Movement) {
		s.crowd = s.rehouse(r.setup, carry)
	}
	s.setup = r.setup
	if s.pops.Slots() > s.crowd.Slots() {
		s.crowd.Grow(s.pops.Slots())
	}
	s.roster.renumberLeaders(s.catalog.Heirs(old.catalog))
	s.minds.Reload(behavior.Change{Program: s.program, Crowd: s.crowd, Carry: carry.point, Behavior: s.firstBehavior})
	s.reserve()
	s.carryPlayers(carry)
	s.carryHosted(carry)
	if s.world.Clock.Start != old.world.Clock.Start || s.world.Skipped != old.world.Skipped {
		s.startClock()
	}
	s.enact()
}

// rehouse moves every body to a new crowd, and takes out those whose floor is gone.
func (s *Sim) rehouse(next *setup, carry carrier) *crowd.Crowd {
	moved := crowd.New(next.level.Mesh, s.movement(next.world), s.crowd.Slots(), s.pool)
	s.roster.prune()
	for _, e := range s.roster.order {
		at, ok := carry.point(s.crowd.At(e.slot))
		if !ok {
			s.pops.Remove(e.slot)
			continue
		}
		moved.Add(e.slot, crowd.Body{ID: e.id, At: at, Vel: s.crowd.Vel(e.slot).Flat(), Heading: s.crowd.Heading(e.slot), Radius: s.crowd.Radius(e.slot)})
		*moved.Intent(e.slot) = *s.crowd.Intent(e.slot)
	}
	return moved
}

// firstBehavior returns the behaviour in which a body would start if it entered now.
// It is asked once the body's kind has been renumbered.
func (s *Sim) firstBehavior(slot int32) string {
	n := &s.roster.npcs[slot]
	from := s.world.Populations[s.roster.populations[n.population]]
	if behavior, ok := from.OnErrands(); ok {
		return behavior
	}
	if n.led {
		return from.GroupOf(&s.catalog.Kinds[n.ledBy]).BehaviorOf(s.catalog.Kinds[n.person.Kind].Name)
	}
	if behavior := from.Behavior; behavior != "" {
		return behavior
	}
	return s.catalog.Kinds[n.person.Kind].Behavior
}

func (s *Sim) carryPlayers(carry carrier) {
	for i := range s.players.list {
		p := &s.players.list[i]
		var ok bool
		if p.at, ok = carry.point(p.at); !ok {
			p.at = s.level.Start
		}
	}
	for i := range s.players.cameras {
		s.players.cameras[i].Eye = carry.shift(s.players.cameras[i].Eye)
	}
}

// carrier moves things from one bake to another, keeping their place in the level's own coordinates.
type carrier struct{ from, to *bake.Level }

func (c carrier) shift(p geom.Vec3) geom.Vec3 {
	if c.from.Origin == c.to.Origin {
		return p
	}
	return geom.Local(p.World(c.from.Origin), c.to.Origin)
}

// point finds the nearest floor. What could be reached from the start must still be, so that
// nobody is left inside a new wall or on top of a new table.
func (c carrier) point(p navmesh.Point) (navmesh.Point, bool) {
	if c.from.Mesh == c.to.Mesh {
		return p, true
	}
	reach := navmesh.Reach{Across: 3, Vertical: 1.5}
	if c.from.Mesh.Reachable(c.from.Start, p) {
		return c.to.Mesh.NearestIn(c.to.Mesh.Component(c.to.Start), c.shift(p.Pos), reach)
	}
	return c.to.Mesh.Nearest(c.shift(p.Pos), reach)
}
