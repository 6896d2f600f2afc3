package sim

import (
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
)

// Finished reports whether no NPC is present, and none is to come.
func (s *Sim) Finished() bool { return s.pops.Live() == 0 && !s.Replenished() }

// Replenished reports whether others are to come, as people leave or later.
func (s *Sim) Replenished() bool { return s.pops.Outlook() != population.Finished }

// Expectant reports whether time alone may change things: somebody is due or waits for a time,
// or an event is due within so many seconds.
func (s *Sim) Expectant(seconds float64) bool {
	return s.pops.Outlook() == population.Scheduled || s.events.Pending(s.timeline.last, seconds) || s.minds.Expectant()
}

// Plight reports whether an NPC is on its way somewhere, and whether it has found that it cannot get there.
func (s *Sim) Plight(id uint32) (going, thwarted bool) {
	slot, ok := s.roster.find(id)
	if !ok {
		return false, false
	}
	return s.minds.Plight(slot)
}

// Places returns the world's places, as they lie on the level.
func (s *Sim) Places() *place.Map { return s.places }

// Posts returns the points at which the world lists people to stand.
func (s *Sim) Posts() []navmesh.Point { return s.plan.Posts() }
