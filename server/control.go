package server

import (
	"cmp"

	"github.com/throng-crowd/throng/protocol"
)

// control carries out the commands that are the server's own, not the simulation's.
func (s *Server) control(c *protocol.Command, reply func(protocol.Result)) (taken bool) {
	if c.Do != protocol.DoPace {
		return s.obstruct(c, reply)
	}
	if err := s.SetSpeed(cmp.Or(c.Speed, s.Pace().Speed)); err != nil {
		reply(protocol.Result{Refused: protocol.RefusedInvalid, Text: err.Error()})
		return true
	}
	s.SetPaused(c.Paused)
	reply(protocol.Result{})
	return true
}
