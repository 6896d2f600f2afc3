package gateway

import (
	"fmt"
	"net/netip"
	"time"

	"github.com/gorilla/websocket"

	"github.com/throng-crowd/throng/protocol"
)

// connect makes a session, which must be given to disconnect, or says why not.
func (g *Gateway) connect(from netip.Prefix) (*session, closing) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch _, fits := g.roomFor(from); {
	case g.closed:
		return nil, closing{websocket.CloseGoingAway, shuttingDown}
	case len(g.sessions) >= 2*g.limits.clients:
		return nil, closing{protocol.CloseFull, "too many are connecting at once; try again later"}
	case !fits:
		return nil, closing{protocol.CloseFull, "too many are connecting from this address at once; try again later"}
	}
	s := &session{from: from, allowance: allowance{messages: messageBurst, at: time.Now(), tick: g.tick.Load()}}
	s.out.init()
	g.sessions[s] = struct{}{}
	g.serving.Add(1)
	return s, closing{}
}

func (g *Gateway) disconnect(s *session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.sessions, s)
	s.out.discard()
	g.serving.Done()
}

// greet answers a hello with a welcome, or by closing the session.
func (g *Gateway) greet(s *session, hello *protocol.Hello) {
	s.access = g.access(hello.Token)
	switch {
	case hello.Role == protocol.RoleHost && s.access != hostAccess:
		s.out.close(protocol.CloseToken, g.whyNotHost())
		return
	case s.access == noAccess:
		s.out.close(protocol.CloseToken, "the token is missing or wrong; ask whoever runs the server for it")
		return
	case hello.Role != protocol.RolePlayer && hello.Role != protocol.RoleSpectator && hello.Role != protocol.RoleHost:
		s.out.close(protocol.CloseRole, fmt.Sprintf("there is no role %.16q here; join as player, spectator or host", hello.Role))
		return
	}
	g.welcome(s, hello)
}

func (g *Gateway) welcome(s *session, hello *protocol.Hello) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return
	}
	resumed := g.reclaim(s, hello)
	if fits, _ := g.roomFor(s.from); !resumed && !fits {
		s.out.close(protocol.CloseFull, fmt.Sprintf("this address has as many clients as it may, %d; close one", g.options.MaxPerAddress))
		return
	}
	if !resumed && !g.makeRoom() {
		s.out.close(protocol.CloseFull, fmt.Sprintf("the server is full, at %d clients; try again later", g.limits.clients))
		return
	}
	s.hello, s.welcomed = protocol.Hello{Role: hello.Role, Name: fmt.Sprintf("%.64s", hello.Name), Range: min(hello.Range, maxRange), Overview: hello.Overview}, true
	s.out.send(&protocol.Welcome{
		TickSeconds: g.options.TickSeconds, Tick: g.tick.Load(), Units: units, Tiers: tiers[:],
		Resume: g.takeBerth(s), Resumed: resumed,
		Capabilities: capabilities, World: *g.world,
	})
	if g.pace != (protocol.Pace{Speed: 1}) {
		s.out.send(&g.pace)
	}
	if g.barred != nil {
		s.out.send(g.barred)
	}
	for _, n := range g.notices {
		s.out.send(n)
	}
	g.arrivals = append(g.arrivals, s)
}
