package population

// sleeper is a source that knows when it will next do anything.
type sleeper interface {
	// idle returns the seconds of the world's clock from its last step until then; +Inf for never.
	idle() float64
}

// Idle reports whether nobody is out, and nothing would happen in a step so many seconds of the world's clock after the last.
func (m *Manager) Idle(seconds float64) bool {
	if m.Live() > 0 {
		return false
	}
	for _, p := range m.plan.populations {
		if s, ok := p.source.(sleeper); p.outlook() != Finished && (!ok || s.idle() <= seconds) {
			return false
		}
	}
	return true
}
