package behavior

import "github.com/throng-crowd/throng/internal/navmesh"

// company is a mind's place in a group.
type company struct {
	leader somebody
	rank   uint8    // among its leader's companions, from zero
	next   somebody // the companion of the next rank
	led    uint8    // how many companions it has
	eldest somebody // the first of them

	// Of the companions who follow it, as last counted.
	slowest float32 // their speed, m/s, or zero if there are none
	lag     float32 // how far off the farthest is, metres

	leaving bool          // it has asked to go by an exit
	bereft  bool          // its leader has gone by one
	exit    navmesh.Point // there
}

func (r *Runner) join(slot, leader int32) {
	m, l := &r.minds[slot], &r.minds[leader]
	link := &l.eldest
	for link.exists() {
		link = &r.minds[link.slot].next
	}
	*link = somebody{m.id, slot}
	m.leader, m.rank, m.next = somebody{l.id, leader}, l.led, somebody{}
	l.led++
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

// countHeads tells each leader how those who follow it are keeping up.
func (r *Runner) countHeads() {
	for slot := range r.minds {
		l := &r.minds[slot]
		l.slowest, l.lag = 0, 0
		for c := l.eldest; c.exists(); c = r.minds[c.slot].next {
			if m := &r.minds[c.slot]; m.result == running && (m.memory.other == m.leader || !m.started) {
				l.keepPaceWith(m.speed, r.crowd.At(c.slot).Pos.Dist(r.crowd.At(int32(slot)).Pos))
			}
		}
	}
}

// cruise returns the speed at which the thinker walks in its state. A leader goes no faster than
// its slowest companion likes, and slows further for one who has fallen behind.
func (t *thought) cruise() float32 {
	const (
		together, apart = 2.5, 7 // metres
		dawdle          = 0.35   // of its speed, once they are apart
	)
	speed := t.speed
	if t.slowest > 0 {
		slack := min(1, max(0, (t.lag-together-0.4*float32(t.led))/(apart-together)))
		speed = min(speed, t.slowest) * (1 - (1-dawdle)*slack)
	}
	return speed * t.state().pace
}
