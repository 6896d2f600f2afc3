package gateway

import (
	"fmt"
	"net/netip"
	"sync"

	"github.com/throng-crowd/throng/protocol"
)

// session is one client.
type session struct {
	hello    protocol.Hello
	from     netip.Prefix // see [sourceOf]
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
