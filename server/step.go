package server

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/throng-crowd/throng/internal/sim"
)

// gauges are what the last tick left for other goroutines to read.
type gauges struct {
	tick, live, pool atomic.Uint32
	clock            atomic.Uint64 // the bits of a float64
	beat             atomic.Int64  // when, since the epoch; zero before the first
	epoch            time.Time     // before any beat

	phases [len(sim.Phases)]atomic.Int64 // nanoseconds in all
	lapped time.Time                     // the tick's own: when the phase that is running began
}

// lap is told as each of the simulation's phases ends.
func (g *gauges) lap(ended sim.Phase) {
	now := time.Now()
	g.phases[ended].Add(int64(now.Sub(g.lapped)))
	g.lapped = now
}

// Step runs one tick and sends it to the clients, for a game that has its own loop: call it every
// [TickSeconds], divided by the speed. It waits for no client and no disk, and allocates nothing
// once warm. While the world is paused it only serves the clients, so keep calling it.
func (s *Server) Step() { s.step(true) }

func (s *Server) step(publish bool) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.sim == nil {
		return
	}
	// A body comes or goes, and a reload takes effect, only in a tick: they get one even in a pause.
	if s.Pace().Paused && s.pending.Load() == nil && !s.gateway.Awaited() && s.gauges.beat.Load() != 0 {
		s.gateway.Answer(s.sim.Ask(s.gateway.Questions()))
	} else {
		s.tick()
	}
	if began := time.Now(); publish {
		s.gateway.Publish()
		s.metrics.publishing.Observe(time.Since(began).Seconds())
	}
	s.gauges.beat.Store(int64(time.Since(s.gauges.epoch)))
}

func (s *Server) tick() {
	began := time.Now()
	next := s.pending.Swap(nil)
	if next != nil {
		s.gateway.SetWorld(next.description, s.gauges.tick.Load()+1)
	}
	frame := s.simulate(s.gateway.Inputs(), next)
	if s.witness != nil {
		s.witness(frame)
	}
	s.gateway.Absorb(frame)

	s.gauges.tick.Store(frame.Tick)
	s.gauges.live.Store(uint32(frame.Live))
	s.gauges.pool.Store(uint32(frame.Pool))
	s.gauges.clock.Store(math.Float64bits(frame.Clock))
	s.metrics.simulating.Observe(time.Since(began).Seconds())
}
