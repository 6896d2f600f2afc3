package gateway

import (
	"cmp"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const statusPeriod = 10 // ticks between reports of the clock and the pool

// Absorb takes every tick's frame, which must stay valid until the next, and keeps its events for those near them.
func (g *Gateway) Absorb(f *sim.Frame) {
	g.frame = f
	g.tick.Store(f.Tick)
	g.announceClosures(f)
	g.work = time.Since(g.began).Seconds()
	g.sendResults(f.Results)
	g.Answer(f.Answers)
	if len(f.Events)+len(f.Fired) == 0 {
		return
	}
	for _, s := range g.members {
		g.keepEvents(s, f)
	}
}

// Publish sends the last frame to each client that is due a delta.
// It may be called for only some frames, or again for the same one.
func (g *Gateway) Publish() {
	g.admit()
	if len(g.members) == 0 || g.frame == nil {
		return
	}
	g.tracker.follow(g.frame)
	g.grid.fill(g.frame.People)
	for _, s := range g.members {
		if at := g.outlook(s); s.view.outdated(g.frame.Tick, at) && g.due(s) {
			g.sendDelta(s, at)
		}
	}
}

// outlook is where a client sees from.
type outlook struct {
	self   protocol.Self // zero without a body
	placed bool          // false for a spectator before their first camera, and a player before their first tick
	centre geom.Vec2
	reach  float32

	vantage *vantage // nil for one who sees from one place only
}

func (g *Gateway) outlook(s *session) outlook {
	at := outlook{reach: float32(cmp.Or(s.hello.Range, g.reach))}
	if g.frame.Detail > 0 {
		at.reach = min(at.reach, g.frame.Detail)
	}
	if i, ok := slices.BinarySearchFunc(g.frame.Players, s.key, byKey); ok {
		p := &g.frame.Players[i]
		at.self = protocol.Self{ID: p.ID, Seq: p.Seq, At: [3]float32{p.Pos.X, p.Pos.Y, p.Pos.Z}, Poly: p.Poly}
		at.placed, at.centre = true, p.Pos.Flat()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.looking {
		at.placed, at.centre = true, geom.Local(s.camera.Eye, g.origin).Flat()
	}
	if s.hello.Role == protocol.RoleHost || s.hello.Overview || s.access == hostAccess && s.host.key != 0 {
		at.vantage = s.host.locate(g.frame, s.hello.Overview)
	}
	return at
}

func byKey(p sim.Player, key uint32) int { return cmp.Compare(p.Key, key) }

func (g *Gateway) due(s *session) bool {
	s.mu.Lock()
	due, stalled := s.flow.due(s.out.backlog())
	if due {
		g.delta.N = s.flow.next()
	}
	s.mu.Unlock()
	if s.view.held = !due; !due {
		g.heldDeltas.Add(1)
	}
	if stalled > g.limits.silence {
		s.out.close(protocol.CloseSlow, "the client stopped acknowledging deltas")
	}
	return due
}

func (g *Gateway) sendDelta(s *session, at outlook) {
	f, d, v := g.frame, &g.delta, &s.view
	d.Tick, d.Self, d.Status, d.Events = f.Tick, at.self, nil, v.events[:min(len(v.events), eventsADelta)]
	if !v.started || v.stale || f.Tick-v.statusTick >= statusPeriod {
		g.status = protocol.Status{Clock: f.Clock, Live: uint32(f.Live), Pool: uint32(f.Pool)}
		if n := oneIn(len(f.People)); s.hello.Overview {
			g.status.Work, g.status.OneIn = g.work, n
		}
		d.Status, v.statusTick = &g.status, f.Tick
	}
	g.sendHazards(s)
	if at.vantage == nil {
		v.update(d, at, g.grid.around(at), nil, &g.tracker)
	} else {
		found := g.survey.look(&g.grid, f, at)
		v.update(d, at, found, g.survey.distance, &g.tracker)
	}
	s.out.send(d)
	v.events = slices.Delete(v.events, 0, len(d.Events))
	g.deltas.Add(1)
}
