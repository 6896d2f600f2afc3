package server

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
)

// courtPlan is two rooms, far from zero, joined by a gap in the north and another in the south.
const courtPlan = `POLYGON((1000 0, 1040 0, 1040 20, 1000 20, 1000 0), (1019 3, 1021 3, 1021 17, 1019 17, 1019 3))`

const courtWorld = `{
  "scene": {"file": "court.wkt"}, "start": [1005, 0, -10], "light": {"quality": "off"},
  "places": {
    "gate": {"area": "POLYGON((1019 0, 1021 0, 1021 3, 1019 3, 1019 0))"},
    "stove": {"area": "POLYGON((1036 16, 1038 16, 1038 18, 1036 18, 1036 16))"},
    "out":  {"kind": "exit", "area": "POLYGON((1000 18, 1002 18, 1002 20, 1000 20, 1000 18))"}
  },
  "npcs": {"guard": {"behavior": "watch", "max": 0, "chance": 0}, "walker": {"max": 40}},
  "behaviors": {"watch": {"start": "wait", "vars": {"angry": false}, "states": {
    "wait":  {"do": "idle", "on": [{"when": "signal('alarm') || vars.angry", "to": "alert"}, {"when": "player.entered", "to": "greet"}]},
    "greet": {"do": "say", "text": "Halt", "then": "wait"},
    "alert": {"do": "idle", "mood": "anxious"}
  }}},
  "signals": {"alarm": {"players": true}, "secret": {}},
  "hazards": {"kitchen": {"in": "stove", "spread": 1}},
  "events": {"shut": {"host": true, "do": [{"close": "gate"}]}, "blaze": {"host": true, "do": [{"start": "kitchen"}]}},
  "populations": {"street": {"kind": "ambient", "density": 0.03, "sight": 10}}
}`

// court returns a point of that plan's floor.
func court(east, north float64) *r3.Vec { return &r3.Vec{X: 1000 + east, Z: -north} }

func writeWorld(t *testing.T, texts map[string]string) string {
	folder := t.TempDir()
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func writeCourt(t *testing.T) string {
	return writeWorld(t, map[string]string{"world.json": courtWorld, "court.wkt": courtPlan})
}

// stage is a game that embeds a server, and steps it.
type stage struct {
	*Host
	t      *testing.T
	server *Server
	events []protocol.Event
}

func newStage(t *testing.T, o Options) *stage {
	o.NoWatch, o.Logger = true, slog.New(slog.DiscardHandler)
	s, err := New(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return joinStage(t, s)
}

func joinStage(t *testing.T, s *Server) *stage {
	host, err := s.Host(HostOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return &stage{Host: host, t: t, server: s}
}

func (s *stage) step(ticks int) {
	for range ticks {
		s.server.Step()
		s.events = append(s.events, s.Events()...)
	}
}

// try steps until the command has its result.
func (s *stage) try(c protocol.Command) *protocol.Result {
	s.t.Helper()
	n := s.Send(c)
	if len(c.Area) > 0 || c.Do == protocol.DoOpen {
		s.server.obstacles.working.Wait()
	}
	s.step(1)
	results := s.Results()
	if len(results) != 1 || results[0].N != n {
		s.t.Fatalf("%+v got the results %+v", c, results)
	}
	return results[0]
}

func (s *stage) do(c protocol.Command) *protocol.Result {
	s.t.Helper()
	result := s.try(c)
	if err := result.Err(); err != nil {
		s.t.Fatalf("%+v: %v", c, err)
	}
	return result
}

func (s *stage) refused(c protocol.Command, why protocol.Refusal) {
	s.t.Helper()
	if result := s.try(c); !errors.Is(result.Err(), why) || result.Text == "" {
		s.t.Errorf("%+v got %+v, not %s", c, result, why)
	}
}

func (s *stage) guard(at *r3.Vec) uint32 {
	s.t.Helper()
	return s.do(protocol.Command{Do: protocol.DoSpawn, Name: "guard", At: at}).ID
}

func (s *stage) poses() (poses []protocol.Pose) {
	s.View(func(r *protocol.Replica) { poses = r.Latest(nil) })
	return poses
}

// pose returns the zero value for somebody who is not in view.
func (s *stage) pose(id uint32) protocol.Pose {
	for _, p := range s.poses() {
		if p.ID == id {
			return p
		}
	}
	return protocol.Pose{}
}

func (s *stage) status() (status protocol.Status) {
	s.step(10)
	s.View(func(r *protocol.Replica) { status = r.Status() })
	return status
}

// await steps until there is an event of a kind about somebody, and takes it.
func (s *stage) await(kind string, who uint32) protocol.Event {
	s.t.Helper()
	for range 1200 {
		if i := slices.IndexFunc(s.events, func(e protocol.Event) bool { return e.Kind == kind && e.Who == who }); i >= 0 {
			e := s.events[i]
			s.events = slices.Delete(s.events, i, i+1)
			return e
		}
		s.step(1)
	}
	s.t.Fatalf("no %s came for %d, who is %+v", kind, who, s.pose(who))
	return protocol.Event{}
}

func (s *stage) ends(order *protocol.Result, who uint32, how string) protocol.Event {
	s.t.Helper()
	e := s.await(protocol.EventOrderEnded, who)
	if e.N != order.N || e.Text != how {
		s.t.Fatalf("the order %d should end as %s, but there came %+v", order.N, how, e)
	}
	return e
}

func (s *stage) near(id uint32, at *r3.Vec, within float64) {
	s.t.Helper()
	if p := s.pose(id); r3.Norm(r3.Sub(p.Position, *at)) > within {
		s.t.Fatalf("%+v is not within %v m of %v", p, within, *at)
	}
}
