package gateway

import (
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// shared returns how many spots two states of a hazard have in common. Spots never change, so it is enough to see where they lie.
func shared(a, b sim.Hazard) int {
	if a.Name != b.Name || len(a.Spots) == 0 || len(b.Spots) == 0 || &a.Spots[0] != &b.Spots[0] {
		return 0
	}
	return min(len(a.Spots), len(b.Spots))
}

func sameHazard(a, b sim.Hazard) bool {
	return a.Name == b.Name && shared(a, b) == max(len(a.Spots), len(b.Spots))
}

// sendHazards tells a client how the frame's differ from those that it has, if they do.
func (g *Gateway) sendHazards(s *session) {
	v, m, now := &s.view, &g.hazards, g.frame.Hazards
	if v.stale {
		v.hazards = v.hazards[:0]
	}
	if slices.EqualFunc(v.hazards, now, sameHazard) {
		return
	}
	m.Tick, m.Hazards = g.frame.Tick, sized(m.Hazards, len(now))
	for i, h := range now {
		kept := 0
		for _, was := range v.hazards {
			kept = max(kept, shared(was, h))
		}
		spots := m.Hazards[i].Spots[:0]
		for _, spot := range h.Spots[kept:] {
			spots = append(spots, spot.World(g.origin))
		}
		m.Hazards[i] = protocol.Hazard{Name: h.Name, Look: h.Look, Size: float64(h.Size), Kept: uint32(kept), Spots: spots}
	}
	s.out.send(m)
	v.hazards = append(v.hazards[:0], now...)
}
