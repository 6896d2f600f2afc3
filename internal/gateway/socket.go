package gateway

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// ServeHTTP takes a WebSocket, and returns when it has closed.
func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case !g.Allows(r):
		http.Error(w, "pages from this origin may not connect; add it to the server's origins", http.StatusForbidden)
		return
	case !websocket.IsWebSocketUpgrade(r) || !slices.Contains(websocket.Subprotocols(r), protocol.Subprotocol):
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, "this is a WebSocket, and speaks the subprotocol "+protocol.Subprotocol, http.StatusUpgradeRequired)
		return
	}
	// Compression stays off: the library's read limit would count compressed bytes.
	upgrader := websocket.Upgrader{Subprotocols: []string{protocol.Subprotocol}, CheckOrigin: g.Allows, HandshakeTimeout: g.limits.hello}
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	s, why := g.connect(sourceOf(r.RemoteAddr))
	if s == nil {
		socket.SetReadDeadline(time.Now().Add(g.limits.farewell))
		g.sendClose(socket, why)
		drain(socket)
		socket.Close()
		g.ended(why)
		return
	}
	defer g.disconnect(s)
	g.serve(s, socket)
	why, _ = s.out.closed()
	g.ended(why)
	g.options.Logger.Info("client left", "address", r.RemoteAddr, "name", s.hello.Name, "code", why.code, "why", why.reason)
}

func (g *Gateway) ended(why closing) {
	if g.options.Ended != nil {
		g.options.Ended(why.code)
	}
}

// serve runs a connection. However it ends, the outbox is closed first, then the client is told why and given
// a moment to close its side: closing on unread bytes would reset the connection, and lose the reason.
func (g *Gateway) serve(s *session, socket *websocket.Conn) {
	var others sync.WaitGroup
	read := make(chan struct{})
	others.Go(func() { g.write(s, socket) })
	others.Go(func() {
		defer socket.Close()
		<-s.out.done
		patience := time.NewTimer(g.limits.farewell)
		defer patience.Stop()
		why, _ := s.out.closed()
		g.sendClose(socket, why)
		select {
		case <-read:
		case <-patience.C:
		}
	})
	why := g.read(s, socket)
	s.out.close(why.code, why.reason)
	drain(socket)
	close(read)
	others.Wait()
}

func (g *Gateway) sendClose(socket *websocket.Conn, why closing) {
	const room = 123 // bytes of reason in a close frame
	if why.code == websocket.CloseAbnormalClosure {
		return // nobody is there, and that code may not be sent
	}
	reason := strings.ToValidUTF8(why.reason[:min(len(why.reason), room)], "")
	socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(why.code, reason), time.Now().Add(g.limits.farewell))
}

func drain(socket *websocket.Conn) {
	for {
		if _, _, err := socket.NextReader(); err != nil {
			return
		}
	}
}

// read takes messages until the session is to end, and returns why, unless the outbox already knows.
func (g *Gateway) read(s *session, socket *websocket.Conn) closing {
	var (
		decoder protocol.Decoder
		data    bytes.Buffer
	)
	heard := func() { socket.SetReadDeadline(time.Now().Add(g.limits.silence)) }
	g.meterControls(s, socket, heard)
	socket.SetReadDeadline(time.Now().Add(g.limits.hello))
	for greeted := false; ; greeted = true {
		if why := readMessage(socket, &data, s.access.longestMessage(), greeted); why.code != 0 {
			return why
		}
		g.received.Add(int64(data.Len()))
		m, err := decoder.Decode(data.Bytes())
		hello, isHello := m.(*protocol.Hello)
		switch {
		case err != nil:
			return closing{protocol.CloseBadMessage, err.Error()}
		case greeted:
			g.receive(s, m)
		case !isHello:
			return closing{protocol.CloseBadMessage, "the first message must be a hello"}
		default:
			if g.greet(s, hello); s.welcomed {
				g.options.Logger.Info("client joined", "address", socket.RemoteAddr().String(), "name", s.hello.Name, "role", hello.Role)
			}
		}
		if why, closed := s.out.closed(); closed {
			return why
		}
		heard()
	}
}

// meterControls makes WebSocket pings and pongs count as messages. Once the client has been welcomed,
// a pong is a sign of life.
func (g *Gateway) meterControls(s *session, socket *websocket.Conn, heard func()) {
	answer := socket.PingHandler()
	socket.SetPingHandler(func(data string) error {
		if !g.charge(s) {
			return nil
		}
		return answer(data)
	})
	socket.SetPongHandler(func(string) error {
		if g.charge(s) && s.welcomed {
			heard()
		}
		return nil
	})
}

// readMessage has its own limit, since the library's closes without a reason.
func readMessage(socket *websocket.Conn, data *bytes.Buffer, longest int, greeted bool) closing {
	data.Reset()
	kind, r, err := socket.NextReader()
	if err == nil {
		_, err = data.ReadFrom(io.LimitReader(r, int64(longest)+1))
	}
	switch {
	case timedOut(err) && greeted:
		return closing{protocol.CloseSlow, "the client fell silent"}
	case timedOut(err):
		return closing{protocol.CloseSlow, "no hello came in time"}
	case saidGoodbye(err):
		return closing{websocket.CloseNormalClosure, "the client hung up"}
	case err != nil:
		return closing{websocket.CloseAbnormalClosure, "the connection broke"}
	case kind != websocket.BinaryMessage:
		return closing{protocol.CloseBadMessage, "messages must be binary msgpack, not text"}
	case data.Len() > longest:
		return closing{websocket.CloseMessageTooBig, fmt.Sprintf("a message may have %d bytes at most", longest)}
	}
	return closing{}
}

func saidGoodbye(err error) bool {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	return ok && closed.Code != websocket.CloseAbnormalClosure
}

func timedOut(err error) bool {
	if err == nil {
		return false
	}
	var network net.Error
	return errors.As(err, &network) && network.Timeout()
}

func (g *Gateway) write(s *session, socket *websocket.Conn) {
	// Pings keep a paused world's clients alive: even a page in a hidden tab answers them.
	pings := time.NewTicker(g.limits.silence / 3)
	defer pings.Stop()
	b := newBatch()
	for {
		var err error
		select {
		case <-s.out.done:
			return
		case <-pings.C:
			err = socket.WriteControl(websocket.PingMessage, nil, time.Now().Add(g.limits.silence))
		case <-s.out.wake:
			b = s.out.take(b)
			err = g.writeBatch(socket, b)
		}
		if timedOut(err) {
			s.out.close(protocol.CloseSlow, "the client stopped reading")
		} else if err != nil {
			return // only the reader can tell whether the client said goodbye first
		}
	}
}

func (g *Gateway) writeBatch(socket *websocket.Conn, b batch) error {
	from := 0
	for _, to := range b.ends {
		socket.SetWriteDeadline(time.Now().Add(g.limits.silence))
		if err := socket.WriteMessage(websocket.BinaryMessage, b.data[from:to]); err != nil {
			return err
		}
		g.sent.Add(int64(to - from))
		from = to
	}
	return nil
}
