// Package memnet is a network in memory, for tests. Under testing/synctest its delays take no
// real time, and do not depend on how busy the machine is.
package memnet

import (
	"context"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/throng-crowd/throng/internal/rng"
)

// Network is a [net.Listener] that is reached only through its own transports, whatever address they dial.
type Network struct {
	accepted chan net.Conn
	closed   chan struct{}
	closing  sync.Once
	carriers sync.WaitGroup
}

// New returns a network that is listening.
func New() *Network { return &Network{accepted: make(chan net.Conn), closed: make(chan struct{})} }

// Link is how a connection behaves, each way.
type Link struct {
	Delay  time.Duration
	Jitter time.Duration // the most that a write takes beyond Delay; as in TCP, those behind it wait
	Seed   uint64
}

// Transport returns a way in over that kind of link.
func (n *Network) Transport(link Link) *http.Transport {
	return &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		client, near := net.Pipe()
		far, server := net.Pipe()
		select {
		case n.accepted <- server:
		case <-n.closed:
			return nil, &net.OpError{Op: "dial", Err: net.ErrClosed}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		n.carry(near, far, link, rng.New(link.Seed, 0))
		n.carry(far, near, link, rng.New(link.Seed, 1))
		return client, nil
	}}
}

type packet struct {
	data []byte
	due  time.Time
}

// window is how many writes a link holds before the writer has to wait.
const window = 256

func (n *Network) carry(from, to net.Conn, link Link, random rng.Stream) {
	packets := make(chan packet, window)
	n.carriers.Go(func() {
		defer close(packets)
		for buffer := make([]byte, 16<<10); ; {
			size, err := from.Read(buffer)
			if err != nil {
				return
			}
			delay := link.Delay + time.Duration(random.Float64()*float64(link.Jitter))
			packets <- packet{slices.Clone(buffer[:size]), time.Now().Add(delay)}
		}
	})
	n.carriers.Go(func() {
		defer to.Close()
		for p := range packets {
			time.Sleep(time.Until(p.due))
			to.Write(p.data) // what follows a closed end is dropped
		}
	})
}

// Accept implements [net.Listener].
func (n *Network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.accepted:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

// Addr implements [net.Listener].
func (n *Network) Addr() net.Addr { return &net.UnixAddr{Net: "memory", Name: "memory"} }

// Close implements [net.Listener]. Connections stay open.
func (n *Network) Close() error {
	n.closing.Do(func() { close(n.closed) })
	return nil
}

// Wait returns once every connection has been closed, and all that was in flight has landed.
func (n *Network) Wait() { n.carriers.Wait() }
