package server

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

// change is a reload that waits for the next tick.
type change struct {
	reload      *sim.Reload
	description protocol.World
	number      uint32 // in the recording
}

// Reload reads the world's files again and rebakes what they changed, while the world runs on.
// The new world starts with the next tick. If it has mistakes, they are returned, logged and shown
// to the clients, and the old one keeps running.
func (s *Server) Reload(ctx context.Context) error {
	ctx, cancel := s.within(ctx)
	defer cancel()
	s.reloading.Lock()
	defer s.reloading.Unlock()
	return s.reload(ctx)
}

// reload needs the reloading lock.
func (s *Server) reload(ctx context.Context) error { return s.reloadOr(ctx, s.reject) }

func (s *Server) reloadOr(ctx context.Context, reject func(error)) error {
	if s.life.Err() != nil {
		return ErrClosed
	}
	began, watched := time.Now(), s.watched
	var prepared *sim.Reload
	e, err := s.load(ctx, func(e *edition) (_ setup, err error) {
		prepared, err = sim.Prepare(e.world, e.level)
		return prepared, err
	})
	s.gateway.Notify(protocol.Notice{Topic: "bake"})
	switch {
	case s.life.Err() != nil:
		return ErrClosed
	case err != nil && errors.Is(err, ctx.Err()):
		s.watched = watched // what changed has yet to be read
	case err != nil:
		reject(err)
	default:
		number := s.recordEdition(e)
		s.adopt(e)
		s.pending.Store(&change{prepared, e.description, number})
		s.metrics.goodReloads.Inc()
		s.log.Info("reloaded", "world", e.world.Name, "took", time.Since(began).Round(time.Millisecond))
	}
	return err
}

// adopt makes an edition the last good one.
func (s *Server) adopt(e *edition) {
	s.latest.Store(e)
	s.mistakes.Store(nil)
	s.logProblems(e.warnings)
	s.gateway.Notify(protocol.Notice{Topic: "reload", Level: "warning", Text: brief(e.warnings.Error())})
}

func (s *Server) reject(err error) {
	text := brief(err.Error())
	s.mistakes.Store(&text)
	s.metrics.badReloads.Inc()
	s.logProblems(world.Problems(err))
	s.log.Error("the edit was not loaded; the last good world keeps running")
	s.gateway.Notify(protocol.Notice{Topic: "reload", Level: "error", Text: text})
}

// logProblems gives each problem a record of one line, which starts with its place.
func (s *Server) logProblems(problems diag.List) {
	for _, p := range problems {
		text, write := p.Message, s.log.Error
		if p.File != "" {
			text = p.Place.String() + ": " + text
		}
		if p.Warning {
			write = s.log.Warn
		}
		write(text)
	}
}

// brief cuts problems, at the end of a line, to what a client can show.
func brief(text string) string {
	const most = 4096 // bytes
	if len(text) <= most {
		return text
	}
	text = text[:most]
	if end := strings.LastIndexByte(text, '\n'); end > 0 {
		text = text[:end]
	}
	return strings.ToValidUTF8(text, "") + "\n… the server's log has the rest"
}
