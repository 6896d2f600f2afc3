package gateway

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

var (
	asPlayer    = protocol.Hello{Role: protocol.RolePlayer}
	asSpectator = protocol.Hello{Role: protocol.RoleSpectator}
)

// rounding is what single precision may add to a distance here, in metres.
const rounding = 1e-3

// verify compares a replica that has this tick's delta with the frame.
func (g *guest) verify() {
	s := g.stage
	_, centre, placed := g.Self()
	if g.eye != nil {
		centre, placed = *g.eye, true
	}
	self, _, _ := g.Self()
	poses, reach := g.Latest(nil), cmp.Or(g.hello.Range, testRange)
	for i := range s.frame.People {
		p := &s.frame.People[i]
		at := p.Pos.Add(p.Offset).World(s.origin)
		distance := math.Hypot(at.X-centre.X, at.Z-centre.Z)
		if len(poses) == 0 || poses[0].ID != p.ID {
			if placed && distance < reach-rounding || p.ID == self.ID {
				s.t.Fatalf("person %d is %.2f m off, and missing", p.ID, distance)
			}
			continue
		}
		if distance > reach+linger+rounding && p.ID != self.ID {
			s.t.Fatalf("person %d is %.2f m off, and still sent", p.ID, distance)
		}
		g.compare(poses[0], p, at, distance)
		poses = poses[1:]
	}
	if len(poses) > 0 {
		s.t.Fatalf("person %d is in the replica, and not in the world", poses[0].ID)
	}
}

func (g *guest) compare(got protocol.Pose, want *sim.Person, at r3.Vec, distance float64) {
	tier := tiers[slices.IndexFunc(tiers[:], func(t protocol.Tier) bool { return t.Within == 0 || distance < t.Within-rounding })]
	off := r3.Sub(got.Position, at)
	turn := math.Remainder(got.Heading-float64(want.Heading), 2*math.Pi)
	if math.Hypot(off.X, off.Z) > tier.Horizontal+rounding || math.Abs(off.Y) > tier.Vertical+rounding || math.Abs(turn) > tier.Heading+rounding {
		g.stage.t.Fatalf("person %d, %.1f m off, is wrong by %v and %.2f rad; the tier is %+v", want.ID, distance, off, turn, tier)
	}
	w := g.World()
	if got.Config != &w.Configs[want.Config] || got.State != w.States[want.State] || got.Clip != w.Clips[want.Clip] ||
		got.Appearance != want.Appearance || got.Watching != want.Watching || got.Player != want.IsPlayer {
		g.stage.t.Fatalf("%+v came as %+v", want, got)
	}
}

// machine is a world in which anything may happen next.
type machine struct {
	*stage
	guests []*guest
}

func (m *machine) someGuest(t *rapid.T) *guest {
	if len(m.guests) == 0 {
		t.Skip("nobody is connected")
	}
	return rapid.SampledFrom(m.guests).Draw(t, "guest")
}

func (m *machine) someNPC(t *rapid.T) *sim.Person {
	p := m.person(rapid.Uint32Range(0, m.lastID).Draw(t, "id"))
	if p == nil || p.IsPlayer {
		t.Skip("that is no NPC")
	}
	return p
}

func somewhere(t *rapid.T) geom.Vec3 {
	// The far values lie a whole grid apart from the near ones.
	x := rapid.Float32Range(-70, 70).Draw(t, "x") + gridCell*gridSide*float32(rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "far"))
	return geom.Vec3{X: x, Z: rapid.Float32Range(-70, 70).Draw(t, "z")}
}

// run steps a while. One guest may read late or acknowledge nothing, and some ticks may go unpublished.
func (m *machine) run(t *rapid.T) {
	ticks, laggard := rapid.IntRange(1, 60).Draw(t, "ticks"), rapid.IntRange(0, 5).Draw(t, "laggard")
	every := rapid.SampledFrom([]int{1, 1, 3}).Draw(t, "publish every")
	for tick := range ticks {
		m.stir()
		if m.simulate(); tick%every != 0 {
			continue
		}
		m.Publish()
		for i, g := range m.guests {
			deltas := g.read()
			if n := len(deltas); n > 0 && deltas[n-1].Tick == m.frame.Tick {
				g.verify()
			} else if i != laggard && tick > 0 {
				t.Fatalf("guest %d keeps up, and got no delta of tick %d", i, m.frame.Tick)
			}
			if i != laggard {
				g.catchUp()
			}
			if g.hello.Role == protocol.RolePlayer {
				g.walk()
			}
		}
	}
}

func TestAReplicaStaysWithinTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{stage: newStage(t, Options{})}
		m.random = rng.New(rapid.Uint64().Draw(t, "seed"))
		m.scatter(30, 70)
		m.guests = []*guest{m.join(asPlayer)}
		t.Repeat(map[string]func(*rapid.T){
			"run":      m.run,
			"spawn":    func(t *rapid.T) { m.scatter(rapid.IntRange(1, 10).Draw(t, "n"), 70) },
			"despawn":  func(t *rapid.T) { m.despawn(m.someNPC(t).ID) },
			"teleport": func(t *rapid.T) { m.someNPC(t).Pos = somewhere(t) },
			"look":     func(t *rapid.T) { m.someGuest(t).look(somewhere(t)) },
			"reload": func(t *rapid.T) {
				m.reload(r3.Add(m.origin, r3.Vec{X: float64(rapid.IntRange(-9, 9).Draw(t, "shift"))}))
			},
			"join": func(t *rapid.T) {
				hello := rapid.SampledFrom([]protocol.Hello{asPlayer, asSpectator, {Role: protocol.RolePlayer, Range: 10}, {Role: protocol.RoleSpectator, Range: 500}})
				m.guests = append(m.guests, m.join(hello.Draw(t, "hello")))
			},
			"leave": func(t *rapid.T) {
				g := m.someGuest(t)
				g.leave()
				m.guests = slices.DeleteFunc(m.guests, func(other *guest) bool { return other == g })
			},
		})
		m.run(t)
		players := 0
		for _, g := range m.guests {
			if g.hello.Role == protocol.RolePlayer {
				players++
			}
		}
		if len(m.frame.Players) != players || len(m.members) != len(m.guests) {
			t.Fatalf("%d players of %d guests have %d bodies and %d sessions", players, len(m.guests), len(m.frame.Players), len(m.members))
		}
	})
}

func TestStandingOrWalkingStraightCostsNothing(t *testing.T) {
	s := newStage(t, Options{})
	s.spawn(sim.Person{Pos: geom.Vec3{X: 3.123}})
	s.spawn(sim.Person{Pos: geom.Vec3{X: -6, Z: 2}, Vel: geom.Vec3{X: 1.2, Y: 0.1, Z: -0.4}})
	g := s.join(asPlayer)
	s.step()
	if first := g.catchUp()[0]; len(first.Entered) != 3 {
		t.Fatalf("the first delta is %+v", first)
	}
	for range 200 {
		s.step()
		if d := g.catchUp()[0]; len(d.Entered)+len(d.States)+len(d.Tracks)+len(d.Left) > 0 {
			t.Fatalf("tick %d sends %+v", d.Tick, d)
		}
	}
}

func TestWalkingAlongABoundaryCostsNothing(t *testing.T) {
	s := newStage(t, Options{})
	for _, distance := range []float32{15, 35, testRange} {
		s.spawn(sim.Person{Pos: geom.Vec3{X: distance - 1}})
	}
	g := s.join(asSpectator)
	for i := range 20 {
		g.look(geom.Vec3{X: -2 * float32(i%2)})
		s.step()
		if d := g.catchUp()[0]; i > 0 && len(d.Entered)+len(d.Tracks)+len(d.Left) > 0 || g.Len() != 3 {
			t.Fatalf("tick %d sends %+v", d.Tick, d)
		}
	}
}
