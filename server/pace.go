package server

import (
	"fmt"
	"sync"

	"github.com/throng-crowd/throng/internal/gateway"
	"github.com/throng-crowd/throng/protocol"
)

// The bounds of [Server.SetSpeed].
const (
	minSpeed = 1.0 / 16
	maxSpeed = 16.0
)

// pace is how fast the owner wants the world to run, and how fast it can.
type pace struct {
	gateway *gateway.Gateway
	changed chan struct{} // wakes Run

	mu      sync.Mutex
	wanted  protocol.Pace
	managed float64 // the speed that an overloaded server reaches; zero while it keeps up
}

func (p *pace) init(g *gateway.Gateway) {
	p.gateway, p.changed, p.wanted = g, make(chan struct{}, 1), protocol.Pace{Speed: 1}
}

// edit tells clients the speed that ticks really come at, so that their intents do not pile up.
func (p *pace) edit(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.wanted
	change()
	told := p.wanted
	if p.managed > 0 {
		told.Speed = min(told.Speed, p.managed)
	}
	p.gateway.SetPace(told)
	if p.wanted != before {
		select {
		case p.changed <- struct{}{}:
		default:
		}
	}
}

// Pace returns what was last set by [Server.SetPaused] and [Server.SetSpeed].
func (s *Server) Pace() protocol.Pace {
	s.pace.mu.Lock()
	defer s.pace.mu.Unlock()
	return s.pace.wanted
}

// SetPaused stops or restarts the world's time. Cameras still move and questions are still answered.
// A player who joins or leaves, or a reload, moves a paused world on by one tick.
func (s *Server) SetPaused(paused bool) { s.pace.edit(func() { s.pace.wanted.Paused = paused }) }

// SetSpeed sets how many seconds of the world's time pass in a real one, from 1/16 to 16.
// Ticks keep their length and come closer together, so the people do just what they would have done.
func (s *Server) SetSpeed(speed float64) error {
	if !(speed >= minSpeed && speed <= maxSpeed) {
		return fmt.Errorf("%v is not a speed; give one from %v to %v", speed, minSpeed, maxSpeed)
	}
	s.pace.edit(func() { s.pace.wanted.Speed = speed })
	return nil
}
