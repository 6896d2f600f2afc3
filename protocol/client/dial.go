// Package client connects to a Throng server and keeps a replica of the crowd.
//
// [Dial] returns a [Conn], which reads and acknowledges in the background. Each frame, draw what
// [Conn.Poses] gives. Each tick, a player calls [Conn.Move]; a spectator calls [Conn.Look] when the
// camera moves; a host calls [Conn.Place] and [Conn.Do]. [Conn.Fetch] downloads the level and the
// characters. [Conn.Done] tells of a lost connection; dial again with [Options.Resume] to come back.
//
// Structs here gain fields, so write their literals with field names.
package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// The causes that [errors.Is] finds in the errors of [Dial] and [Conn.Err].
var (
	ErrNoServer = errors.New("no server")          // nothing answered; it may yet
	ErrRefused  = errors.New("refused")            // a server answered, and will not have this client
	ErrProtocol = errors.New("protocol mismatch")  // what answered does not speak this version of the wire
	ErrLost     = errors.New("connection lost")    // after a good start; dialling again may mend it
	ErrClosed   = errors.New("the client is shut") // by [Conn.Close]
)

// Options are the choices of [Dial]. The zero value joins as a player, and keeps no cache.
type Options struct {
	Role     protocol.Role
	Name     string  // for the server's log
	Token    string  // if the server asks for one
	Range    float64 // metres out to which to be sent people; zero leaves it to the server
	Overview bool    // see [protocol.Hello.Overview]
	Cache    string  // a folder in which [Conn.Fetch] keeps assets

	// Resume is the Resume of a lost connection's [Conn.Welcome]. Within 30 s of the loss it gets the
	// player their body back; later, they join afresh. The new welcome's Resumed says which.
	Resume string

	// Transport gives the Proxy, DialContext and TLSClientConfig of the socket and of downloads.
	// Nil dials directly, or through the environment's proxy.
	Transport *http.Transport
}

const (
	handshakeTimeout = 10 * time.Second
	maxMessage       = 32 << 20 // bytes
)

// Dial joins the server at an address such as ws://127.0.0.1:7777/ws, or just 127.0.0.1:7777.
// The context bounds the joining, not the connection. Errors are one line, fit to show to a user.
func Dial(ctx context.Context, address string, o Options) (*Conn, error) {
	u, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	c := newConn(u, o)
	limited, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	if err := c.join(limited, o); err != nil {
		if c.socket != nil {
			c.socket.Close()
		}
		return nil, cmp.Or(ctx.Err(), err)
	}
	c.start()
	return c, nil
}

func parseAddress(address string) (*url.URL, error) {
	full := strings.TrimSpace(address)
	if !strings.Contains(full, "://") {
		full = "ws://" + full
	}
	u, err := url.Parse(full)
	if err == nil {
		u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	}
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "ws" && u.Scheme != "wss" {
		return nil, fmt.Errorf("%q is not a server's address; write it as ws://127.0.0.1:7777/ws", address)
	}
	if u.Path == "" || strings.HasSuffix(u.Path, "/") {
		u.Path = strings.TrimSuffix(u.Path, "/") + "/ws"
	}
	return u, nil
}

func (c *Conn) join(ctx context.Context, o Options) error {
	stop := func() bool { return true }
	dial := c.transport.DialContext
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	dialer := websocket.Dialer{
		Proxy:           c.transport.Proxy,
		TLSClientConfig: plainHTTP(c.transport.TLSClientConfig),
		Subprotocols:    []string{protocol.Subprotocol},
		NetDialContext: func(dialing context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(dialing, network, address)
			if err != nil {
				return nil, err
			}
			stop = context.AfterFunc(ctx, func() { conn.Close() })
			return &counted{conn, c}, nil
		},
	}
	defer func() { stop() }()
	socket, response, err := dialer.DialContext(ctx, c.url.String(), nil)
	if err != nil {
		return c.dialError(response, err)
	}
	c.socket = socket
	if socket.Subprotocol() != protocol.Subprotocol {
		return c.errorf(ErrProtocol, "it does not speak %s; use a client and a server of the same version", protocol.Subprotocol)
	}
	socket.SetReadLimit(maxMessage)
	if err := c.greet(o); err != nil {
		return err
	}
	if !stop() {
		return c.errorf(ErrNoServer, "it did not answer in time")
	}
	return nil
}

// plainHTTP keeps HTTP/2, which a transport may offer, out of a WebSocket's handshake.
func plainHTTP(config *tls.Config) *tls.Config {
	if config = config.Clone(); config != nil {
		config.NextProtos = nil
	}
	return config
}

func (c *Conn) greet(o Options) error {
	hello := &protocol.Hello{Role: cmp.Or(o.Role, protocol.RolePlayer), Name: o.Name, Token: o.Token, Range: o.Range, Overview: o.Overview, Resume: o.Resume}
	// A server that is full closes at once: its reason, read next, says more than a failed write.
	c.socket.WriteMessage(websocket.BinaryMessage, new(protocol.Encoder).Append(nil, hello))
	_, data, err := c.socket.ReadMessage()
	if err != nil {
		return c.readError(err, ErrNoServer)
	}
	m, err := new(protocol.Decoder).Decode(data)
	if err != nil {
		return c.errorf(ErrProtocol, "%v", err)
	}
	welcome, ok := m.(*protocol.Welcome)
	if !ok {
		return c.errorf(ErrProtocol, "its first message is not a welcome")
	}
	c.welcome = welcome
	return c.replica.Apply(welcome)
}
