package clienttest

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"testing"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/server"
)

// Remote is a server on a network in memory. Under testing/synctest a game on it takes
// no real time, and goes the same way however busy the machine is.
type Remote struct {
	*server.Server
	network *memnet.Network
}

// NewRemote runs a world until the test ends. It does not watch the world's files.
func NewRemote(t testing.TB, world string) *Remote {
	t.Helper()
	s, err := server.New(t.Context(), server.Options{World: world, NoWatch: true, Workers: 1, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	r, served := &Remote{s, memnet.New()}, make(chan error)
	go func() { served <- s.Serve(t.Context(), r.network) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
		r.network.Wait()
	})
	return r
}

// Proxy stands between a client and a server, and is as slow as its link.
type Proxy struct {
	link memnet.Link

	mu     sync.Mutex
	target *Remote
	open   []net.Conn
}

// Proxy returns a way to the server.
func (r *Remote) Proxy(link memnet.Link) *Proxy { return &Proxy{link: link, target: r} }

// Transport dials through the proxy, whatever the address.
func (p *Proxy) Transport() *http.Transport {
	return &http.Transport{DisableKeepAlives: true, DialContext: p.dial}
}

func (p *Proxy) dial(ctx context.Context, network, address string) (net.Conn, error) {
	p.mu.Lock()
	target := p.target
	p.mu.Unlock()
	if target == nil {
		return nil, &net.OpError{Op: "dial", Err: net.ErrClosed}
	}
	conn, err := target.network.Transport(p.link).DialContext(ctx, network, address)
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.open = append(p.open, conn)
	}
	return conn, err
}

// Point cuts every connection, and leads new ones to a server. With none, they fail.
func (p *Proxy) Point(to *Remote) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.open {
		conn.Close()
	}
	p.target, p.open = to, nil
}
