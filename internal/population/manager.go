package population

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/spawn"
)

// Manager runs a world's populations over one pool.
type Manager struct {
	plan    *Plan
	host    Host
	owners  []*population // by slot; nil if it is free
	kinds   []int32       // by slot
	closed  []int32       // places
	overlay *navmesh.Mesh // if any are

	viewers    []spawn.Viewer // of the last step
	stragglers []*stragglers
	summons    summons
	notes      []note.Note
}

// New returns a manager with nobody out.
func New(plan *Plan, host Host) *Manager {
	m := &Manager{host: host}
	plan.Finish()
	m.run(plan)
	return m
}

func (m *Manager) run(plan *Plan) {
	m.plan = plan
	m.owners = append(m.owners, make([]*population, plan.pool.Slots()-len(m.owners))...)
	m.kinds = append(m.kinds, make([]int32, len(m.owners)-len(m.kinds))...)
	for _, p := range plan.populations {
		p.manager = m
	}
}

// Step lets people enter and leave. Call it at every tick, before they think.
func (m *Manager) Step(t Tick) {
	m.viewers = m.viewers[:0]
	for _, v := range t.Viewers {
		m.viewers = append(m.viewers, spawn.Viewer{Key: uint64(v.Key), Eye: wide(v.Eye), Look: wide(v.Look), FOV: float64(v.FOV)})
	}
	m.stragglers = slices.DeleteFunc(m.stragglers, func(s *stragglers) bool { return s.count == 0 })
	for _, s := range m.stragglers {
		s.step(t)
	}
	for _, p := range m.plan.populations {
		p.step(t)
	}
}

// Relocate asks whether someone who entered in this tick may appear at another spot instead.
// If so, the caller must put them there.
func (m *Manager) Relocate(slot int32, feet geom.Vec3) bool {
	s, ok := m.owners[slot].source.(*ambientSource)
	return ok && s.allows(feet) && s.spawner.Relocate(int(slot), wide(feet))
}

// SetClosed says in which places nobody may appear, and gives the navmesh with those closed. It keeps the list.
func (m *Manager) SetClosed(places []int32, overlay *navmesh.Mesh) {
	m.closed, m.overlay = places, overlay
}

// Outlook says whether more people are to come.
func (m *Manager) Outlook() (o Outlook) {
	for _, p := range m.plan.populations {
		o = max(o, p.outlook())
	}
	return o
}

// Leave takes out someone who has come to an exit, unless they may not vanish just now.
func (m *Manager) Leave(slot int32) (left bool) {
	if owner := m.owners[slot]; owner != nil && (m.isPinned(slot) || !owner.mayLeave(slot)) {
		return false
	}
	m.Remove(slot)
	return true
}

// Remove takes someone out, whoever is looking. A free slot is left as it is.
func (m *Manager) Remove(slot int32) {
	if owner := m.owners[slot]; owner != nil {
		owner.release(slot)
		owner.exit(slot)
		m.plan.pool.CheckIn(int(slot))
	}
}

// Live returns how many people are out of the pool.
func (m *Manager) Live() int { return m.plan.pool.Live() }

// Free returns how many more could be.
func (m *Manager) Free() int { return m.plan.pool.Free() }

// Size returns the size of the pool.
func (m *Manager) Size() int { return m.plan.pool.Size() }

// Slots returns a number that every slot is below. It never falls.
func (m *Manager) Slots() int { return m.plan.pool.Slots() }
