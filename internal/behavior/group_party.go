package behavior

import (
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
)

// company is a mind's place in a party: a leader and those who follow it. Only [Runner.Act] and the like change it.
type company struct {
	leader somebody
	next   somebody // the companion of the next rank
	eldest somebody // the first of its own

	// Of the companions who follow it, as last counted.
	slowest float32 // their speed, m/s, or zero if there are none
	lag     float32 // how far off the farthest is, metres

	rank    uint8         // among its leader's companions, from zero
	led     uint8         // how many companions it has
	leaving bool          // it has asked to go by an exit
	bereft  bool          // its leader has gone by one
	exit    navmesh.Point // there
}

// welcome gives a new body its relations and its health.
func (r *Runner) welcome(slot int32, b *Birth) {
	b.Person.Relation, b.Person.Rank = person.Unrelated, 0
	if b.Leader >= 0 && b.Relation != person.Unrelated {
		r.relate(slot, b.Leader, b.Relation)
	}
	r.startHealth(slot)
}

// takeAlong has a body follow another from now on.
func (r *Runner) takeAlong(slot, leader int32) {
	r.leaveLeader(slot)
	r.join(slot, leader)
	r.limp(slot)
	r.minds[leader].keepPaceWith(r.minds[slot].speed, 0)
}

func (r *Runner) leaveLeader(slot int32) {
	m := &r.minds[slot]
	if r.isThere(m.leader) {
		r.closeRanks(m)
		r.minds[m.leader.slot].wake = r.tick
	}
	m.leader, m.next, m.rank, m.bereft, m.wake = somebody{}, somebody{}, 0, false, r.tick
	r.limp(slot)
}

// dismiss leaves each of a body's followers on their own.
func (r *Runner) dismiss(slot int32) {
	l := &r.minds[slot]
	for l.eldest.exists() {
		r.leaveLeader(l.eldest.slot)
	}
	l.slowest, l.lag = 0, 0
}

// charges appends to into the slots of those who follow a body, or follow its followers.
func (r *Runner) charges(slot int32, into []int32) []int32 {
	for c := r.minds[slot].eldest; c.exists(); c = r.minds[c.slot].next {
		into = r.charges(c.slot, append(into, c.slot))
	}
	return into
}

// leadsInTheEnd reports whether one body is another's leader, or its leader's, and so on.
func (r *Runner) leadsInTheEnd(slot, follower int32) bool {
	for l := r.minds[follower].leader; r.isThere(l); l = r.minds[l.slot].leader {
		if l.slot == slot {
			return true
		}
	}
	return false
}

func (r *Runner) join(slot, leader int32) {
	m, l := &r.minds[slot], &r.minds[leader]
	link := &l.eldest
	for link.exists() {
		link = &r.minds[link.slot].next
	}
	*link = somebody{m.id, slot}
	m.leader, m.rank, m.next = somebody{l.id, leader}, l.led, somebody{}
	l.led, r.parties = l.led+1, true
	l.keepPaceWith(m.speed, 0)
}

func (m *mind) keepPaceWith(speed, distance float32) {
	if m.slowest == 0 || speed < m.slowest {
		m.slowest = speed
	}
	m.lag = max(m.lag, distance)
}

// part takes a body that is about to go out of its group. If it leads one and goes by an exit,
// its companions go after it; otherwise the first of them leads the rest.
func (r *Runner) part(slot int32) {
	gone := &r.minds[slot]
	if r.isThere(gone.leader) {
		r.closeRanks(gone)
	}
	for c := gone.eldest; c.exists(); {
		m, this := &r.minds[c.slot], c
		c, m.wake = m.next, r.tick
		if gone.leaving {
			m.exit, m.bereft = r.crowd.At(slot), true
		} else if this != gone.eldest {
			r.join(this.slot, gone.eldest.slot)
		}
	}
}

func (r *Runner) closeRanks(gone *mind) {
	l := &r.minds[gone.leader.slot]
	link := &l.eldest
	for link.id != gone.id {
		link = &r.minds[link.slot].next
	}
	*link = gone.next
	l.led--
	for c := gone.next; c.exists(); c = r.minds[c.slot].next {
		r.minds[c.slot].rank--
	}
}

// countHeads tells each leader how those who follow it are keeping up: all of them, or only those
// far from every player, whose turn may come in any tick.
func (r *Runner) countHeads(all bool) {
	for _, slot := range r.crowd.Living() {
		if !all && !r.crowd.Far(slot) {
			continue
		}
		l := &r.minds[slot]
		l.slowest, l.lag = 0, 0
		for c := l.eldest; c.exists(); c = r.minds[c.slot].next {
			if m := &r.minds[c.slot]; m.result == running && (m.memory.other == m.leader || !m.started) {
				l.keepPaceWith(m.speed, r.crowd.At(c.slot).Pos.Dist(r.crowd.At(slot).Pos))
			}
		}
	}
}
