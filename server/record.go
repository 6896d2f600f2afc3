package server

import (
	"context"
	"errors"
	"time"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/internal/sim"
)

// copyFiles keeps an edition's files for the recording. It reports false if they have changed since
// they were loaded, for then the copy is of another world.
func (s *Server) copyFiles(e *edition) (faithful bool, err error) {
	e.copied, err = recording.Copy(e.world, s.worldOptions, e.level, e.sources)
	return s.watched.again().equal(s.watched), err
}

// load is [Server.loadOnce], and again if need be until the recording has what was loaded.
func (s *Server) load(ctx context.Context, lay func(*edition) (setup, error)) (*edition, error) {
	const tries = 5
	for range tries {
		e, err := s.loadOnce(ctx, lay)
		if err != nil || s.options.Record == "" {
			return e, err
		}
		if faithful, err := s.copyFiles(e); faithful {
			return e, err
		}
	}
	return nil, errors.New("the world's files keep changing while they are read, so they cannot be recorded; let them rest")
}

func (s *Server) startRecording(first *edition) (err error) {
	if s.options.Record != "" {
		s.recorder, err = recording.Create(s.options.Record, first.copied, s.options.functions(), s.log)
	}
	return err
}

// functions returns the game's own, as the simulation is to call them.
func (s *Server) functions() behavior.Functions {
	if s.recorder != nil {
		return s.recorder.Functions()
	}
	return s.options.functions()
}

// recordEdition returns the number by which the recording knows a reload.
func (s *Server) recordEdition(e *edition) (number uint32) {
	if s.recorder != nil {
		number = s.recorder.Add(e.copied)
	}
	return number
}

// simulate steps the simulation. The inputs are recorded first, so that those of a tick that hangs are kept.
func (s *Server) simulate(in sim.Inputs, next *change) *sim.Frame {
	var edition uint32
	if next != nil {
		in.Reload, edition = next.reload, next.number
	}
	if s.recorder != nil {
		s.recorder.Before(in, edition)
	}
	s.gauges.lapped = time.Now()
	frame := s.sim.Step(in)
	if s.gauges.lap(sim.Framing); s.recorder != nil {
		s.recorder.After(frame)
	}
	return frame
}
