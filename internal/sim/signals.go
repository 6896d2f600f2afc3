package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

// signal sends one to everybody, which also sets off the events that wait for it; or else to some.
func (s *Sim) signal(c *Command) protocol.Result {
	if c.ID == 0 && c.At == nil {
		if !c.Trusted && !s.world.Signals[c.Name].Players {
			return refuse(protocol.RefusedDenied, `only a host may send %q; a world lets players with "signals": {%[1]q: {"players": true}}`, c.Name)
		}
		return refuseIf(protocol.RefusedNotFound, s.raise(c.Name, !c.Trusted))
	}
	if sent := s.program.Sent(); !slices.Contains(sent, c.Name) {
		return refuse(protocol.RefusedNotFound, "%s", diag.Unknown("signal", c.Name, sent))
	}
	if c.ID != 0 {
		return toNPC(func(s *Sim, c *Command, slot int32) protocol.Result {
			s.minds.SignalTo(slot, c.Name)
			return protocol.Result{}
		})(s, c)
	}
	if c.Distance == 0 {
		return refuse(protocol.RefusedInvalid, `give "distance", the metres that the signal carries from "at"`)
	}
	from, within := geom.Local(*c.At, s.level.Origin), float32(c.Distance)
	hears := func(_ int, feet geom.Vec3) bool { return feet.Dist(from) <= within }
	s.timeline.signals = append(s.timeline.signals, event.Signal{Name: c.Name, Hears: hears})
	return protocol.Result{}
}

func (s *Sim) fireNamed(c *Command) protocol.Result {
	return refuseIf(protocol.RefusedNotFound, s.fire(c.Name))
}

func (s *Sim) door(c *Command) protocol.Result {
	why := protocol.RefusedInvalid
	if !s.places.Knows(c.Name) {
		why = protocol.RefusedNotFound
	}
	return refuseIf(why, s.setDoor(c.Name, c.Do == protocol.DoClose, !c.Hidden))
}
