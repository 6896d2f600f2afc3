package server

import (
	"time"

	"github.com/throng-crowd/throng/protocol"
)

const (
	tickLength = time.Duration(TickSeconds * float64(time.Second))
	mostLate   = 250 * time.Millisecond // that is made up for by ticks back to back; the rest is lost
	loadWindow = time.Second            // over which the speed is measured
	keepingUp  = 0.95                   // the share of a window's ticks that is as good as all
)

// metronome says when each tick is due. Lateness is made up for only so far, so an overloaded
// world slows down and does not spiral.
type metronome struct {
	due     time.Time
	period  time.Duration
	unsent  time.Duration // of real time since the last tick that was published
	managed float64       // the speed while overloaded, and otherwise zero

	since   time.Time // the start of the window, and in it:
	ticks   int
	lost    bool
	wasSlow bool // of the window before
}

func (m *metronome) reset(pace protocol.Pace, now time.Time) {
	period := tickLength
	if !pace.Paused {
		period = time.Duration(float64(tickLength) / pace.Speed)
	}
	// Keeping the time of the last tick stops a stream of changes from putting off the next for ever.
	due := m.due.Add(period - m.period)
	if due.Before(now) {
		due = now
	}
	*m = metronome{due: due, period: period, unsent: tickLength, since: now}
}

// publishes reports whether the tick that is due goes to the clients. A fast world sends no more than one in real time.
func (m *metronome) publishes() bool {
	period := m.period
	if m.managed > 0 {
		period = time.Duration(float64(tickLength) / m.managed)
	}
	if m.unsent += period; m.unsent < tickLength {
		return false
	}
	m.unsent %= tickLength
	return true
}

// advance notes that a tick has just ended, and returns how many ticks are skipped that clients were expecting.
func (m *metronome) advance(now time.Time) (skipped int) {
	m.due, m.ticks = m.due.Add(m.period), m.ticks+1
	if earliest := now.Add(-mostLate); m.due.Before(earliest) {
		if m.managed == 0 {
			skipped = int(earliest.Sub(m.due)/m.period) + 1
		}
		m.due, m.lost = earliest, true
	}
	if now.Sub(m.since) >= loadWindow {
		m.measure(now)
	}
	return skipped
}

func (m *metronome) measure(now time.Time) {
	// One slow window is a hiccup, or a laptop that slept.
	window := now.Sub(m.since)
	slow := m.lost && float64(m.ticks)*float64(m.period) < keepingUp*float64(window)
	m.managed = 0
	if slow && m.wasSlow {
		m.managed = float64(m.ticks) * TickSeconds / window.Seconds()
	}
	m.since, m.ticks, m.lost, m.wasSlow = now, 0, false, slow
}
