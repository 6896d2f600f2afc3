package population

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/spawn"
)

// stragglers is the source of those whose ambient population a reload has removed. Each goes once unseen.
type stragglers struct {
	of      *population
	lookout *spawn.Lookout
	count   int
	waited  float64 // seconds since the last look
}

// keepOn returns a population for the people of one that is gone.
func (m *Manager) keepOn(old *population, sight spawn.Sight) *population {
	s := &stragglers{}
	s.of = &population{source: s, name: old.name, manager: m}
	s.lookout = spawn.NewLookout(sight, s)
	for _, owner := range m.owners {
		if owner == old {
			s.count++
		}
	}
	m.stragglers = append(m.stragglers, s)
	return s.of
}

func (s *stragglers) resume(source) bool { return false }

func (s *stragglers) outlook() Outlook { return Finished }

func (s *stragglers) step(t Tick) {
	const interval = 0.2 // seconds
	m := s.of.manager
	s.lookout.Track(t.Seconds, m.viewers)
	if s.waited += t.Seconds; s.waited < interval {
		return
	}
	s.waited = 0
	for slot, owner := range m.owners {
		if owner == s.of {
			m.Leave(int32(slot))
		}
	}
}

func (s *stragglers) mayLeave(slot int32) bool {
	return !s.lookout.Sees(wide(s.of.manager.host.Position(slot)))
}

func (s *stragglers) release(int32) { s.count-- }

func (s *stragglers) Blocked(from, to r3.Vec) bool {
	return s.of.manager.plan.sight.Blocked(narrow(from), narrow(to))
}
