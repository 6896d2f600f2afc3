package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Broadcast has everybody whom hears accepts hear a signal in the coming tick. It has no sender.
func (r *Runner) Broadcast(signal string, hears func(kind int, at geom.Vec3) bool) {
	bit := slices.Index(r.signals, signal)
	if bit < 0 {
		return
	}
	for slot := range r.minds {
		if m := &r.minds[slot]; m.id != 0 && hears(m.person.Kind, r.crowd.At(int32(slot)).Pos) {
			m.heard |= 1 << bit
			m.sender, m.sentFrom, m.wake = somebody{}, r.crowd.At(int32(slot)).Pos, r.tick
		}
	}
}

// Heeds reports whether any condition listens for a signal.
func (p *Program) Heeds(signal string) bool { return slices.Contains(p.heeded, signal) }
