package gateway

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const statusPeriod = 10 // ticks between reports of the clock and the pool

var eventKinds = map[sim.EventKind]string{sim.TriggerEntered: "trigger_entered", sim.TriggerLeft: "trigger_left", sim.Said: "said"}

// Absorb takes every tick's frame, which must stay valid until the next, and keeps its events for those near them.
func (g *Gateway) Absorb(f *sim.Frame) {
	g.frame = f
	g.tick.Store(f.Tick)
	g.announceClosures(f)
	g.Answer(f.Answers)
	if len(f.Events) == 0 {
		return
	}
	for _, s := range g.members {
		at := g.outlook(s)
		for i := range f.Events {
			if e := &f.Events[i]; at.hears(e) {
				s.view.events = append(s.view.events, protocol.Event{
					Kind: eventKinds[e.Kind], Tick: f.Tick, Who: e.Who, Other: e.Other, At: e.At.World(g.origin), Text: e.Text,
				})
			}
		}
		if len(s.view.events) > maxEvents && s.view.held {
			s.out.close(protocol.CloseSlow, "the client fell too far behind the events")
		}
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
}

func (g *Gateway) outlook(s *session) outlook {
	at := outlook{reach: float32(cmp.Or(s.hello.Range, g.reach))}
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
	return at
}

func byKey(p sim.Player, key uint32) int { return cmp.Compare(p.Key, key) }

// hears reports whether the event is for this client. A player is spared other players' triggers.
func (at *outlook) hears(e *sim.Event) bool {
	if at.self.ID != 0 && (e.Kind == sim.TriggerEntered || e.Kind == sim.TriggerLeft) {
		return e.Other == at.self.ID
	}
	return at.placed && e.At.Flat().Dist(at.centre) <= at.reach
}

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
	d.Tick, d.Self, d.Status, d.Events = f.Tick, at.self, nil, v.events
	if !v.started || v.stale || f.Tick-v.statusTick >= statusPeriod {
		g.status = protocol.Status{Clock: f.Clock, Live: uint32(f.Live), Pool: uint32(f.Pool)}
		d.Status, v.statusTick = &g.status, f.Tick
	}
	v.update(d, at, g.grid.around(at), &g.tracker)
	s.out.send(d)
	v.events = v.events[:0]
	g.deltas.Add(1)
}
