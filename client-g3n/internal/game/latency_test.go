package game

import (
	"testing"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/geom"
)

// churning has a small pool that is used over and over, since the player outruns its areas.
const churning = `"npcs": {"adult": {"max": 60, "speed": {"mean": 1.3, "sd": 0}}, "senior": {"max": 0}, "child": {"max": 0}},
	"populations": {"street": {"kind": "ambient", "density": 0.08, "sight": {"distance": 8},
		"areas": {"round": {"radius": 14}}, "despawn": {"radius": 16}}}`

func TestThroughASlowNetwork(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		link  memnet.Link
		frame time.Duration
	}{
		"150 ms there and back": {memnet.Link{Delay: 75 * ms, Jitter: 40 * ms}, 16 * ms},
		"150 ms each way":       {memnet.Link{Delay: 150 * ms, Jitter: 120 * ms}, 16 * ms},
		"few frames":            {memnet.Link{Delay: 150 * ms, Jitter: 50 * ms}, 230 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, churning, func(t *testing.T, r *clienttest.Remote) {
				s := sitAt(t, r.Proxy(c.link), Options{})
				s.period = c.frame
				s.until("the crowd", s.Settled)
				runThrough(t, s)
				if ping := s.Conn().Stats().Ping; s.Corrected() != 0 || ping < 2*c.link.Delay {
					t.Errorf("the server corrected the player by %g m, at a ping of %v", s.Corrected(), ping)
				}
			})
		})
	}
}

// runThrough has the player run through the crowd, and checks every frame.
func runThrough(t *testing.T, s *seat) {
	before := s.feet()
	s.step(down('W'), down(input.LeftShift))
	if moved, want := s.feet().Z-before.Z, 4.5*s.seconds; moved < 0.9*want {
		t.Errorf("the key's own frame moved the player by %g m, not %g", moved, want)
	}
	watch := watcher{seen: map[uint32]bool{}}
	s.until("the end of the run", func() bool {
		if s.feet().Z <= before.Z {
			t.Fatalf("the player was held or pulled back, from %v to %v", before, s.feet())
		}
		before = s.feet()
		watch.frame(s)
		return before.Z > 40
	})
	s.step(up('W'))
	s.until("the server to catch up", func() bool { return s.body.prediction.Self.At[2] == s.feet().Z })
	if pool := int(s.news.status.Pool); len(watch.seen) <= pool || watch.steps < 1000 {
		t.Errorf("only %d people came from a pool of %d, and %d steps were checked", len(watch.seen), pool, watch.steps)
	}
	t.Logf("%d people, %d steps, the fastest at %.2f m/s", len(watch.seen), watch.steps, watch.fastest)
}

// watcher checks that nobody is shown moving faster than a walker who is being eased onto a new track.
type watcher struct {
	last    map[uint32]geom.Vec3
	seen    map[uint32]bool
	steps   int
	fastest float32
}

func (w *watcher) frame(s *seat) {
	const eased, shoved, reach = 3, 6, 5 // m/s by the viewer's clock; the player shoves those within some metres
	now := map[uint32]geom.Vec3{}
	for _, p := range s.Crowd().People() {
		now[p.ID], w.seen[p.ID] = p.Feet, true
		if was, ok := w.last[p.ID]; ok && !p.Player {
			speed := p.Feet.Dist(was) / s.seconds
			if speed > shoved || speed > eased && p.Feet.Dist(s.feet()) > reach {
				s.t.Fatalf("NPC %d snapped at %g m/s for %g s", p.ID, speed, s.seconds)
			}
			w.steps, w.fastest = w.steps+1, max(w.fastest, speed)
		}
	}
	w.last = now
}
