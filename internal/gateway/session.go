package gateway

import (
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// session is one client.
type session struct {
	hello    protocol.Hello
	access   access
	welcomed bool   // under the gateway's lock
	berth    *berth // a player's
	out      outbox
	host     hosting

	// The inbox, which the reader fills and the tick empties.
	mu        sync.Mutex
	intents   intents
	camera    protocol.Camera
	looking   bool // whether the camera is in use
	questions []protocol.Inspect
	flow      flow

	// The reader's own.
	allowance allowance

	// The tick's own.
	key, cameraKey uint32 // by which the simulation knows the body and the camera; zero for none
	view           view
}

// connect makes a session, which must be given to disconnect, or says why not.
func (g *Gateway) connect() (*session, closing) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.closed:
		return nil, closing{websocket.CloseGoingAway, shuttingDown}
	case len(g.sessions) >= 2*g.limits.clients:
		return nil, closing{protocol.CloseFull, "too many are connecting at once; try again later"}
	}
	s := &session{allowance: allowance{messages: messageBurst, at: time.Now(), tick: g.tick.Load()}}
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

// receive takes a message after the hello, and closes the session if it breaks the rules.
func (g *Gateway) receive(s *session, m protocol.Message) {
	if !g.charge(s) || g.receiveHost(s, m) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	switch m := m.(type) {
	case *protocol.Intent:
		err = s.takeIntent(m)
	case *protocol.Camera:
		s.camera, s.looking = *m, !m.Off
	case *protocol.Ack:
		err = s.flow.acknowledge(m.N)
	case *protocol.Ping:
		s.out.send(&protocol.Pong{N: m.N})
	case *protocol.Inspect:
		if s.questions = append(s.questions, *m); len(s.questions) > maxQuestions {
			s.out.close(protocol.CloseFlood, "too many questions; wait for the answers")
		}
	case *protocol.Hello:
		err = fmt.Errorf("hello comes only once")
	}
	if err != nil {
		s.out.close(protocol.CloseBadMessage, err.Error())
	}
}

func (s *session) takeIntent(m *protocol.Intent) error {
	if s.hello.Role != protocol.RolePlayer {
		return fmt.Errorf("a %s has no body to send intents for; send a camera", s.hello.Role)
	}
	if err := s.flow.acknowledge(m.Ack); err != nil {
		return err
	}
	return s.intents.push(m)
}

// charge counts a message against the client's allowance, and closes the session if that is spent.
func (g *Gateway) charge(s *session) bool {
	cost := 1.0
	if s.access == hostAccess {
		cost /= hostShare
	}
	allowed := s.allowance.draw(cost, time.Now(), g.tick.Load())
	if !allowed {
		s.out.close(protocol.CloseFlood, "too many messages; send one intent a tick")
	}
	return allowed
}

// allowance is how many more messages a client may send at once.
type allowance struct {
	messages float64
	at       time.Time
	tick     uint32
}

func (a *allowance) draw(cost float64, now time.Time, tick uint32) bool {
	earned := messagesASecond*now.Sub(a.at).Seconds() + messagesATick*float64(tick-a.tick)
	a.messages, a.at, a.tick = min(a.messages+earned, messageBurst)-cost, now, tick
	return a.messages >= 0
}
