package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng-crowd/throng/internal/gateway"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// TickSeconds is how much world time one tick covers.
const TickSeconds = 0.05

// ErrClosed is the error of a server that is used after [Server.Close].
var ErrClosed = errors.New("the server is closed")

// Server is a running world. Its methods are safe for concurrent use.
type Server struct {
	options      Options
	worldOptions world.Options
	log          *slog.Logger
	gateway      *gateway.Gateway
	metrics      *metrics
	handler      http.Handler
	pace         pace
	obstacles    obstacles
	recorder     *recording.Recorder // nil for none

	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	closing    atomic.Bool
	closed     chan struct{}
	closeErr   error       // set before closed is
	running    atomic.Bool // Run is

	// A reload is made off the tick, and meets it only in pending.
	reloading sync.Mutex
	watched   stamps
	latest    atomic.Pointer[edition] // the last good one
	pending   atomic.Pointer[change]
	mistakes  atomic.Pointer[string] // of the last reload; nil if it was good

	stepping sync.Mutex
	sim      *sim.Sim // nil once closed
	gauges   gauges
	witness  func(*sim.Frame) // lets a test see each frame before any client does
}

// New loads a world, and bakes it if its bake is stale. Time stands still until [Server.Run] or
// [Server.Step]. The context bounds the loading, not the server. The error of a world that has
// mistakes lists them all, each with its file and line.
func New(ctx context.Context, o Options) (*Server, error) {
	worldOptions, err := o.worldOptions()
	if err = cmp.Or(err, o.check()); err != nil {
		return nil, err
	}
	secure, err := openCertificate(&o)
	if err != nil {
		return nil, err
	}
	s := &Server{closed: make(chan struct{}), options: o, worldOptions: worldOptions, log: cmp.Or(o.Logger, slog.Default())}
	s.gateway = gateway.New(gateway.Options{
		TickSeconds: TickSeconds, Token: o.Token, HostToken: o.HostToken, Origins: o.Origins, Hosts: slices.Concat(o.AllowHosts, secure.names()),
		MaxClients: o.MaxClients, MaxPerAddress: o.MaxPerAddress, Logger: s.log, Ended: func(code int) { s.metrics.ended(code) },
	})
	s.gateway.SetControl(s.control)
	s.pace.init(s.gateway)
	s.gauges.epoch = time.Now().Add(-time.Second)
	if err := s.start(ctx); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s.gateway, &s.gauges)
	s.handler = s.options.checkAddress(s.routes())
	s.life, s.end = context.WithCancel(context.Background())
	if !o.NoWatch {
		s.background.Go(s.watch)
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) error {
	e, err := s.load(ctx, func(e *edition) (_ setup, err error) {
		if s.sim != nil {
			s.sim.Close()
		}
		s.sim, err = sim.New(e.world, e.level, sim.Options{Workers: s.options.Workers, Lap: s.gauges.lap})
		return s.sim, err
	})
	if err == nil {
		err = s.startRecording(e)
	}
	if err != nil {
		if s.sim != nil {
			s.sim.Close()
		}
		return err
	}
	s.sim.SetFunctions(s.functions())
	s.adopt(e)
	s.gateway.SetWorld(e.description, 0)
	return nil
}

// Close tells the clients that the server is shutting down, and returns once all of its
// goroutines have ended. [Server.Run] and [Server.Serve] then return.
// Its error, which is the same at every call, says that the [Options.Record] file is not whole.
func (s *Server) Close() error {
	if s.closing.Swap(true) {
		<-s.closed
		return s.closeErr
	}
	defer close(s.closed)
	s.end()
	s.gateway.Close()
	s.stepping.Lock()
	if s.recorder != nil {
		s.closeErr = s.recorder.Close()
	}
	s.sim.Close()
	s.sim = nil
	s.stepping.Unlock()
	s.obstacles.wait()
	s.background.Wait()
	return s.closeErr
}

// within returns a context that also ends when the server closes.
func (s *Server) within(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(s.life, cancel)
	return ctx, func() { stop(); cancel() }
}
