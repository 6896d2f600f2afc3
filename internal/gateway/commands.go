package gateway

import (
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// The limits of one client's commands.
const (
	maxCommands   = 4096 // waiting, and as many routes
	commandsATick = 256
	routesATick   = 8
	signalPeriod  = time.Second // between signals, without the host token
	maxName       = 1024        // bytes, which bounds the search for a name that was meant
)

// Control carries out the commands that are not the simulation's, and reports whether this is one.
// If so it calls reply once, from any goroutine. It is called by the client's reader, and must not wait.
type Control func(c *protocol.Command, reply func(protocol.Result)) (taken bool)

// SetControl must come before the first client.
func (g *Gateway) SetControl(control Control) { g.hosts.control = control }

func (g *Gateway) takeCommand(s *session, c *protocol.Command) {
	reply := func(r protocol.Result) {
		r.N, r.Tick = c.N, g.tick.Load()
		s.out.send(&r)
	}
	trusted := s.access == hostAccess
	switch {
	case !trusted && (c.Do != protocol.DoSignal || c.ID != 0 || c.At != nil):
		reply(protocol.Result{Refused: protocol.RefusedDenied, Text: g.whyNotHost()})
	case len(c.Name) > maxName || len(c.Text) > maxName:
		reply(protocol.Result{Refused: protocol.RefusedInvalid, Text: `"name" and "text" may have 1024 bytes at most`})
	case !trusted && time.Since(s.host.signalled) < signalPeriod:
		reply(protocol.Result{Refused: protocol.RefusedBusy, Text: "send one signal a second at most"})
	case trusted && g.hosts.control != nil && g.hosts.control(c, reply):
	case !s.queue(c):
		reply(protocol.Result{Refused: protocol.RefusedBusy, Text: "too many commands are waiting; send it again once some have their results"})
	default:
		s.host.signalled = time.Now()
	}
}

func (s *session) queue(c *protocol.Command) (fits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list, most := &s.host.commands, maxCommands
	if c.Do == protocol.DoRoute {
		list = &s.host.routes
	} else if s.access != hostAccess {
		most = 1
	}
	if fits = len(*list) < most; fits {
		*list = append(*list, *c)
		(*list)[len(*list)-1].Area = nil // only a control reads it
	}
	return fits
}

// gatherCommands needs the session's lock.
func (g *Gateway) gatherCommands(s *session) {
	h := &s.host
	n := min(len(h.commands), commandsATick)
	if n > 0 && h.key == 0 {
		h.key = g.newKey()
	}
	for _, c := range h.commands[:n] {
		g.inputs.Commands = append(g.inputs.Commands, sim.Command{By: h.key, Trusted: s.access == hostAccess, Command: c})
		g.hosts.senders = append(g.hosts.senders, s)
	}
	h.commands = slices.Delete(h.commands, 0, n)
}

// sendResults takes those of the last inputs' commands, which are in the same order.
func (g *Gateway) sendResults(results []protocol.Result) {
	for i := range results {
		g.hosts.senders[i].out.send(&results[i])
	}
	clear(g.hosts.senders)
}
