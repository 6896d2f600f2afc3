package server

import (
	"sync"

	"github.com/throng-crowd/throng/internal/gateway"
	"github.com/throng-crowd/throng/protocol"
)

// maxUncollected is how many results, and how many events, a [Host] keeps: the latest.
const maxUncollected = 1 << 16

// HostOptions are the choices of [Server.Host].
type HostOptions struct {
	Range    float64 // metres round each player out to which to be shown people, up to 500; zero is the world's
	Overview bool    // see [protocol.Hello.Overview]
}

// Host is the host role for the game that embeds the server. It needs no token and no socket, and what
// it sends goes into the next tick. Once [Server.Step] has returned, it shows that tick.
// Its methods are safe for concurrent use, and may be called from a game's [Action].
type Host struct {
	link *gateway.Local

	mu      sync.Mutex
	replica protocol.Replica
	sent    uint32
	results []*protocol.Result
	events  []protocol.Event
}

// Host joins the world as a host. There may be several.
func (s *Server) Host(o HostOptions) (*Host, error) {
	hello := protocol.Hello{Name: "embedded", Range: o.Range, Overview: o.Overview}
	if err := protocol.Check(&hello); err != nil {
		return nil, err
	}
	link, err := s.gateway.Attach(hello)
	if err != nil && s.life.Err() != nil {
		return nil, ErrClosed
	} else if err != nil {
		return nil, err
	}
	h := &Host{link: link}
	go h.keepUp()
	return h, nil
}

// keepUp reads while the game does not, so that one that looks seldom is not taken for a stalled client.
func (h *Host) keepUp() {
	defer h.link.Detach()
	for {
		select {
		case <-h.link.Waiting():
			h.View(func(*protocol.Replica) {})
		case <-h.link.Done():
			return
		}
	}
}

func (h *Host) take(m protocol.Message) error {
	switch m := m.(type) {
	case *protocol.Delta:
		h.events = append(h.events, m.Events...)
		h.events = h.events[max(0, len(h.events)-maxUncollected):]
	case *protocol.Result:
		h.results = append(h.results[max(0, len(h.results)+1-maxUncollected):], m)
	}
	return h.replica.Apply(m)
}

// Place says where the game's players are. A pose that the wire could not carry is an error, and then none is taken.
func (h *Host) Place(poses ...protocol.PlayerPose) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.link.Send(&protocol.Players{Poses: poses})
}

// Drop takes one of the game's players out of the world.
func (h *Host) Drop(key uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.link.Send(&protocol.Players{Gone: []uint32{key}})
}

// Send gives a command, and returns the N that it filled in. The result comes from [Host.Results].
func (h *Host) Send(command protocol.Command) (n uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sent++
	command.N = h.sent
	if err := h.link.Send(&command); err != nil {
		h.take(&protocol.Result{N: command.N, Tick: h.replica.Tick(), Refused: protocol.RefusedInvalid, Text: err.Error()})
	}
	return command.N
}

// Results returns those that have come since the last call.
func (h *Host) Results() (results []*protocol.Result) {
	h.View(func(*protocol.Replica) { results, h.results = h.results, nil })
	return results
}

// Events returns those that have happened since the last call, oldest first.
func (h *Host) Events() (events []protocol.Event) {
	h.View(func(*protocol.Replica) { events, h.events = h.events, nil })
	return events
}

// View calls read with the replica of what the host sees. Read must not keep it, or call the Host.
func (h *Host) View(read func(*protocol.Replica)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.link.Receive(h.take)
	read(&h.replica)
}

// Err returns why the host was ended, or nil while it lasts.
func (h *Host) Err() error { return h.link.Err() }

// Close takes the game's players out of the world, and releases its NPCs.
func (h *Host) Close() { h.link.Close() }
