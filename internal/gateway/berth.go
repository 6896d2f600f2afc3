package gateway

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// berth is a player's claim to a body. It outlasts a connection that drops, so that they can resume.
type berth struct {
	secret string
	holder *session // the last to have it; under the gateway's lock, and nil once it has been given up

	// The tick's own.
	key  uint32   // by which the simulation knows the body; zero before it does
	last sim.Move // that was applied
}

// vacant reports whether nobody is connected to the berth, and since when. It needs the gateway's lock.
func (t *berth) vacant() (since time.Time, vacant bool) {
	if t.holder == nil {
		return time.Time{}, true
	}
	return t.holder.out.dropped()
}

// kept reports whether the berth is in use, or waits for its player. It needs the gateway's lock.
func (g *Gateway) kept(t *berth) bool {
	since, vacant := t.vacant()
	return !vacant || !since.IsZero() && time.Since(since) <= g.limits.resume
}

// reclaim gives a player the berth that the secret is for, if it is still kept. Its last connection
// may seem open yet, since the client is often the first to notice a loss. It needs the gateway's lock.
func (g *Gateway) reclaim(s *session, hello *protocol.Hello) bool {
	if hello.Role != protocol.RolePlayer || hello.Resume == "" {
		return false
	}
	for _, t := range g.berths {
		if sameSecret(hello.Resume, t.secret) && g.kept(t) {
			t.holder.out.close(protocol.CloseResumed, "the player came back on another connection")
			t.holder, s.berth = s, t
			return true
		}
	}
	return false
}

// makeRoom reports whether one more client fits, if need be in the place of the player who has been
// gone longest. It needs the gateway's lock.
func (g *Gateway) makeRoom() bool {
	taken := 0
	for s := range g.sessions {
		if _, gone := s.out.closed(); s.welcomed && !gone {
			taken++
		}
	}
	var (
		longest *berth
		left    time.Time
	)
	for _, t := range g.berths {
		if since, vacant := t.vacant(); vacant && g.kept(t) {
			if taken++; longest == nil || since.Before(left) {
				longest, left = t, since
			}
		}
	}
	if taken >= g.limits.clients && longest != nil {
		longest.holder, taken = nil, taken-1
	}
	return taken < g.limits.clients
}

// takeBerth gives a player who has none a new berth, and returns its secret. It needs the gateway's lock.
func (g *Gateway) takeBerth(s *session) (secret string) {
	if s.hello.Role != protocol.RolePlayer {
		return ""
	}
	if s.berth == nil {
		s.berth = &berth{secret: rand.Text(), holder: s}
		g.berths = append(g.berths, s.berth)
	}
	return s.berth.secret
}

// clearBerths takes out the bodies of those who have left, or have been gone too long. It must come
// before the tick's joins: the simulation takes leaves first, so one that followed a join would be lost.
func (g *Gateway) clearBerths() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.berths = slices.DeleteFunc(g.berths, func(t *berth) bool {
		if g.kept(t) {
			return false
		}
		g.release(&t.key)
		return true
	})
}

// berthsToClear reports whether [Gateway.clearBerths] has anything to do.
func (g *Gateway) berthsToClear() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.berths, func(t *berth) bool { return !g.kept(t) })
}

// drive adds a player's inputs for this tick. It needs the session's lock.
func (g *Gateway) drive(s *session) {
	in, t := &g.inputs, s.berth
	switch {
	case t.key == 0:
		t.key = g.newKey()
		in.Joins = append(in.Joins, t.key)
	case s.key == 0 && t.last.Seq != 0:
		// A new connection counts its intents afresh: a step on the spot, numbered zero, starts them off.
		t.last.Seq, t.last.Intent = 0, avatar.Intent{Yaw: t.last.Intent.Yaw}
		in.Moves = append(in.Moves, t.last)
	}
	s.key = t.key
	before := len(in.Moves)
	if in.Moves = s.intents.tick(s.key, in.Moves); len(in.Moves) > before {
		t.last = in.Moves[len(in.Moves)-1]
	}
}
