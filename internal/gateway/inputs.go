package gateway

import (
	"math"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// Inputs returns what the clients ask of the next tick. It is valid until the next call.
func (g *Gateway) Inputs() sim.Inputs {
	g.began = time.Now()
	g.admit()
	in := &g.inputs
	in.Leaves, in.Joins, in.Moves, in.Cameras = in.Leaves[:0], in.Joins[:0], in.Moves[:0], in.Cameras[:0]
	g.clearBerths()
	g.members = slices.DeleteFunc(g.members, func(s *session) bool {
		_, gone := s.out.closed()
		if gone {
			g.release(&s.cameraKey)
		} else {
			g.gather(s)
		}
		return gone
	})
	g.gatherHosts()
	in.Questions = g.Questions()
	return *in
}

// Forgive lets players make up for ticks that the server skipped. They walked on meanwhile by their
// own clocks, and their bodies would otherwise trail them until they next stood still.
func (g *Gateway) Forgive(ticks int) {
	for _, s := range g.members {
		s.mu.Lock()
		s.intents.forgive(ticks)
		s.mu.Unlock()
	}
}

// Awaited reports whether a player has come or gone, which takes a tick even in a paused world.
func (g *Gateway) Awaited() bool {
	g.admit()
	return g.berthsToClear() || g.hostsAwaited() || slices.ContainsFunc(g.members, func(s *session) bool {
		_, gone := s.out.closed()
		return s.hello.Role == protocol.RolePlayer && (gone || s.key == 0)
	})
}

// admit takes in those who have been welcomed, and forgets those who went before the simulation knew of them.
func (g *Gateway) admit() {
	g.mu.Lock()
	g.members = append(g.members, g.arrivals...)
	clear(g.arrivals)
	g.arrivals = g.arrivals[:0]
	g.mu.Unlock()
	g.members = slices.DeleteFunc(g.members, func(s *session) bool {
		if s.key != 0 || s.cameraKey != 0 {
			return false
		}
		_, gone := s.out.closed()
		return gone
	})
}

func (g *Gateway) gather(s *session) {
	in := &g.inputs
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hello.Role == protocol.RolePlayer {
		g.drive(s)
	}
	if !s.looking || s.hello.Overview {
		g.release(&s.cameraKey)
		return
	}
	if s.cameraKey == 0 {
		s.cameraKey = g.newKey()
	}
	in.Cameras = append(in.Cameras, sim.Camera{
		Key: s.cameraKey, Eye: geom.Local(s.camera.Eye, g.origin), Pitch: s.camera.Pitch, FOV: s.camera.FOV,
		Heading: float32(math.Remainder(float64(s.camera.Heading), 2*math.Pi)),
	})
}

func (g *Gateway) newKey() uint32 {
	g.lastKey++
	return g.lastKey
}

func (g *Gateway) release(key *uint32) {
	if *key != 0 {
		g.inputs.Leaves = append(g.inputs.Leaves, *key)
		*key = 0
	}
}
