package gateway

import (
	"log/slog"
	"net/netip"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const (
	testTick  = 0.05
	testRange = 50
)

// failer is what a test and a property have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// stage is a gateway before a make-believe simulation, whose people do whatever a test says.
type stage struct {
	*Gateway
	t      failer
	frame  sim.Frame
	events []sim.Event // of the next tick
	origin r3.Vec
	lastID uint32
	random rng.Stream
}

func newStage(t failer, o Options) *stage {
	o.TickSeconds, o.Logger = testTick, slog.New(slog.DiscardHandler)
	s := &stage{Gateway: New(o), t: t, random: rng.New(1)}
	s.reload(r3.Vec{X: 400000, Y: 30, Z: -5000000})
	return s
}

// reload moves the origin, and leaves everyone where they are in the level.
func (s *stage) reload(origin r3.Vec) {
	for i := range s.frame.People {
		p := &s.frame.People[i]
		p.Pos = geom.Local(p.Pos.World(s.origin), origin)
	}
	s.origin = origin
	s.SetWorld(protocol.World{
		Origin: origin, Range: testRange, Configs: []protocol.Config{{Name: "a"}, {Name: "b"}},
		States: []string{"s0", "s1", "s2"}, Clips: []string{"move", "sit"},
	}, s.frame.Tick+1)
}

func (s *stage) spawn(p sim.Person) uint32 {
	s.lastID++
	p.ID = s.lastID
	s.frame.People = append(s.frame.People, p)
	return p.ID
}

// scatter spawns walkers within that many metres of the origin, each way.
func (s *stage) scatter(n int, within float32) {
	r := &s.random
	for range n {
		heading := r.Between(-7, 7)
		s.spawn(sim.Person{
			Pos: geom.Vec3{X: r.Between(-within, within), Y: r.Between(-3, 9), Z: r.Between(-within, within)},
			Vel: geom.Facing(heading).Scale(r.Between(0, 3)).At(0), Heading: heading,
			Config: uint16(r.IntN(2)), Appearance: uint16(r.Uint64()),
		})
	}
}

// stir has about one in ten swerve, climb, sit or change state.
func (s *stage) stir() {
	r := &s.random
	for i := range s.frame.People {
		switch p := &s.frame.People[i]; r.IntN(40) {
		case 0, 1:
			p.Heading += float32(r.Normal())
			p.Vel = geom.Facing(p.Heading).Scale(r.Between(0, 5)).At(r.Between(-0.5, 0.5))
		case 2:
			p.State, p.Watching = uint16(r.IntN(3)), uint32(r.IntN(2))
		case 3:
			p.Clip = uint16(r.IntN(2))
			p.Offset = geom.Vec3{X: 0.4, Y: 0.45}.Scale(float32(p.Clip))
		}
	}
}

func (s *stage) person(id uint32) *sim.Person {
	if i, ok := slices.BinarySearchFunc(s.frame.People, id, byID); ok {
		return &s.frame.People[i]
	}
	return nil
}

func (s *stage) despawn(id uint32) {
	s.frame.People = slices.DeleteFunc(s.frame.People, func(p sim.Person) bool { return p.ID == id })
}

// simulate runs a tick without publishing it. A player's intent moves them along Z.
func (s *stage) simulate() {
	in, f := s.Inputs(), &s.frame
	f.Tick++
	f.Events, s.events, f.Answers = s.events, nil, f.Answers[:0]
	for _, key := range in.Leaves {
		if i, ok := slices.BinarySearchFunc(f.Players, key, byKey); ok {
			s.despawn(f.Players[i].ID)
			f.Players = slices.Delete(f.Players, i, i+1)
		}
	}
	for _, key := range in.Joins {
		f.Players = append(f.Players, sim.Player{Key: key, ID: s.spawn(sim.Person{IsPlayer: true})})
	}
	for _, move := range in.Moves {
		i, _ := slices.BinarySearchFunc(f.Players, move.Key, byKey)
		f.Players[i].Seq = move.Seq
		s.person(f.Players[i].ID).Pos.Z += float32(move.Intent.Forward) / 127
	}
	for i := range f.People {
		f.People[i].Pos = f.People[i].Pos.Add(f.People[i].Vel.Scale(testTick))
	}
	for i := range f.Players {
		f.Players[i].Pos = s.person(f.Players[i].ID).Pos
	}
	for _, q := range in.Questions {
		f.Answers = append(f.Answers, sim.Answer{Question: q, Found: s.person(q.ID) != nil})
	}
	s.Absorb(f)
}

func (s *stage) step() {
	s.simulate()
	s.Publish()
}

// guest is a client with no socket: it reads its session's outbox when a test says so.
type guest struct {
	*session
	protocol.Replica
	stage    *stage
	spent    batch
	seq      uint32
	eye      *r3.Vec
	messages []protocol.Message // that it has read
}

func (s *stage) join(hello protocol.Hello) *guest {
	session, why := s.connect(netip.Prefix{})
	if session == nil {
		s.t.Fatalf("refused: %v", why)
	}
	s.greet(session, &hello)
	return &guest{session: session, stage: s}
}

func (g *guest) say(m protocol.Message) { g.stage.receive(g.session, m) }

func (g *guest) walk() {
	g.seq++
	g.say(&protocol.Intent{Seq: g.seq, Forward: 127})
}

func (g *guest) look(eye geom.Vec3) {
	g.eye = new(eye.World(g.stage.origin))
	g.say(&protocol.Camera{Eye: *g.eye})
}

func (g *guest) leave() {
	g.out.close(1000, "left")
	g.stage.disconnect(g.session)
}

// read applies what has been sent, and returns the deltas among it.
func (g *guest) read() (deltas []*protocol.Delta) {
	g.spent = g.out.take(g.spent)
	from := 0
	for _, to := range g.spent.ends {
		m, err := new(protocol.Decoder).Decode(g.spent.data[from:to])
		if err == nil {
			err = g.Apply(m)
		}
		if err != nil {
			g.stage.t.Fatalf("%v", err)
		}
		if d, ok := m.(*protocol.Delta); ok {
			deltas = append(deltas, d)
		}
		from, g.messages = to, append(g.messages, m)
	}
	return deltas
}

func (g *guest) catchUp() []*protocol.Delta {
	deltas := g.read()
	g.say(&protocol.Ack{N: g.Deltas()})
	return deltas
}
