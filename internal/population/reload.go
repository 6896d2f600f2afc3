package population

import "github.com/throng-crowd/throng/internal/person"

// Reload goes on with another plan. People keep their slots, and nobody enters. Those whose NPC is gone
// become its heir. Where the new settings want fewer, or an ambient population is gone, people leave once unseen.
// A placed population whose own settings have changed starts again.
func (m *Manager) Reload(next *Plan) {
	renumber := next.catalog.Heirs(m.plan.catalog)
	for slot, owner := range m.owners {
		if owner != nil {
			m.recast(slot, next.catalog, renumber[m.kinds[slot]])
		}
	}
	for _, p := range next.populations {
		if s, ok := p.source.(*ambientSource); ok {
			s.spawner.Meet(m.viewers)
		}
	}
	for _, old := range m.plan.populations {
		m.handOver(old, next.find(old.name))
	}
	// The new sources were made round the new plan's pool, so the old one's state moves into that.
	next.limits[next.placedKind()] += m.summons.room
	*next.pool = *m.plan.pool
	next.pool.Resize(next.limits, append(renumber, next.placedKind()))
	m.run(next)
}

// recast gives someone their kind in the next catalog. If that was another NPC's all along,
// they only stand in, until an ambient population can replace them.
func (m *Manager) recast(slot int, next *person.Catalog, heir int) {
	was, existed := m.plan.catalog.Index(next.Kinds[heir].Name)
	if s, ambient := m.owners[slot].source.(*ambientSource); ambient && existed && was != int(m.kinds[slot]) {
		s.spawner.Replace(slot)
	}
	m.kinds[slot] = int32(heir)
}

// handOver gives a population's people to its heir, if it has one that will have them.
// Otherwise an ambient one's become stragglers, and the rest are taken out.
func (m *Manager) handOver(old, heir *population) {
	if heir != nil {
		heir.entered = old.entered
	}
	resumed := heir != nil && heir.resume(old.source)
	if s, ambient := old.source.(*ambientSource); ambient && !resumed {
		heir, resumed = m.keepOn(old, s.seeing), true
	}
	for slot, owner := range m.owners {
		switch {
		case owner != old:
		case resumed:
			m.owners[slot] = heir
		default:
			m.Remove(int32(slot))
		}
	}
}
