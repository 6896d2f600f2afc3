package behavior

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/note"
)

// stay gives a state its behaviour's stay. A study then samples the urge to leave, which companions share.
func (c *compiler) stay(s *state) {
	s.stay = c.Behaviors[s.behavior].Stay
	if s.stay != nil || s.followsLeader() && c.anyStay() {
		c.useDispersal()
		c.sample(s.behavior, note.Urge, (*thought).urge)
	}
}

func (c *compiler) anyStay() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Behaviors)), func(b Settings) bool { return b.Stay != nil })
}

// checkUrge warns of an expression that reads an urge which nothing raises.
func (c *compiler) checkUrge(at diag.Scope, reads []string) {
	if slices.Contains(reads, "urge") && !c.anyStay() {
		at.Warnf(`the urge to leave is always 0, since no behaviour has a "stay"; add one, as in "stay": "3m"`)
	}
}

func (s *state) followsLeader() bool {
	f, ok := s.source.Action.(*follow)
	return ok && f.Who == theLeader
}

// accompanies reports whether a mind is following its leader.
func (r *Runner) accompanies(m *mind) bool { return m.memory.other == m.leader && r.isThere(m.leader) }

// feelUrge works out the thinker's urge to leave, which for a companion is its leader's. Without a stay it rests.
func (t *thought) feelUrge() {
	slot, own := t.slot, t.visitor()
	if t.accompanies(t.mind) {
		slot = t.leader.slot
	}
	m, v := &t.minds[slot], &t.visitors.of[slot]
	stay := t.states[m.current].stay
	if stay == nil {
		return
	}
	visits := float32(v.visits)
	if t.tick < v.ended {
		visits -= float32(v.ended-t.tick) / float32(v.ended-v.began)
	}
	urge := stay.Urge(v.patience, float32(seconds(t.tick-m.born)), visits)
	if urge == 1 && own.urge < 1 {
		t.wakeAt(t.tick + 1)
	}
	own.urge = urge
}

func (t *thought) urge() float64 {
	if t.visitors == nil {
		return 0
	}
	return float64(t.visitor().urge)
}

func (t *thought) visits() float64 {
	if t.visitors == nil {
		return 0
	}
	return float64(t.visitor().visits)
}
