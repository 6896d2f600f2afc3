package game

import (
	"slices"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/internal/geom"
)

const drill = `
"places": {
	"pit":  {"area": "POLYGON((10 -10, 14 -10, 14 -14, 10 -14, 10 -10))"},
	"hall": {"area": "POLYGON((-4 -8, 0 -8, 0 -12, -4 -12, -4 -8))"},
	"gym":  {"kind": "refuge", "area": "POLYGON((-30 -30, -20 -30, -20 -40, -30 -40, -30 -30))"}},
"hazards": {"leak": {"in": "pit", "look": "acid", "spread": 2, "reach": 2}},
"signals": {"alarm": {"players": true}, "bell": {}, "clear": {"players": true}},
"events": {"burst": {"on": "alarm", "do": [{"start": "leak"}]}, "mended": {"on": "clear", "do": [{"stop": "leak"}]}},
"populations": {"families": {"kind": "placed", "npc": "adult", "count": 2, "in": "hall", "behavior": "await_alarm",
	"group": {"relation": "family", "start": "random", "with": ["child"]}}}`

// lists returns the figure beside a word of the legend, and whether it is there.
func (s *seat) lists(word string) (string, bool) {
	legend := s.legend()
	if i := slices.IndexFunc(legend, func(e hud.Entry) bool { return e.Label == word }); i >= 0 {
		return legend[i].Value, true
	}
	return "", false
}

// lastKept returns the box round the last of the marks that are kept, in the level's own coordinates.
func (s *seat) lastKept() geom.Box {
	box, kept := geom.EmptyBox(), s.frame.Sketch.Kept
	for _, v := range kept[len(kept)-1].Triangles {
		at := v.At.World(s.state.Level.World.Origin)
		box = box.With(geom.Vec3{X: float32(at.X), Y: float32(at.Y), Z: float32(at.Z)})
	}
	return box
}

func (s *seat) wait(ticks float64) {
	tick := s.tick
	s.until("time to pass", func() bool { return s.tick > tick+ticks })
}

func TestAPlayerSetsOffTheAlarmAndSeesWhatFollows(t *testing.T) {
	inMemory(t, drill, func(t *testing.T, server *clienttest.Remote) {
		s := sitAt(t, server.Proxy(nearby), Options{})
		s.until("the families", func() bool { count, _ := s.lists("family"); return count == "2" })
		if rows := s.signalRows(); !slices.Equal(rows, []hud.Row{{Label: "1", Value: "Set off alarm"}, {Label: "2", Value: "Set off clear"}}) {
			t.Errorf("the keys are %v", rows)
		}
		if box := s.lastKept(); len(s.frame.Sketch.Kept) != 1 || box.Centre().Flat().Dist(geom.Vec2{X: -25, Z: 35}) > 0.1 {
			t.Errorf("before the alarm only the refuge is to be marked, but %v is", box)
		}

		s.step(down('1'), down('2'), down('3'))
		s.until("the results", func() bool { return s.shows(`You set off "alarm"`) && s.shows(`"clear" was not set off`) })
		s.until("the moods", func() bool { count, _ := s.lists("anxious"); return count == "4" })
		s.wait(40)
		box, marks := s.lastKept(), s.frame.Sketch.Kept[1]
		if _, listed := s.lists("acid"); !listed || box.Centre().Dist(geom.Vec3{X: 12, Z: 12}) > 0.3 || geom.Abs(box.Size().X-8) > 0.6 {
			t.Errorf("a hazard that has spread to 8 m round 12, 12 is drawn over %v", box)
		}
		shown := len(s.frame.Sketch.Triangles)
		s.step(down('L'))
		if _, listed := s.lists("anxious"); listed || len(s.frame.Sketch.Triangles) > shown-4*12 {
			t.Errorf("L leaves %d corners of %d, and the legend %v", len(s.frame.Sketch.Triangles), shown, s.legend())
		}
		if s.frame.Sketch.Kept[1] != marks {
			t.Error("a hazard that has stopped spreading is built again")
		}

		s.step(down('2'))
		s.until("the hazard to end", func() bool { _, listed := s.lists("acid"); return !listed && len(s.frame.Sketch.Kept) == 1 })
	})
}
