// Package host runs the client's own server.
package host

import (
	"context"
	"net"
	"strconv"
	"sync/atomic"

	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/server"
)

// Options say what to serve, and where.
type Options struct {
	Server  server.Options
	World   world.Options // with which the server loads the world
	Address string
	AnyPort bool // if the address's port is taken, another will do
}

// Host is a server that runs in the background.
type Host struct {
	*server.Server
	// URL is where a client on this machine joins.
	URL string

	options Options
	baking  atomic.Pointer[progress]
	done    chan struct{}
	err     error
}

type progress struct {
	stage string
	share float32
}

// New returns a host that has yet to start. Until it has, only [Host.Baking] and [Host.World] may be called.
func New(o Options) *Host {
	h := &Host{options: o, done: make(chan struct{})}
	h.baking.Store(&progress{})
	h.options.Server.Progress = func(stage string, done, total int) {
		h.baking.Store(&progress{stage, float32(done) / float32(max(total, 1))})
		if o.Server.Progress != nil {
			o.Server.Progress(stage, done, total)
		}
	}
	return h
}

// Baking returns the stage that a bake last told of, if any has, and the share of it that was done. It is safe for concurrent use.
func (h *Host) Baking() (stage string, share float32) {
	p := h.baking.Load()
	return p.stage, p.share
}

// Start loads and bakes the world, and serves it until the context ends or the host is closed.
func (h *Host) Start(ctx context.Context) error {
	o := h.options
	listener, err := server.Listen(o.Address, o.Server)
	if err != nil && o.AnyPort {
		listener, err = server.Listen("127.0.0.1:0", o.Server)
	}
	if err != nil {
		return err
	}
	s, err := server.New(ctx, o.Server)
	if err != nil {
		listener.Close()
		return err
	}
	h.Server, h.URL = s, "ws://"+reachable(listener.Addr())+"/ws"
	go func() {
		defer close(h.done)
		h.err = s.Serve(ctx, listener)
	}()
	return nil
}

// reachable returns an address to dial for one that is listened on, which may stand for all of the machine's.
func reachable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(tcp.Port))
	}
	return address.String()
}

// World reads the world's files again, as the server would.
func (h *Host) World() (*world.World, error) {
	return world.Load(h.options.Server.World, h.options.World)
}

// Wait returns once the server has stopped, with the reason if it failed.
func (h *Host) Wait() error {
	<-h.done
	return h.err
}

// Close stops the server.
func (h *Host) Close() {
	h.Server.Close()
	<-h.done
}
