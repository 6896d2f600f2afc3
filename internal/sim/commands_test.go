package sim

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/protocol"
)

// meddler gives random commands as one of two hosts, most of them sound, and moves a player on and off the ground.
type meddler struct {
	random rng.Stream
	keys   [2]uint32
	n      uint32
}

func (m *meddler) inputs(s *Sim, f *Frame) Inputs {
	r, in := &m.random, Inputs{Traced: true}
	if r.IntN(100) == 0 {
		in.Leaves, m.keys[0] = []uint32{m.keys[0]}, m.keys[0]+2
	}
	somebody := func() Person { return f.People[r.IntN(len(f.People))] }
	feet := s.level.Start.Pos.Add(geom.Vec3{X: r.Between(-3, 3), Y: float32(r.IntN(2) * 9)})
	in.Hosted = []Hosted{{Key: 1, Feet: feet, Eye: feet}}
	if len(f.People) == 0 {
		return in
	}
	names := map[protocol.Verb][]string{
		protocol.DoSpawn: {s.names.Configs[r.IntN(len(s.names.Configs))].Name}, protocol.DoBehave: s.names.States, protocol.DoPlay: s.names.Clips,
		protocol.DoSignal: s.program.Sent(), protocol.DoGoTo: s.places.Names(), protocol.DoSet: {"n"}, protocol.DoClose: s.events.Closable, protocol.DoOpen: s.events.Closable,
	}
	for verb := range verbs {
		names[verb] = append(slices.Clone(names[verb]), "")
	}
	all := slices.Sorted(maps.Keys(verbs))
	for range 3 {
		m.n++
		verb := all[r.IntN(len(all))]
		c := protocol.Command{N: m.n, Do: verb, ID: somebody().ID, Other: somebody().ID, Name: names[verb][r.IntN(len(names[verb]))], Text: "Hi", Distance: 1}
		if len(f.Pins) > 0 && r.IntN(2) == 0 {
			c.ID = f.Pins[r.IntN(len(f.Pins))].ID
		}
		if r.IntN(4) > 0 {
			c.At = new(r3.Add(somebody().Pos.World(s.level.Origin), r3.Vec{X: 0.5}))
		}
		in.Commands = append(in.Commands, Command{By: m.keys[r.IntN(2)], Trusted: true, Command: c})
	}
	return in
}

// meddle checks that every order ends once, and that nobody who is pinned goes unannounced. It returns all that happened.
func meddle(t *testing.T, s *Sim, ticks int, reload func() *Reload) (story []any) {
	m, f := meddler{random: rng.New(7), keys: [2]uint32{10, 11}}, &Frame{}
	running, pinned, ended := map[uint32]bool{}, []Pin{}, 0
	for tick := range ticks {
		in := m.inputs(s, f)
		if tick%150 == 149 {
			in.Reload = reload()
		}
		f = s.Step(in)
		for i, result := range f.Results {
			isOrder := slices.Contains([]protocol.Verb{protocol.DoGoTo, protocol.DoFollow, protocol.DoFace, protocol.DoStand, protocol.DoPlay, protocol.DoSay}, in.Commands[i].Do)
			running[result.N] = isOrder && result.Refused == ""
		}
		for _, e := range f.Events {
			if e.Kind == OrderEnded && !running[e.N] {
				t.Fatalf("tick %d: %+v ends no order", f.Tick, e)
			} else if e.Kind == OrderEnded {
				running[e.N], ended = false, ended+1
			}
		}
		for _, p := range pinned {
			_, _, there := s.body(p.ID)
			told := slices.ContainsFunc(f.Events, func(e Event) bool { return e.Kind == Gone && e.Who == p.ID })
			freed := slices.Contains(in.Leaves, p.By) || slices.ContainsFunc(in.Commands, func(c Command) bool { return c.ID == p.ID && c.Do == protocol.DoRelease })
			if !there && !told && !freed {
				t.Fatalf("tick %d: %+v has gone, and nobody was told", f.Tick, p)
			}
		}
		if len(f.Results) != len(in.Commands) || f.Live != len(f.People)-1 {
			t.Fatalf("tick %d: %d results for %d commands; %d NPCs in %d slots", f.Tick, len(f.Results), len(in.Commands), len(f.People)-1, f.Live)
		}
		pinned, story = slices.Clone(f.Pins), append(story, slices.Clone(f.Results), slices.Clone(f.Events))
	}
	f = s.Step(Inputs{Leaves: m.keys[:]})
	for _, e := range f.Events {
		running[e.N] = false
	}
	for n, still := range running {
		if still {
			t.Errorf("the order %d never ended", n)
		}
	}
	if len(f.Pins) > 0 || ended < ticks/4 {
		t.Errorf("%d are still pinned; %d orders ended", len(f.Pins), ended)
	}
	return append(story, slices.Clone(f.People))
}

func TestRandomCommandsKeepTheirPromisesOnAnyNumberOfThreads(t *testing.T) {
	w := parse(t, busy, `{"events": {"door": {"host": true, "do": [{"close": "door"}]}}, "places": {"door": {"at": null, "area": "POLYGON((-1 5, 1 5, 1 7, -1 7, -1 5))"}}}`)
	level := bakeScene(t, w, plaza())
	run := func(workers int) []any {
		s := begin(t, w, level, Options{Workers: workers}).Sim
		defer s.Close()
		return meddle(t, s, 400, func() *Reload {
			r, err := Prepare(w, level)
			if err != nil {
				t.Fatal(err)
			}
			return r
		})
	}
	if !reflect.DeepEqual(run(1), run(3)) {
		t.Error("the runs differ")
	}
}

func TestAHostsPosesAndStateChangesAllocateNothingOnceWarm(t *testing.T) {
	w := parse(t, busy, "")
	s := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1}).Sim
	in := Inputs{Traced: true, Hosted: []Hosted{{Key: 1}}}
	s.Step(Inputs{Commands: []Command{{By: 2, Command: protocol.Command{Do: protocol.DoSpawn, Name: "one", At: &r3.Vec{}}}}})
	s.Step(Inputs{Hosted: in.Hosted})
	s.Step(Inputs{Commands: []Command{{By: 2, Command: protocol.Command{Do: protocol.DoFollow, ID: 1, Other: s.out.Players[0].ID}}}})
	walk := func() {
		for range 200 {
			in.Hosted[0].Feet = geom.Facing(float32(s.tick) / 60).Scale(4).At(0)
			s.Step(in)
		}
	}
	walk()
	if n := testing.AllocsPerRun(1, walk); n != 0 || len(s.out.Pins) != 1 || !s.out.Pins[0].ordered {
		t.Errorf("%v allocations, with the pins %+v", n, s.out.Pins)
	}
}
