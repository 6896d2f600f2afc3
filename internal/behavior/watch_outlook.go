package behavior

import "github.com/throng-crowd/throng/internal/crowd"

// Expectant reports whether any mind waits for a time to come, so that a still world may yet move.
func (r *Runner) Expectant() bool {
	for slot := range r.minds {
		m := &r.minds[slot]
		if m.id == 0 {
			continue
		}
		s := &r.states[m.current]
		pending := func(tick uint32) bool { return tick > r.tick && tick != never }
		if m.rouse != 0 || pending(m.until) || pending(m.memory.resume) || s.timed || len(s.alarms) > 0 && pending(m.entered+s.alarms[len(s.alarms)-1]) {
			return true
		}
	}
	return r.menaced()
}

// Plight reports whether a mind wants to get somewhere, and whether it has found that it cannot.
func (r *Runner) Plight(slot int32) (going, thwarted bool) {
	m, status := &r.minds[slot], r.crowd.Status(slot)
	_, leaves := r.states[m.current].task.(*leaving)
	thwarted = m.result == unreachable || m.result == stuck || leaves && m.result == missing
	return status == crowd.Walking || status == crowd.Stuck || status == crowd.Routing, thwarted
}
