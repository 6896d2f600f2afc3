package sim_test

import (
	"context"
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

const strollerFOV = 1.9 // radians from corner to corner

// outing is a sim with players who walk, spin and face each other. It fails the test if one of them sees anyone come or go.
type outing struct {
	t        *testing.T
	level    *bake.Level
	sim      *sim.Sim
	frame    *sim.Frame
	witness  *witness
	searcher *navmesh.Searcher
	random   rng.Stream

	strollers []*stroller
	joins     []uint32
	reload    *sim.Reload
	before    []sim.Person
	spawns    []int // by config
	despawns  int
}

type stroller struct {
	at             navmesh.Point
	route          []navmesh.Point
	heading, pitch float32
	manner         int
	still          bool // whatever the manner
}

// The manners, each kept for some seconds.
const (
	walking = iota
	running
	spinning
	facing
	standing
	manners
)

// openLevel bakes a world, with no light and no cache.
func openLevel(t *testing.T, name, patch string) (*world.World, *bake.Level) {
	t.Helper()
	w, err := world.Load(name, world.Options{Patch: []byte(patch)})
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.Open(context.Background(), w, bake.Options{Until: bake.SpawnPoints, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return w, level
}

// openGround is a square with nothing to hide behind, in a world with some more keys.
func openGround(t *testing.T, size float32, keys string) (*world.World, *bake.Level) {
	t.Helper()
	w := groundWorld(t, keys)
	ground := shape.Scene(shape.Floor(-size/2, -size/2, size/2, size/2, 0))
	level, err := bake.FromScene(context.Background(), w, ground, bake.Options{Until: bake.SpawnPoints})
	if err != nil {
		t.Fatal(err)
	}
	return w, level
}

func groundWorld(t *testing.T, keys string) *world.World {
	t.Helper()
	w, err := world.Parse(files.Disk("w.json"), []byte(`{"scene": {"file": "ground.glb"}, "navmesh": {"cell": 0.3}, `+keys+`}`), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func newOuting(t *testing.T, w *world.World, level *bake.Level) *outing {
	t.Helper()
	s, err := sim.New(w, level, sim.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return &outing{
		t: t, level: level, sim: s, witness: newWitness(level.Scene), searcher: navmesh.NewSearcher(level.Mesh),
		random: rng.New(w.Seed), spawns: make([]int, len(s.Names().Configs)),
	}
}

func (o *outing) join() {
	o.strollers = append(o.strollers, &stroller{at: o.level.Start})
	o.joins = append(o.joins, uint32(len(o.strollers)))
}

func (o *outing) run(seconds float64) {
	o.t.Helper()
	for range int(math.Round(seconds / sim.TickSeconds)) {
		in := sim.Inputs{Joins: o.joins, Reload: o.reload}
		for i := range o.strollers {
			in.Moves = append(in.Moves, o.move(i))
		}
		o.frame = o.sim.Step(in)
		for i, p := range o.frame.Players {
			o.strollers[i].at = navmesh.Point{Pos: p.Pos, Poly: p.Poly}
		}
		o.compare(o.strollers[:len(o.strollers)-len(o.joins)])
		o.joins, o.reload = nil, nil
	}
}

func (o *outing) move(i int) sim.Move {
	s := o.strollers[i]
	if s.still {
		return sim.Move{Key: uint32(i + 1), FOV: strollerFOV}
	}
	if o.random.Float64() < sim.TickSeconds/8 {
		s.manner, s.pitch = o.random.IntN(manners), o.random.Between(-0.3, 0.3)
	}
	way := o.wayOf(s)
	switch s.manner {
	case walking, running:
		s.heading = way.Heading()
	case spinning:
		s.heading += 4 * sim.TickSeconds
	case facing:
		s.heading = o.strollers[(i+1)%len(o.strollers)].at.Pos.Sub(s.at.Pos).Flat().Heading()
	case standing:
		way = geom.Vec2{}
	}
	ahead := geom.Facing(s.heading)
	return sim.Move{Key: uint32(i + 1), Pitch: s.pitch, FOV: strollerFOV, Intent: avatar.Intent{
		Forward: int8(127 * way.Dot(ahead)), Right: int8(127 * way.Dot(ahead.Perp())),
		Run: s.manner == running, Yaw: uint16(int(s.heading / (2 * math.Pi) * 65536)),
	}}
}

// wayOf returns the direction of the stroller's route, which goes from one spawn point to another.
func (o *outing) wayOf(s *stroller) geom.Vec2 {
	for len(s.route) > 0 && s.route[0].Pos.Flat().Dist(s.at.Pos.Flat()) < 0.25 {
		s.route = s.route[1:]
	}
	if len(s.route) == 0 {
		points := o.level.Points.Points
		s.route, _, _ = o.searcher.Route(s.at, points[o.random.IntN(len(points))].Point, nil)
		return geom.Vec2{}
	}
	return s.route[0].Pos.Sub(s.at.Pos).Flat().Unit()
}

// compare finds who came and went in the last tick, and asks whether one of the watchers saw it.
func (o *outing) compare(watchers []*stroller) {
	o.t.Helper()
	check := func(what string, p sim.Person) {
		for _, s := range watchers {
			eye := s.at.Pos.Add(geom.Vec3{Y: avatar.EyeHeight})
			look := geom.Facing(s.heading).At(float32(math.Tan(float64(s.pitch))))
			if !p.IsPlayer && o.witness.sees(eye, look, p.Pos.Add(p.Offset), strollerFOV) {
				o.t.Errorf("tick %d: someone %s at %v, in view from %v", o.frame.Tick, what, p.Pos, eye)
			}
		}
	}
	now := o.frame.People
	for _, p := range o.before {
		if len(now) > 0 && now[0].ID == p.ID {
			now = now[1:]
		} else {
			o.despawns++
			check("vanished", p)
		}
	}
	for _, p := range now {
		o.spawns[p.Config]++
		check("appeared", p)
		o.checkRoom(p)
	}
	o.before = append(o.before[:0], o.frame.People...)
}

func (o *outing) checkRoom(p sim.Person) {
	for _, other := range o.frame.People {
		if other.ID != p.ID && !p.IsPlayer && other.Pos.Dist(p.Pos) < 0.44 {
			o.t.Errorf("tick %d: %+v appeared on top of %+v", o.frame.Tick, p, other)
		}
	}
}

// census returns the people, and the walkable ground in m², where a test holds.
func (o *outing) census(within func(geom.Vec3) bool) (people, ground float64) {
	for _, p := range o.frame.People {
		if !p.IsPlayer && within(p.Pos) {
			people++
		}
	}
	for _, p := range o.level.Points.Points {
		if within(p.Pos) {
			ground += float64(p.Ground)
		}
	}
	return people, ground
}

func around(centre geom.Vec3, radius float32) func(geom.Vec3) bool {
	return func(p geom.Vec3) bool { return p.Flat().Dist(centre.Flat()) < radius }
}

func expectBetween(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	t.Logf("%s: %.3f", what, got)
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.3f, want %g to %g", what, got, low, high)
	}
}
