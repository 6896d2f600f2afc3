package behavior

import (
	"github.com/throng-crowd/throng/internal/navmesh"
)

// company is a mind's place in a group.
type company struct {
	leader somebody
	rank   uint8 // among its leader's companions, from zero
	led    uint8 // how many have joined it

	// Of the companions who follow it, as last counted.
	slowest float32 // their speed, m/s, or zero if there are none
	lag     float32 // how far off the farthest is, metres

	leaving bool          // it has asked to go by an exit
	exit    navmesh.Point // where its leader went, if bereft
	bereft  bool
}

func (r *Runner) join(slot, leader int32) {
	m, l := &r.minds[slot], &r.minds[leader]
	m.leader, m.rank = somebody{l.id, leader}, l.led
	l.led++
	l.keepPaceWith(m.speed, 0)
}

func (m *mind) keepPaceWith(speed, distance float32) {
	if m.slowest == 0 || speed < m.slowest {
		m.slowest = speed
	}
	m.lag = max(m.lag, distance)
}

// part tells a body's companions that it is going. If that is by an exit they go after it;
// otherwise the first of them leads the rest.
func (r *Runner) part(slot int32) {
	gone := &r.minds[slot]
	if gone.led == 0 {
		return
	}
	heir := none
	for i := range r.minds {
		m := &r.minds[i]
		if m.id == 0 || m.leader.id != gone.id {
			continue
		}
		switch m.wake = r.tick; {
		case gone.leaving:
			m.exit, m.bereft = r.crowd.At(slot), true
		case heir == none:
			heir = int32(i)
		default:
			r.join(int32(i), heir)
		}
	}
}

// countHeads tells each leader how those who follow it are keeping up.
func (r *Runner) countHeads() {
	for i := range r.minds {
		r.minds[i].slowest, r.minds[i].lag = 0, 0
	}
	for slot := range r.minds {
		m := &r.minds[slot]
		if r.isThere(m.leader) && m.result == running && (m.memory.other == m.leader || !m.started) {
			r.minds[m.leader.slot].keepPaceWith(m.speed, r.crowd.At(int32(slot)).Pos.Dist(r.crowd.At(m.leader.slot).Pos))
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
