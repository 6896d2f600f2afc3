package client

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// Conn is a connection to a server. Its methods are safe for concurrent use, and only those that
// take a context wait for the network. Once it has ended, the replica stays as it was last.
type Conn struct {
	url       *url.URL
	cache     string
	transport *http.Transport
	socket    *websocket.Conn
	welcome   *protocol.Welcome

	life     context.Context
	end      context.CancelCauseFunc
	running  sync.WaitGroup
	wake     chan struct{} // tells the writer of something in outbox
	received atomic.Int64
	sent     atomic.Int64

	mu        sync.Mutex
	replica   protocol.Replica
	clock     clock
	changed   chan struct{} // closed at the next message, if somebody waits
	outbox    []protocol.Message
	camera    *protocol.Camera // waiting to be sent
	acked     uint32
	seq       uint32
	unapplied []sentIntent
	events    []protocol.Event
	asked     uint32
	answers   map[uint32]*protocol.Answer      // nil while awaited
	results   map[uint32]chan *protocol.Result // awaited
	places    places
	ping      uint32
	pinged    time.Time // zero once answered
	stats     Stats
}

// Stats are a connection's running figures.
type Stats struct {
	Received, Sent int64         // bytes through the socket, WebSocket framing included
	Ping           time.Duration // the last round trip, measured each second; zero before the first
	Delay          time.Duration // from sending the last intent that was applied to hearing of it
}

func newConn(u *url.URL, o Options) *Conn {
	return &Conn{
		url: u, cache: o.Cache, transport: cmp.Or(o.Transport, &http.Transport{Proxy: http.ProxyFromEnvironment}),
		wake: make(chan struct{}, 1), answers: map[uint32]*protocol.Answer{}, results: map[uint32]chan *protocol.Result{},
	}
}

// Welcome returns the server's first message, which is not to be changed. Its World is as it was then.
func (c *Conn) Welcome() *protocol.Welcome { return c.welcome }

// World returns the world's description as it is now. A reload gives a new pointer.
func (c *Conn) World() *protocol.World {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.replica.World()
}

// View calls read with the replica, which holds still meanwhile. Read must not keep it, or call the Conn.
func (c *Conn) View(read func(*protocol.Replica)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	read(&c.replica)
}

// Wait returns once ready holds. It is called as by [Conn.View], now and as messages arrive.
func (c *Conn) Wait(ctx context.Context, ready func(*protocol.Replica) bool) error {
	for {
		ended := c.Err()
		changed := c.unless(ready)
		switch {
		case changed == nil:
			return nil
		case ended != nil:
			return ended
		}
		select {
		case <-changed:
		case <-c.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// unless returns nil if ready holds, and otherwise a channel that the next message closes.
func (c *Conn) unless(ready func(*protocol.Replica) bool) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ready(&c.replica) {
		return nil
	}
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return c.changed
}

// Poses appends everyone as they are to be drawn now, the player's own body among them, and returns the
// tick that is shown. It runs evenly, just far enough behind the deltas to ride out their jitter.
func (c *Conn) Poses(into []protocol.Pose) (poses []protocol.Pose, tick float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tick = c.clock.now(time.Now())
	return c.replica.Poses(tick, into), tick
}

// Events returns the events that have arrived since the last call, oldest first.
// Of those that are never collected, the last 65,536 are kept.
func (c *Conn) Events() []protocol.Event {
	c.mu.Lock()
	defer c.mu.Unlock()
	events := slices.Clip(c.events)
	c.events = nil
	return events
}

// Stats returns the connection's figures.
func (c *Conn) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.Received, stats.Sent = c.received.Load(), c.sent.Load()
	return stats
}

// Done returns a channel that is closed when the connection ends.
func (c *Conn) Done() <-chan struct{} { return c.life.Done() }

// Err returns why the connection ended, in one line, or nil while it lasts.
func (c *Conn) Err() error { return context.Cause(c.life) }

// Close leaves the world, and returns once the connection's goroutines have ended.
func (c *Conn) Close() {
	c.end(ErrClosed)
	c.running.Wait()
}
