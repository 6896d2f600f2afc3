package gateway

import (
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const (
	eventsADelta  = 1 << 15 // the rest wait for the next
	maxHostEvents = 1 << 17 // waiting for a host, and for anybody who keeps up
)

var eventKinds = [...]string{
	sim.TriggerEntered: protocol.EventTriggerEntered, sim.TriggerLeft: protocol.EventTriggerLeft, sim.Said: protocol.EventSaid,
	sim.StateChanged: protocol.EventStateChanged, sim.OrderEnded: protocol.EventOrderEnded, sim.Gone: protocol.EventGone,
}

// keepEvents adds to a client's next delta the frame's events that are for it.
func (g *Gateway) keepEvents(s *session, f *sim.Frame) {
	at, v := g.outlook(s), &s.view
	for _, name := range f.Fired {
		v.events = append(v.events, protocol.Event{Kind: protocol.EventFired, Tick: f.Tick, Text: name})
	}
	for i := range f.Events {
		if e := &f.Events[i]; s.hears(f, &at, e) {
			v.events = append(v.events, protocol.Event{
				Kind: eventKinds[e.Kind], Tick: f.Tick, Who: e.Who, Other: e.Other, At: e.At.World(g.origin), Text: e.Text, N: e.N,
			})
		}
	}
	if len(v.events) > maxHostEvents || len(v.events) > maxEvents && v.held && s.hello.Role != protocol.RoleHost {
		s.out.close(protocol.CloseSlow, "the client fell too far behind the events")
	}
}

// hears reports whether an event is for the client. A player is spared other players' triggers.
func (s *session) hears(f *sim.Frame, at *outlook, e *sim.Event) bool {
	trigger := e.Kind == sim.TriggerEntered || e.Kind == sim.TriggerLeft
	switch {
	case e.For != 0:
		return e.For == s.host.key
	case e.Kind == sim.StateChanged && s.hello.Role != protocol.RoleHost:
		return false
	case at.vantage != nil && at.vantage.pins(f, e.Who), trigger && at.vantage.keyOf(e.Other) != 0:
		return true
	case trigger && at.self.ID != 0:
		return e.Other == at.self.ID
	case at.placed && e.At.Flat().Dist(at.centre) <= at.reach:
		return true
	}
	return at.vantage != nil && slices.ContainsFunc(at.vantage.own, func(p ownPlayer) bool { return e.At.Flat().Dist(p.at) <= at.reach })
}
