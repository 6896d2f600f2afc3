package population

import (
	"context"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

const (
	usualNPCs = `"npcs": {"adult": {}, "guard": {"chance": 0, "tags": ["staff"]}}`
	places    = `"places": {
		"west": {"area": "POLYGON((-40 -20, 0 -20, 0 20, -40 20, -40 -20))"},
		"east": {"area": "POLYGON((0 -20, 40 -20, 40 20, 0 20, 0 -20))"},
		"corner": {"area": "POLYGON((20 0, 40 0, 40 20, 20 20, 20 0))"}}`
)

var baked spawnpoint.Input
var points *spawnpoint.Set

// bakeYard bakes, once, 80 by 40 m with a wall between its west and its east that leaves a gap at the south.
func bakeYard(t *testing.T) {
	if points != nil {
		return
	}
	meshes := []scene.Mesh{shape.Floor(-40, -20, 40, 20, 0), shape.Box(-0.1, -20, 0.1, 18, 0, 5)}
	baked = spawnpoint.Input{Scene: shape.Scene(meshes...), Mesh: meshtest.Bake(t, meshes...)}
	baked.Solids, baked.Start = scene.NewBVH(baked.Scene, nil), meshtest.At(t, baked.Mesh, -20, 0, 0)
	var err error
	if points, err = spawnpoint.Bake(context.Background(), baked, config.Defaults[spawnpoint.Settings]()); err != nil {
		t.Fatal(err)
	}
}

// tryPlan lays onto the yard a world of the given keys, with some places and, if it has none, some NPCs.
func tryPlan(t *testing.T, keys string, headless bool) (*Plan, diag.List) {
	t.Helper()
	bakeYard(t)
	if !strings.HasPrefix(keys, `"npcs"`) {
		keys = usualNPCs + "," + keys
	}
	tree, err := config.Parse(files.Disk("w.json"), []byte("{"+keys+",\n"+places+"}"))
	if err != nil {
		t.Fatal(err)
	}
	var w struct {
		NPCs        map[string]person.Config  `json:"npcs"`
		Places      map[string]place.Settings `json:"places"`
		Populations map[string]Settings       `json:"populations"`
	}
	var problems diag.List
	at := config.Decode(tree, &w, &problems)
	Check(at, w.Populations, w.NPCs, []string{"wander", "idle"})
	return NewPlan(at.In("populations"), w.Populations, World{
		Catalog: person.NewCatalog(w.NPCs), Places: place.Resolve(at.In("places"), w.Places, place.Level{Mesh: baked.Mesh, Start: baked.Start}),
		Mesh: baked.Mesh, Sight: baked.Solids, Points: points, Seed: 1, Headless: headless,
	}), problems
}

func plan(t *testing.T, keys string) *Plan {
	t.Helper()
	p, problems := tryPlan(t, keys, false)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return p
}

// stage is a host whose people stand where they entered.
type stage struct {
	*Manager
	t    *testing.T
	tick Tick
	cast map[int32]actor // by slot
}

type actor struct {
	Arrival
	npc string
}

// westViewer sees all of the west, and of the east only what shows through the gap.
var westViewer = Viewer{Key: 1, Eye: geom.Vec3{X: -39, Y: 1.6}, Look: geom.Vec3{X: 1}, FOV: 3}

func newStage(t *testing.T, p *Plan, viewers ...Viewer) *stage {
	s := &stage{t: t, cast: map[int32]actor{}, tick: Tick{Seconds: 0.05, Clock: 12 * 3600, Viewers: viewers}}
	s.Manager = New(p, s)
	return s
}

func (s *stage) AnyoneNear(navmesh.Point, float32) bool { return false }

func (s *stage) Position(slot int32) geom.Vec3 { return s.cast[slot].At.Pos }

func (s *stage) Enter(a Arrival) {
	if _, taken := s.cast[a.Slot]; taken || int(a.Slot) >= s.Slots() || !meshtest.Holds(baked.Mesh, a.At) {
		s.t.Fatalf("%+v has a bad slot or is off the mesh", a)
	}
	s.cast[a.Slot] = actor{a, s.plan.catalog.Kinds[a.Kind].Name}
}

func (s *stage) Exit(slot int32) {
	if _, taken := s.cast[slot]; !taken {
		s.t.Fatalf("slot %d left twice", slot)
	}
	delete(s.cast, slot)
}

func (s *stage) run(seconds float64) {
	s.t.Helper()
	for range int(seconds / s.tick.Seconds) {
		s.Step(s.tick)
		if s.Live() != len(s.cast) || s.Free()+s.Live() != s.Size() {
			s.t.Fatalf("%d people, with %d live and %d free of %d", len(s.cast), s.Live(), s.Free(), s.Size())
		}
	}
}

func (s *stage) count(is ...func(actor) bool) (n int) {
next:
	for _, a := range s.cast {
		for _, test := range is {
			if !test(a) {
				continue next
			}
		}
		n++
	}
	return n
}

func (s *stage) expect(what string, low, high int, is ...func(actor) bool) {
	s.t.Helper()
	if n := s.count(is...); n < low || n > high {
		s.t.Errorf("%d %s, want %d to %d", n, what, low, high)
	}
}

func inWest(a actor) bool   { return a.At.Pos.X < 0 }
func inEast(a actor) bool   { return a.At.Pos.X > 0 }
func inCorner(a actor) bool { return a.At.Pos.X > 20 && a.At.Pos.Z < 0 }

func named(npc string) func(actor) bool { return func(a actor) bool { return a.npc == npc } }
