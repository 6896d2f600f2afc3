package population

import (
	"slices"

	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/spawn"
)

// summoned is the name of the population of those whom a host has asked for.
const summoned = "@host"

// summons is what a host has asked of the populations. Those whom it summons are stragglers from the
// start, and have slots that are added to the pool for them, so that they take nobody else's.
type summons struct {
	people *stragglers
	room   int
	pinned func(slot int32) bool
}

// SetPinned has nobody leave for whom pinned holds. Tell of each change with [Manager.Pin].
func (m *Manager) SetPinned(pinned func(slot int32) bool) { m.summons.pinned = pinned }

func (m *Manager) isPinned(slot int32) bool { return m.summons.pinned != nil && m.summons.pinned(slot) }

// Pin keeps somebody from the despawner, or gives them back to it.
func (m *Manager) Pin(slot int32, pinned bool) {
	if s, ok := m.owners[slot].source.(*ambientSource); ok {
		s.spawner.Pin(int(slot), pinned)
	}
}

// MakeRoom comes before [Manager.Summon], and reports whether it has raised [Manager.Slots].
func (m *Manager) MakeRoom() (grown bool) {
	const atOnce = 64
	s, plan := &m.summons, m.plan
	if (s.people == nil || s.people.count < s.room) && s.room > 0 && plan.pool.Room(plan.placedKind()) > 0 {
		return false
	}
	more := max(atOnce, s.room) - min(0, plan.pool.Room(plan.placedKind()))
	s.room, plan.limits[plan.placedKind()] = s.room+more, plan.limits[plan.placedKind()]+more
	plan.pool.Resize(plan.limits, nil)
	m.run(plan)
	return true
}

// Summon gives a body to somebody of the arrival's kind, where it says. Unless pinned, they go once unseen.
func (m *Manager) Summon(a Arrival, seed uint64) (slot int32) {
	s := m.summons.people
	if s == nil {
		s = m.keepOn(&population{name: summoned}, m.sight()).source.(*stragglers)
		s.of.key, m.summons.people = rng.New(seed, rng.Key(summoned)), s
	}
	if !slices.Contains(m.stragglers, s) {
		m.stragglers = append(m.stragglers, s)
	}
	free, _ := m.plan.pool.CheckOut(m.plan.placedKind())
	s.count++
	s.of.plan, a.Slot, a.Leader = m.plan, int32(free), -1
	s.of.enter(a)
	return a.Slot
}

// sight returns what a player is taken to see: as the first ambient population has it, if there is one.
func (m *Manager) sight() spawn.Sight {
	for _, p := range m.plan.populations {
		if s, ok := p.source.(*ambientSource); ok {
			return s.seeing
		}
	}
	return spawn.DefaultSight()
}
