package game

import (
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/internal/geom"
)

func TestAnObstacleIsPlacedAndLifted(t *testing.T) {
	const taken = `"populations": {}, "places": {"obstacle 1": {"at": [30, 0, 30]}}`
	inMemory(t, taken, func(t *testing.T, server *clienttest.Remote) {
		s := sitAt(t, server.Proxy(nearby), Options{Host: server.Host, Attended: true})
		s.step(down('O'), down('['), down(input.Enter))
		if !s.shows("Aim at ground") {
			t.Error("an obstacle was aimed at the horizon, and nothing was said")
		}
		s.rig.Pitch = -0.2
		s.step()
		floor, _ := s.aimedAt()
		s.step(down(input.Enter))
		s.until("the obstacle", func() bool { _, listed := s.lists("closed"); return listed && s.shows("Placed obstacle 2") })
		if box := s.lastKept(); box.Centre().Dist(floor.Pos) > 0.2 || geom.Abs(box.Size().X-4) > 0.1 || floor.Pos.Z < 7 {
			t.Errorf("4 m round %v were closed, and %v is drawn", floor.Pos, box)
		}
		s.step(input.Event{Kind: input.ButtonDown})
		s.until("it to be lifted", func() bool {
			return s.shows("Lifted obstacle 2") && s.news.closed == nil && len(s.frame.Sketch.Kept) == 0
		})

		guest := sitAt(t, server.Proxy(nearby), Options{})
		if guest.step(down('O')); guest.works.aiming || !guest.shows("Only the client that started the server") {
			t.Error("a guest is not told why O does nothing")
		}
	})
}
