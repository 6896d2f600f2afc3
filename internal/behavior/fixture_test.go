package behavior

import (
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

var yard struct {
	once sync.Once
	mesh *navmesh.Mesh
}

// yardMesh is 60 m square round the origin. It has a wall along z = 20 from x = −20 to 0, a bench
// at (10, −10), a deck 3 m up round (−20, −20), and an island round (45, 0).
func yardMesh(t *testing.T) *navmesh.Mesh {
	yard.once.Do(func() {
		yard.mesh = meshtest.Bake(t, shape.Floor(-30, -30, 30, 30, 0), shape.Box(-20, 20, 0, 20.3, 0, 3),
			shape.Box(9, -10.3, 11, -9.8, 0, 0.6), shape.Floor(-25, -25, -15, -15, 3), shape.Floor(40, -5, 50, 5, 0))
	})
	return yard.mesh
}

// build compiles the "places", "npcs" and "behaviors" of a world. There is always the NPC "one", who walks at 1.4 m/s.
func build(t *testing.T, text string) (*Program, diag.List) {
	t.Helper()
	parse := func(name, text string) *config.Node {
		tree, err := config.Parse(files.Disk(name), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return tree
	}
	var w struct {
		Places    map[string]place.Settings `json:"places"`
		NPCs      map[string]person.Config  `json:"npcs"`
		Behaviors map[string]Settings       `json:"behaviors"`
	}
	base := parse("base", `{"npcs": {"one": {"speed": {"mean": 1.4, "sd": 0}}}, "behaviors": `+string(Builtin)+"}")
	var problems diag.List
	at := config.Decode(config.Merge(base, parse("w.json", text)), &w, &problems)
	person.Check(at.In("npcs"), w.NPCs, slices.Collect(maps.Keys(w.Behaviors)))
	Check(at.In("behaviors"), w.Behaviors, w.NPCs)
	level := place.Level{Mesh: yardMesh(t), Start: meshtest.At(t, yardMesh(t), 0, 0, 0)}
	places := place.Resolve(at.In("places"), w.Places, level)
	program := Compile(at.In("behaviors"), Input{Behaviors: w.Behaviors, Catalog: person.NewCatalog(w.NPCs), Places: places, Level: level})
	return program, problems.Sorted()
}

func mustBuild(t *testing.T, text string) *Program {
	t.Helper()
	program, problems := build(t, text)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return program
}

// stage runs minds in the yard.
type stage struct {
	*Runner
	t        *testing.T
	added    int32
	now      uint32
	time     float64
	guests   []Player
	watched  bool // so that nobody may leave
	said     []string
	triggers []Trigger
	each     func() // is called after every tick
}

func newStage(t *testing.T, text string) *stage {
	t.Helper()
	return &stage{t: t, Runner: NewRunner(mustBuild(t, text), crowd.New(yardMesh(t), config.Defaults[crowd.Settings](), 512, nil), nil)}
}

// machine returns a stage whose behaviour "b" has the states, and starts in "a".
func machine(t *testing.T, states string, more ...string) *stage {
	t.Helper()
	return newStage(t, machineText(states, more...))
}

func machineText(states string, more ...string) string {
	text := `{"behaviors": {"b": {"start": "a", "states": {` + states + `}}}`
	for _, key := range more {
		text += ", " + key
	}
	return text + "}"
}

func (s *stage) point(x, z float32) navmesh.Point { return meshtest.At(s.t, s.mesh, x, 0, z) }

func (s *stage) add(x, z float32) int32 { return s.addAs("one", "b", s.point(x, z), none) }

func (s *stage) addAs(npc, behavior string, at navmesh.Point, leader int32) int32 {
	slot, p := s.added, new(person.Person)
	s.added++
	kind, _ := s.catalog.Index(npc)
	p.Become(kind, rng.New(7, uint64(slot)))
	s.Add(slot, Birth{ID: uint32(slot) + 1, Person: p, Behavior: behavior, Leader: leader, At: at, Facing: geom.Vec2{X: 1}})
	return slot
}

// addBlock adds n people in rows a metre apart, from a corner towards +X and +Z.
func (s *stage) addBlock(n int, x, z float32) {
	side := int(geom.Sqrt(float32(n))) + 1
	for i := range n {
		s.add(x+float32(i%side), z+float32(i/side))
	}
}

const playerID = 9000

func (s *stage) putPlayer(x, z float32) { s.guests = []Player{{ID: playerID, At: s.point(x, z)}} }

func (s *stage) step() {
	const dt = 1.0 / TicksPerSecond
	s.now++
	for i := range s.guests {
		g := &s.guests[i]
		g.At = s.mesh.MoveAlong(g.At, g.At.Pos.Flat().Add(g.Vel.Scale(dt)))
	}
	s.Sense(s.now, s.time, s.guests)
	s.Think()
	report := s.Act()
	s.triggers = append(s.triggers, report.Triggers...)
	for _, line := range report.Lines {
		s.said = append(s.said, line.Text)
	}
	for _, leaver := range report.Leavers {
		slot := leaver.Slot
		if !s.watched {
			s.Remove(slot)
		}
	}
	s.crowd.Step(dt)
	if s.each != nil {
		s.each()
	}
}

func (s *stage) run(seconds float64) {
	for range ticks(seconds) {
		s.step()
	}
}

// until steps until the condition holds, and returns how many seconds that took.
func (s *stage) until(limit float64, what string, holds func() bool) float64 {
	s.t.Helper()
	began := s.now
	for ; !holds(); s.step() {
		if seconds(s.now-began) > limit {
			s.t.Fatalf("not within %v s: %s", limit, what)
		}
	}
	return seconds(s.now - began)
}

func (s *stage) untilIn(limit float64, slot int32, state string) float64 {
	s.t.Helper()
	return s.until(limit, "the state "+state, func() bool { return s.stateOf(slot) == state })
}

func (s *stage) stateOf(slot int32) string {
	if s.minds[slot].id == 0 {
		return "gone"
	}
	return s.States[s.Look(slot).State]
}

func (s *stage) expect(slot int32, state string) {
	s.t.Helper()
	if got := s.stateOf(slot); got != state {
		s.t.Fatalf("at %v s, slot %d is in %s, want %s", seconds(s.now), slot, got, state)
	}
}

func (s *stage) count(state string) (n int) {
	for slot := range s.added {
		if s.stateOf(slot) == state {
			n++
		}
	}
	return n
}

func (s *stage) pos(slot int32) geom.Vec2 { return s.crowd.At(slot).Pos.Flat() }

func (s *stage) from(slot int32, x, z float32) float32 {
	return s.pos(slot).Dist(geom.Vec2{X: x, Z: z})
}

func (s *stage) clipOf(slot int32) string { return s.Clips[s.Look(slot).Clip] }

func (s *stage) variable(slot int32, name string) float64 {
	i, _ := s.variables.index(name)
	return s.minds[slot].person.Vars[i]
}

func between[T float32 | float64 | int](t *testing.T, what string, got, low, high T) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Errorf("%s is %v, want %v to %v", what, got, low, high)
	}
}
