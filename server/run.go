package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/throng-crowd/throng/protocol"
)

// Run steps the world in real time, and returns nil when the context ends or the server is closed.
// If ticks take too long, the world slows down, and the log and the clients are told.
func (s *Server) Run(ctx context.Context) error {
	if s.life.Err() != nil {
		return ErrClosed
	}
	if s.running.Swap(true) {
		return errors.New("the server is already running")
	}
	defer s.running.Store(false)
	ctx, cancel := s.within(ctx)
	defer cancel()

	// The log may be a slow disk or a full pipe, so another goroutine writes it.
	loads, logged := make(chan float64, 16), make(chan struct{})
	go s.logLoads(loads, logged)
	defer func() { close(loads); <-logged }()

	var beat metronome
	beat.reset(s.Pace(), time.Now())
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-s.pace.changed:
			beat.reset(s.Pace(), time.Now())
		case <-timer.C:
			s.step(beat.publishes())
			if skipped := beat.advance(time.Now()); skipped > 0 {
				s.forgive(skipped)
			}
		}
		s.slowTo(beat.managed, loads)
		timer.Reset(time.Until(beat.due))
	}
	s.slowTo(0, loads)
	return nil
}

func (s *Server) forgive(ticks int) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	s.gateway.Forgive(ticks)
}

// slowTo takes the speed that the server manages, which is zero while it keeps up.
func (s *Server) slowTo(speed float64, loads chan<- float64) {
	before := s.pace.managed // only Run writes it
	if speed == before {
		return
	}
	s.pace.edit(func() { s.pace.managed = speed })
	if speed > 0 && before > 0 {
		return
	}
	notice := protocol.Notice{Topic: "load", Level: "warning"}
	if speed > 0 {
		notice.Text = "the server cannot keep up, so the world runs slow"
		s.metrics.overloads.Inc()
	}
	s.gateway.Notify(notice)
	select {
	case loads <- speed:
	default:
	}
}

func (s *Server) logLoads(loads <-chan float64, logged chan<- struct{}) {
	defer close(logged)
	for speed := range loads {
		if speed > 0 {
			s.log.Warn("ticks take too long, so the world runs slow; give it fewer NPCs or more cores", "speed", fmt.Sprintf("%.2f", speed))
		} else {
			s.log.Info("the world no longer runs slow")
		}
	}
}
