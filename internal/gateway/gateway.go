// Package gateway stands between a simulation and its clients: it turns their messages into a tick's
// inputs, and frames into their deltas. It sees nothing of the simulation but those two.
//
// The tick's goroutine calls [Gateway.Inputs], [Gateway.Absorb] and [Gateway.Publish], which wait for
// no client and allocate nothing once warm. Each connection has a goroutine that reads and one that
// writes; they meet the tick only in a session's inbox and outbox.
package gateway

import (
	"cmp"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
	"gonum.org/v1/gonum/spatial/r3"
)

// Options are a gateway's fixed choices.
type Options struct {
	TickSeconds   float64
	Token         string         // that clients must give, unless empty
	HostToken     string         // that a host must give; if empty, there is no host
	Origins       []string       // of web pages that may connect, besides the server's own
	Hosts         []string       // the names that the server goes by, besides localhost; "*.example.com" is any under that
	MaxClients    int            // zero is 1,024
	MaxPerAddress int            // of those; zero is no limit
	Ended         func(code int) // is told the close code of each connection, off the tick; it may be nil
	Logger        *slog.Logger
}

// Gateway is all of a world's clients.
type Gateway struct {
	options Options
	limits  limits
	hosts   hosts
	serving sync.WaitGroup // connections

	tick               atomic.Uint32 // the last one absorbed
	sent, received     atomic.Int64  // bytes of messages
	deltas, heldDeltas atomic.Int64

	// mu makes a welcome and the messages to everyone fall in one order.
	mu       sync.Mutex
	sessions map[*session]struct{} // connected, welcomed or not
	arrivals []*session            // welcomed, and not yet known to the tick
	berths   []*berth
	world    *protocol.World
	pace     protocol.Pace
	barred   *protocol.Closed // nil while nothing is
	notices  []*protocol.Notice
	closed   bool

	// The tick's own.
	members  []*session
	lastKey  uint32
	inputs   sim.Inputs
	askers   []asker // one for each of the inputs' questions
	frame    *sim.Frame
	closures *sim.Closures // as last announced
	origin   r3.Vec
	reach    float64 // the world's Range
	tracker  tracker
	grid     grid
	survey   survey
	delta    protocol.Delta
	status   protocol.Status
	answer   protocol.Answer
	hazards  protocol.Hazards
	began    time.Time // when the last inputs were taken
	work     float64   // seconds from then to their frame
}

// New returns a gateway, which needs [Gateway.SetWorld] before it takes clients.
func New(o Options) *Gateway {
	limits := standardLimits
	limits.clients = cmp.Or(o.MaxClients, limits.clients)
	return &Gateway{
		options: o, limits: limits, sessions: map[*session]struct{}{}, pace: protocol.Pace{Speed: 1},
		tracker: tracker{tickSeconds: o.TickSeconds},
	}
}

// SetWorld describes the world of the frames that are absorbed from now on, the first of which has
// the given tick. It is for the tick's goroutine.
func (g *Gateway) SetWorld(w protocol.World, tick uint32) {
	g.origin, g.reach = w.Origin, w.Range
	for _, s := range g.members {
		s.view.stale = true
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.world, g.barred, g.closures = &w, nil, nil
	g.broadcast(&protocol.Reload{Tick: tick, World: w})
}

// SetPace tells every client, now and to come, how fast the world runs.
func (g *Gateway) SetPace(pace protocol.Pace) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if pace != g.pace {
		g.pace = pace
		g.broadcast(&pace)
	}
}

// Notify shows a notice to every client, now and to come, until the next of its topic.
func (g *Gateway) Notify(n protocol.Notice) {
	g.mu.Lock()
	defer g.mu.Unlock()
	before := len(g.notices)
	g.notices = slices.DeleteFunc(g.notices, func(old *protocol.Notice) bool { return old.Topic == n.Topic })
	if n.Text == "" && len(g.notices) == before {
		return
	}
	if n.Text != "" {
		g.notices = append(g.notices, &n)
	}
	g.broadcast(&n)
}

func (g *Gateway) broadcast(m protocol.Message) {
	for s := range g.sessions {
		if s.welcomed {
			s.out.send(m)
		}
	}
}

// Stats are a gateway's running figures.
type Stats struct {
	Players, Spectators, Hosts int
	Absent                     int   // players who have dropped, and whose bodies wait for them
	Sent, Received             int64 // bytes of messages, without WebSocket framing
	Deltas, HeldDeltas         int64 // sent, and held back from lagging clients
}

// Stats returns the figures as they are now.
func (g *Gateway) Stats() Stats {
	stats := Stats{Sent: g.sent.Load(), Received: g.received.Load(), Deltas: g.deltas.Load(), HeldDeltas: g.heldDeltas.Load()}
	g.mu.Lock()
	defer g.mu.Unlock()
	for s := range g.sessions {
		switch {
		case !s.welcomed:
		case s.hello.Role == protocol.RolePlayer:
			stats.Players++
		case s.hello.Role == protocol.RoleHost:
			stats.Hosts++
		default:
			stats.Spectators++
		}
	}
	for _, t := range g.berths {
		if _, vacant := t.vacant(); vacant && g.kept(t) {
			stats.Absent++
		}
	}
	return stats
}

// Close tells every client why it is the end, refuses new ones, and waits for the connections to close.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	for s := range g.sessions {
		s.out.close(websocket.CloseGoingAway, shuttingDown)
	}
	g.mu.Unlock()
	g.serving.Wait()
}

const shuttingDown = "the server is shutting down"
