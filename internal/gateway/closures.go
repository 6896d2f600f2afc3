package gateway

import (
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// announceClosures tells every client, now and to come, what stands closed, if that has changed.
func (g *Gateway) announceClosures(f *sim.Frame) {
	if f.Closed == g.closures {
		return
	}
	m := &protocol.Closed{Tick: f.Tick}
	for _, c := range f.Closed.All() {
		closure := protocol.Closure{Name: c.Name, Zone: uint32(c.Zone)}
		for _, end := range c.Barriers {
			closure.Barriers = append(closure.Barriers, end.World(g.origin))
		}
		m.Places = append(m.Places, closure)
	}
	g.closures = f.Closed
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.barred = m; m.Places == nil {
		g.barred = nil
	}
	g.broadcast(m)
}
