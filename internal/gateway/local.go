package gateway

import (
	"errors"
	"net/netip"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// Local is a host in the same program: a session with no socket. It is for one goroutine at a time.
type Local struct {
	gateway *Gateway
	session *session
	decoder protocol.Decoder
	spent   batch
}

// Attach joins as a host. The caller must [Local.Detach] once [Local.Done] is closed.
func (g *Gateway) Attach(hello protocol.Hello) (*Local, error) {
	s, why := g.connect(netip.Prefix{})
	if s == nil {
		return nil, errors.New(why.reason)
	}
	s.access, hello.Role = hostAccess, protocol.RoleHost
	g.welcome(s, &hello)
	l := &Local{gateway: g, session: s}
	if err := l.Err(); err != nil {
		l.Detach()
		return nil, err
	}
	return l, nil
}

// Send takes a [protocol.Players] or a [protocol.Command], and keeps no reference to it.
func (l *Local) Send(m protocol.Message) error {
	if err := l.Err(); err != nil {
		return err
	}
	copied, err := l.decoder.Decode(new(protocol.Encoder).Append(nil, m))
	if err != nil {
		return err
	}
	l.gateway.receiveHost(l.session, copied)
	return l.Err()
}

// Receive gives each message that is waiting to take, and acknowledges the deltas.
func (l *Local) Receive(take func(protocol.Message) error) {
	s, from := l.session, 0
	l.spent = s.out.take(l.spent)
	for _, to := range l.spent.ends {
		m, err := l.decoder.Decode(l.spent.data[from:to])
		if from = to; err == nil {
			err = take(m)
		}
		if delta, ok := m.(*protocol.Delta); ok && err == nil {
			s.mu.Lock()
			err = s.flow.acknowledge(delta.N)
			s.mu.Unlock()
		}
		if err != nil {
			s.out.close(protocol.CloseBadMessage, err.Error())
			return
		}
	}
}

// Waiting tells of something to [Local.Receive]. Any goroutine may use it, and the next three.
func (l *Local) Waiting() <-chan struct{} { return l.session.out.wake }

// Done is closed when the session has ended.
func (l *Local) Done() <-chan struct{} { return l.session.out.done }

// Close ends the session.
func (l *Local) Close() { l.session.out.close(websocket.CloseNormalClosure, "the host is closed") }

// Err returns why the session ended, or nil while it lasts.
func (l *Local) Err() error {
	if why, closed := l.session.out.closed(); closed {
		return errors.New(why.reason)
	}
	return nil
}

// Detach lets go of a session that has ended.
func (l *Local) Detach() { l.gateway.disconnect(l.session) }
