package behavior

import (
	"math/bits"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/knowledge"
)

// Broadcast has everybody whom hears accepts hear a signal in the coming tick. It has no sender.
func (r *Runner) Broadcast(signal string, hears func(kind int, at geom.Vec3) bool) {
	bit := r.bitOf(signal)
	for slot := range int32(len(r.minds)) {
		if m := &r.minds[slot]; m.id != 0 && hears(m.person.Kind, r.crowd.At(slot).Pos) {
			r.hear(slot, signal, bit, somebody{}, r.crowd.At(slot).Pos)
		}
	}
}

// SignalTo is [Runner.Broadcast] to one mind.
func (r *Runner) SignalTo(slot int32, signal string) {
	r.hear(slot, signal, r.bitOf(signal), somebody{}, r.crowd.At(slot).Pos)
}

// bitOf returns a signal's bit of senses.heard, or zero if no behaviour mentions it.
func (p *Program) bitOf(signal string) uint64 {
	if i := slices.Index(p.signals, signal); i >= 0 {
		return 1 << i
	}
	return 0
}

func (r *Runner) hear(slot int32, signal string, bit uint64, sender somebody, from geom.Vec3) {
	if r.aware != nil && signal == r.knowable.Alarm {
		r.learn(slot, knowledge.Fact{Kind: knowledge.Alarmed})
	}
	if m := &r.minds[slot]; bit != 0 {
		m.heard |= bit
		m.sender, m.sentFrom, m.wake = sender, from, r.tick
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
