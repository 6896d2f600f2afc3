package population

// Reload goes on with another plan. Those whose NPC or population is gone exit at once; everyone
// else keeps their slot, and nobody enters. Where the new settings want fewer, people leave once unseen.
func (m *Manager) Reload(next *Plan) {
	renumber := make([]int, len(m.plan.catalog.Kinds))
	for kind := range renumber {
		var known bool
		if renumber[kind], known = next.catalog.Index(m.plan.catalog.Kinds[kind].Name); !known {
			renumber[kind] = -1
		}
	}
	for slot := range m.owners {
		if kind, out := m.plan.pool.Kind(slot); out && renumber[kind] < 0 {
			m.Remove(int32(slot))
		}
	}
	for _, old := range m.plan.populations {
		m.handOver(old, next.find(old.name))
	}
	// The new sources were made round the new plan's pool, so the old one's state moves into that.
	*next.pool = *m.plan.pool
	next.pool.Resize(limits(next.catalog), renumber)
	m.run(next)
}

// handOver gives a population's people to its heir, or takes them out if it has none that will have them.
func (m *Manager) handOver(old, heir *population) {
	if heir != nil {
		heir.entered = old.entered
	}
	resumed := heir != nil && heir.resume(old.source)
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
