package game

import (
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/server"
)

func TestAClosureIsShownAndPredicted(t *testing.T) {
	const works = `"populations": {}, "places": {"works": {"area": "POLYGON((-5 -1, 5 -1, 5 -3, -5 -3, -5 -1))"}}`
	file := clienttest.World(t, works+`, "events": {"dig": {"at": "0s", "do": [{"close": "works"}]}}`)
	s := sit(t, clienttest.Serve(t, server.Options{World: file}).URL, Options{})
	s.until("the closure", func() bool { return len(s.body.closed) == 1 })
	if f := s.step(down('W')); len(f.Sketch.Triangles) == 0 || s.news.closed[0].Name != "works" {
		t.Errorf("%+v is drawn with %d corners", s.news.closed, len(f.Sketch.Triangles))
	}
	s.until("the player to reach the barrier", func() bool { return s.body.prediction.Self.At[2] > 0.9 })
	tick := s.tick
	s.until("half a second of pushing", func() bool { return s.tick > tick+10 })
	if at, _ := s.Position(); at.Z > 1.001 || s.Corrected() != 0 {
		t.Errorf("the player is at %v, after %v m of corrections", at, s.Corrected())
	}
	clienttest.Edit(t, file, works)
	s.until("the way to open", func() bool { at, _ := s.Position(); return at.Z > 1.5 && s.news.closed == nil })
}
