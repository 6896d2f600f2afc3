package clienttest

import (
	"context"
	"net"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/rng"
)

// Proxy is a slow and unreliable network in front of a server.
type Proxy struct {
	// URL stands for the server's.
	URL string

	delay, jitter time.Duration
	running       sync.WaitGroup

	mu     sync.Mutex
	target string
	life   context.Context // of the connections that are open now
	cut    context.CancelFunc
}

// NewProxy returns a proxy that holds all bytes back, in each direction, by the delay and up to the jitter more.
func NewProxy(t testing.TB, server string, delay, jitter time.Duration) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{URL: "ws://" + listener.Addr().String() + "/ws", delay: delay, jitter: jitter, cut: func() {}}
	p.Point(server)
	p.running.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			p.running.Go(func() { p.carry(near) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		p.Point("")
		p.running.Wait()
	})
	return p
}

// Point cuts every connection, and leads new ones to the server at a URL. With none, they are hung up on.
func (p *Proxy) Point(server string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut()
	p.life, p.cut = context.WithCancel(context.Background())
	p.target = ""
	if u, err := url.Parse(server); err == nil {
		p.target = u.Host
	}
}

func (p *Proxy) carry(near net.Conn) {
	defer near.Close()
	p.mu.Lock()
	target, life := p.target, p.life
	p.mu.Unlock()
	if target == "" {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	defer context.AfterFunc(life, func() { near.Close(); far.Close() })()
	var pipes sync.WaitGroup
	p.pipe(&pipes, near, far, rng.New(1))
	p.pipe(&pipes, far, near, rng.New(2))
	pipes.Wait()
}

// pipe copies in order, as TCP does: a late piece holds up those behind it.
func (p *Proxy) pipe(running *sync.WaitGroup, from, to net.Conn, r rng.Stream) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1024)
	running.Go(func() {
		defer to.Close()
		for next := range pieces {
			time.Sleep(time.Until(next.due))
			_, _ = to.Write(next.data) // the other direction's read sees the failure too
		}
	})
	running.Go(func() {
		defer close(pieces)
		for {
			data := make([]byte, 32<<10)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			pieces <- piece{data[:n], time.Now().Add(p.delay + time.Duration(r.Float64()*float64(p.jitter)))}
		}
	})
}
