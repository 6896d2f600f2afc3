package behavior

import (
	"math/bits"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/knowledge"
)

// Broadcast has everybody whom hears accepts hear a signal in the coming tick. It has no sender.
func (r *Runner) Broadcast(signal string, hears func(kind int, at geom.Vec3) bool) {
	var bit uint64
	if i := slices.Index(r.signals, signal); i >= 0 {
		bit = 1 << i
	}
	for slot := range int32(len(r.minds)) {
		m := &r.minds[slot]
		if m.id == 0 || !hears(m.person.Kind, r.crowd.At(slot).Pos) {
			continue
		}
		if r.takeAlarm(slot, signal); bit != 0 {
			m.heard |= bit
			m.sender, m.sentFrom, m.wake = somebody{}, r.crowd.At(slot).Pos, r.tick
		}
	}
}

func (r *Runner) takeAlarm(slot int32, signal string) {
	if r.aware != nil && signal == r.knowable.Alarm {
		r.learn(slot, knowledge.Fact{Kind: knowledge.Alarmed})
	}
}

// TakeSignals appends the signals that minds have sent since the last call.
func (r *Runner) TakeSignals(into []string) []string {
	for ; r.raised != 0; r.raised &= r.raised - 1 {
		into = append(into, r.signals[bits.TrailingZeros64(r.raised)])
	}
	return into
}

// Heeds reports whether any condition listens for a signal.
func (p *Program) Heeds(signal string) bool { return slices.Contains(p.heeded, signal) }
