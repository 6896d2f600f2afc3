package game

import (
	"testing"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/server"
)

// churning has a small pool that is used over and over, since the player outruns its areas.
const churning = `"npcs": {"adult": {"max": 60, "speed": {"mean": 1.3, "sd": 0}}, "senior": {"max": 0}, "child": {"max": 0}},
	"populations": {"street": {"kind": "ambient", "density": 0.08, "sight": {"distance": 8},
		"areas": {"round": {"radius": 14}}, "despawn": {"radius": 16}}}`

func TestThroughASlowNetwork(t *testing.T) {
	h := clienttest.Serve(t, server.Options{World: clienttest.World(t, churning)})
	s := sit(t, clienttest.NewProxy(t, h.URL, 75*time.Millisecond, 40*time.Millisecond).URL, Options{})
	s.until("the crowd", s.Settled)

	before := s.feet()
	s.step(down('W'), down(input.LeftShift))
	if moved, want := s.feet().Z-before.Z, 4.5*min(s.seconds, LongestFrame); moved < 0.9*want {
		t.Errorf("the key's own frame moved the player by %g m, not %g", moved, want)
	}
	watch := watcher{t: t, last: map[uint32]geom.Vec3{}, seen: map[uint32]bool{}}
	s.until("the end of the run", func() bool {
		// The server's queue holds 3 s of intents; a machine that stalls for longer loses some.
		if s.feet().Z < before.Z-1e-3 && len(s.body.unapplied) < 60 {
			t.Fatalf("the player was pulled back from %v to %v", before, s.feet())
		}
		before = s.feet()
		watch.frame(s)
		return before.Z > 35
	})
	s.step(up('W'))
	s.until("the server to catch up", func() bool { return s.body.prediction.Self.At[2] == s.feet().Z })

	if s.Corrected() != 0 || s.Conn().Stats().Ping < 150*time.Millisecond {
		t.Errorf("the server corrected the player by %g m, at a ping of %v", s.Corrected(), s.Conn().Stats().Ping)
	}
	if pool := int(s.news.status.Pool); len(watch.seen) <= pool || watch.steps < 1000 {
		t.Errorf("only %d people came from a pool of %d, and %d steps were checked", len(watch.seen), pool, watch.steps)
	}
	t.Logf("%d people, %d steps, the fastest at %.2f m/s", len(watch.seen), watch.steps, watch.fastest)
}

// watcher checks that nobody is shown moving faster than a walker who is being eased onto a new track.
type watcher struct {
	t       *testing.T
	tick    float64
	last    map[uint32]geom.Vec3
	seen    map[uint32]bool
	steps   int
	fastest float32
	calmAt  float64 // the tick by which the last stall of this machine has been made up for
}

func (w *watcher) frame(s *seat) {
	const tickSeconds, easing = server.TickSeconds, 20 // ticks
	if s.tick > float64(s.news.tick)+4 {
		w.calmAt = s.tick + 2*easing
	}
	limit, dt := float32(3.5), float32((s.tick-w.tick)*tickSeconds)
	if s.tick < w.calmAt {
		limit = 9 // everyone has coasted, and has far to come back
	}
	now := map[uint32]geom.Vec3{}
	for _, p := range s.Crowd().People() {
		now[p.ID], w.seen[p.ID] = p.Feet, true
		if was, ok := w.last[p.ID]; ok && !p.Player {
			moved := p.Feet.Dist(was)
			if moved > limit*dt+1e-3 {
				w.t.Fatalf("NPC %d snapped by %g m in %g s", p.ID, moved, dt)
			}
			w.steps, w.fastest = w.steps+1, max(w.fastest, moved/max(dt, 1e-3))
		}
	}
	w.tick, w.last = s.tick, now
}
