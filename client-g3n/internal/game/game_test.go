package game

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/server"
)

func (s *seat) someone(fits func(*people.Person) bool) *people.Person {
	if i := slices.IndexFunc(s.Crowd().People(), fits); i >= 0 {
		return s.Crowd().People()[i]
	}
	return nil
}

func TestAGoodEditShowsAndABadOneIsReported(t *testing.T) {
	file := clienttest.World(t, `"npcs": {"walker": {"max": 20}}`)
	s := sit(t, clienttest.Serve(t, server.Options{World: file}).URL, Options{})
	conn, before := s.Conn(), s.state.Level
	giant := func() bool { return s.someone(func(p *people.Person) bool { return p.Height() > 4 }) != nil }

	clienttest.Edit(t, file, `"npcs": {"walker": {"max": 20, "scale": 3}}`)
	s.until("the good edit", giant)
	if s.state.Level.Stage != before.Stage {
		t.Error("an edit of the NPCs prepared the level again")
	}
	clienttest.Edit(t, file, `"npcs": {"walker": {"behavior": "wnder"}}`)
	s.until("the bad edit's banner", func() bool { return s.shows("world.json:2:") && s.shows(`did you mean "wander"`) })
	tick := s.tick
	s.until("the last good world to run on", func() bool { return s.tick > tick+5 && giant() })

	clienttest.Edit(t, file, `"npcs": {"walker": {"max": 20}}`)
	s.until("the banner to go", func() bool { return !s.shows("wnder") && !giant() })
	if s.Conn() != conn {
		t.Error("the edits broke the connection")
	}
}

func TestTheLevelMovesUnderThePlayer(t *testing.T) {
	file := clienttest.World(t, `"npcs": {"walker": {"max": 20}}`)
	s := sit(t, clienttest.Serve(t, server.Options{World: file}).URL, Options{})
	before := s.state.Level
	s.step(down('W'))
	wider := "v -20 0 -60\nv -20 0 60\nv 80 0 60\nv 80 0 -60\nf 1 2 3 4\n"
	if err := os.WriteFile(filepath.Join(filepath.Dir(file), "yard.obj"), []byte(wider), 0o644); err != nil {
		t.Fatal(err)
	}
	s.until("the new level", func() bool { return s.state.Level.World.Origin != before.World.Origin && s.body.player != nil })
	from, _ := s.Position()
	s.until("the player to walk on", func() bool { at, _ := s.Position(); return at.Z > from.Z+0.5 })
	if at, _ := s.Position(); at.X < -0.5 || at.X > 0.5 {
		t.Errorf("the player, who walks along x = 0, is at %v", at)
	}
}

func TestALostConnectionIsShownAndMended(t *testing.T) {
	inMemory(t, `"npcs": {"early": {"max": 20}}`, func(t *testing.T, r *clienttest.Remote) {
		second := clienttest.NewRemote(t, clienttest.World(t, `"npcs": {"late": {"max": 20}}`))
		proxy := r.Proxy(nearby)
		s := sitAt(t, proxy, Options{})
		named := func(name string) bool {
			return s.someone(func(p *people.Person) bool { return p.Config.Name == name }) != nil
		}
		s.until("the first crowd", func() bool { return named("early") })

		proxy.Point(nil)
		s.until("the banner", func() bool { return s.shows("Connection lost") })
		if f := s.step(down('W')); f.Stage == nil {
			t.Error("the level went with the connection")
		}
		proxy.Point(second)
		s.until("the second crowd", func() bool { return named("late") && !named("early") && !s.shows("Connection lost") })
		s.until("the new server to move the player", func() bool { return s.body.prediction.Self.At[2] > 0.3 })
	})
}

func TestAfterALostConnectionThePlayerIsWhoAndWhereTheyWere(t *testing.T) {
	inMemory(t, `"npcs": {"walker": {"max": 5}}`, func(t *testing.T, r *clienttest.Remote) {
		proxy := r.Proxy(nearby)
		s := sitAt(t, proxy, Options{})
		s.step(down('W'))
		s.until("a walk", func() bool { return s.body.prediction.Self.At[2] > 3 })
		was := s.body.prediction.Self
		proxy.Point(nil)
		s.until("the banner", func() bool { return s.shows("Connection lost") })
		proxy.Point(r)
		s.until("the way back", func() bool {
			return !s.shows("Connection lost") && s.body.prediction.Self.Seq < was.Seq && s.body.prediction.Self.Seq > 0
		})
		if is := s.body.prediction.Self; is.ID != was.ID || is.At[2] <= was.At[2] {
			t.Errorf("the player was %+v, and is %+v", was, is)
		}
	})
}

func TestOnlyTheOwnerSetsThePace(t *testing.T) {
	inMemory(t, `"npcs": {"walker": {"max": 5}}`, func(t *testing.T, r *clienttest.Remote) {
		guest := sitAt(t, r.Proxy(nearby), Options{})
		if guest.step(down('P')); r.Pace().Paused || !guest.shows("Only the client that started") {
			t.Error("a guest's key paused the world, or went unanswered")
		}
		owner := sitAt(t, r.Proxy(nearby), Options{Pacer: r})
		owner.step(down('='), down('='), down('-'), down('P'))
		owner.until("the pause", func() bool { return owner.news.pace.Paused && owner.news.pace.Speed == 2 })
		before := owner.feet()
		if owner.step(down('W')); owner.feet() != before {
			t.Error("the player walks in a paused world")
		}
		owner.step(down('P'))
		owner.until("the guest to see the owner walk", func() bool {
			guest.step()
			return guest.someone(func(p *people.Person) bool { return p.ID == owner.body.id && p.Player && p.Feet.Z > 1 }) != nil
		})
	})
}

func TestTheCameras(t *testing.T) {
	inMemory(t, `"populations": {}`, func(t *testing.T, r *clienttest.Remote) {
		s := sitAt(t, r.Proxy(nearby), Options{Attended: true})
		s.until("the player's body", func() bool { return s.Crowd().Find(s.body.id) != nil })
		if f := s.step(input.Event{Kind: input.Moved, DX: 100}); f.People.People != 0 || geom.Abs(f.Camera.Heading+0.2) > 1e-4 {
			t.Errorf("in first person %d people are drawn, and the mouse turned the view to %g", f.People.People, f.Camera.Heading)
		}
		if f := s.step(down(input.Escape), input.Event{Kind: input.Moved, DX: 100}); s.Captured() || geom.Abs(f.Camera.Heading+0.2) > 1e-4 {
			t.Error("Esc did not free the mouse")
		}
		s.step(down('V'))
		s.until("the player to be drawn", func() bool { return s.frame.People.People == 1 })
		feet := s.feet()
		s.step(down('F'), down('E'), down('W'))
		s.until("the camera to rise", func() bool { return s.frame.Camera.Eye.Y > 4 })
		if s.step(up('E'), up('W'), down('F')); s.feet() != feet || s.rig.Mode != view.ThirdPerson {
			t.Errorf("after flying the player is at %v, and the view is %d", s.feet(), s.rig.Mode)
		}
	})
}

func TestLookingAtSomeoneWhoSpeaks(t *testing.T) {
	const members = `
		"places": {"spot": {"area": "POLYGON((-2 -9, 2 -9, 2 -5, -2 -5, -2 -9))"}},
		"behaviors": {"cry": {"start": "call", "states": {
			"call": {"do": "say", "text": "Fresh fish!", "then": "go"},
			"go": {"do": "go_to", "at": [0, 0, 50], "pace": 0.2, "on": [{"when": "elapsed > 2", "to": "call"}]}}}},
		"npcs": {"crier": {"max": 1, "behavior": "cry"}},
		"populations": {"one": {"kind": "ambient", "density": 1, "in": ["spot"], "everywhere": true}}`
	inMemory(t, members, func(t *testing.T, r *clienttest.Remote) {
		s := sitAt(t, r.Proxy(nearby), Options{})
		s.until("the bubble", func() bool {
			bubbles := s.speech.bubbles(&s.crowd, s.frame.Camera, s.state.Level.Cast)
			return len(bubbles) == 1 && bubbles[0].Text == "Fresh fish!"
		})
		crier := s.someone(func(p *people.Person) bool { return !p.Player })
		s.until("the answer", func() bool {
			s.rig.Pose = view.Towards(s.rig.Eye, crier.Middle())
			return s.inspector.answer != nil && s.inspector.answer.Going
		})
		if a := s.inspector.answer; a.Config != "crier" || a.State != "cry/go" || a.Goal.Z < 49 || len(s.frame.Sketch.Triangles) < 300 {
			t.Errorf("the answer is %+v, and its path has %d corners", a, len(s.frame.Sketch.Triangles))
		}
	})
}
