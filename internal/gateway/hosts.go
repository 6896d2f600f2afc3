package gateway

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// maxHosted is how many players one host may have.
const maxHosted = 4096

var capabilities = []string{"player", "spectator", "host", "inspect", "overview", "command"}

// hosts is the clients that have sent players or commands.
type hosts struct {
	control Control

	mu   sync.Mutex
	list []*session // in the order in which they first did

	// The tick's own.
	senders []*session // one for each of the inputs' commands
}

// hosting is a session's players and commands.
type hosting struct {
	listed    bool      // the reader's own
	signalled time.Time // likewise: when it last sent a signal without the host token

	// Under the session's lock.
	players  []hostedPlayer // by the host's keys
	dropped  []uint32       // the simulation's keys of those who have gone
	commands []protocol.Command
	routes   []protocol.Command

	// The tick's own.
	key     uint32 // by which the simulation knows its commands; zero before the first
	vantage vantage
}

type hostedPlayer struct {
	pose  protocol.PlayerPose
	key   uint32 // the simulation's; zero until it knows of them
	fresh bool   // the pose has yet to go in
}

// receiveHost takes a message if it is a host's players, or a command.
func (g *Gateway) receiveHost(s *session, m protocol.Message) (taken bool) {
	switch m := m.(type) {
	case *protocol.Players:
		if err := s.takePlayers(m); err != nil {
			s.out.close(protocol.CloseBadMessage, err.Error())
		}
	case *protocol.Command:
		g.takeCommand(s, m)
	default:
		return false
	}
	if !s.host.listed {
		g.hosts.mu.Lock()
		defer g.hosts.mu.Unlock()
		g.hosts.list, s.host.listed = append(g.hosts.list, s), true
	}
	return true
}

func (s *session) takePlayers(m *protocol.Players) error {
	if s.hello.Role != protocol.RoleHost {
		return fmt.Errorf("a %s has no players of its own; join as a host", s.hello.Role)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	h := &s.host
	for _, key := range m.Gone {
		if i, known := slices.BinarySearchFunc(h.players, key, byHostKey); known {
			if h.players[i].key != 0 {
				h.dropped = append(h.dropped, h.players[i].key)
			}
			h.players = slices.Delete(h.players, i, i+1)
		}
	}
	for _, pose := range m.Poses {
		i, known := slices.BinarySearchFunc(h.players, pose.Key, byHostKey)
		if !known && len(h.players) == maxHosted {
			return fmt.Errorf("a host may have %d players at most; list those who have left under gone", maxHosted)
		} else if !known {
			h.players = slices.Insert(h.players, i, hostedPlayer{})
		}
		h.players[i].pose, h.players[i].fresh = pose, true
	}
	return nil
}

func byHostKey(p hostedPlayer, key uint32) int { return cmp.Compare(p.pose.Key, key) }

// gatherHosts adds the hosts' players and everybody's commands to the inputs.
func (g *Gateway) gatherHosts() {
	in, h := &g.inputs, &g.hosts
	in.Hosted, in.Commands, h.senders = in.Hosted[:0], in.Commands[:0], h.senders[:0]
	in.Traced = slices.ContainsFunc(g.members, func(s *session) bool { return s.hello.Role == protocol.RoleHost || s.hello.Overview })
	h.mu.Lock()
	defer h.mu.Unlock()
	h.list = slices.DeleteFunc(h.list, func(s *session) bool {
		_, gone := s.out.closed()
		s.mu.Lock()
		defer s.mu.Unlock()
		in.Leaves, s.host.dropped = append(in.Leaves, s.host.dropped...), s.host.dropped[:0]
		if !gone {
			g.gatherPoses(s)
			g.gatherCommands(s)
			return false
		}
		for i := range s.host.players {
			g.release(&s.host.players[i].key)
		}
		g.release(&s.host.key)
		return true
	})
}

func (g *Gateway) gatherPoses(s *session) {
	for i := range s.host.players {
		p := &s.host.players[i]
		if !p.fresh {
			continue
		}
		if p.fresh = false; p.key == 0 {
			p.key = g.newKey()
		}
		feet := geom.Local(p.pose.At, g.origin)
		eye := feet.Add(geom.Vec3{Y: avatar.EyeHeight})
		if p.pose.Eye != nil {
			eye = geom.Local(*p.pose.Eye, g.origin)
		}
		g.inputs.Hosted = append(g.inputs.Hosted, sim.Hosted{
			Key: p.key, Feet: feet, Eye: eye, Pitch: p.pose.Pitch, FOV: p.pose.FOV,
			Heading: float32(math.Remainder(float64(p.pose.Heading), 2*math.Pi)),
		})
	}
}

// hostsAwaited reports whether somebody with the host token needs a tick even in a paused world.
func (g *Gateway) hostsAwaited() bool {
	g.hosts.mu.Lock()
	defer g.hosts.mu.Unlock()
	// The others are not worth a tick, and must not pile up meanwhile.
	g.hosts.list = slices.DeleteFunc(g.hosts.list, func(s *session) bool {
		_, gone := s.out.closed()
		return gone && s.access != hostAccess
	})
	return slices.ContainsFunc(g.hosts.list, func(s *session) bool {
		_, gone := s.out.closed()
		s.mu.Lock()
		defer s.mu.Unlock()
		h := &s.host
		joins := slices.ContainsFunc(h.players, func(p hostedPlayer) bool { return p.key == 0 })
		return s.access == hostAccess && (gone && (h.key != 0 || len(h.players) > 0) || joins || len(h.dropped)+len(h.commands) > 0)
	})
}
