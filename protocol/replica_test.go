package protocol

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

// script feeds a replica deltas, numbering them.
type script struct {
	*testing.T
	Replica
}

func newScript(t *testing.T) *script {
	s := &script{T: t}
	welcome := sampleWelcome()
	welcome.Tick, welcome.World.Origin = 0, r3.Vec{}
	s.must(welcome)
	return s
}

func (s *script) must(m Message) {
	s.Helper()
	if d, ok := m.(*Delta); ok {
		d.N = s.Deltas() + 1
	}
	if err := s.Apply(m); err != nil {
		s.Fatal(err)
	}
}

func entering(tick uint32, track Track) *Delta {
	return &Delta{Tick: tick, Entered: []Body{{ID: track.ID}}, States: []State{{ID: track.ID, State: 1}}, Tracks: []Track{track}}
}

func near(a, b r3.Vec) bool { return r3.Norm(r3.Sub(a, b)) < 1e-6 }

func TestATrackIsFollowedFromItsStart(t *testing.T) {
	var r Replica
	r.Apply(sampleWelcome())
	d := entering(100, Track{ID: 5, Age: 10, X: 100, Y: 20, Z: -300, VX: 50, VY: 5, VZ: -25, Heading: 32})
	d.N = 1
	if err := r.Apply(d); err != nil {
		t.Fatal(err)
	}
	r.Apply(&Delta{N: 2, Tick: 110})
	p := r.Latest(nil)[0]
	if want := (r3.Vec{X: 500002, Y: 12.3, Z: -5700003.5}); !near(p.Position, want) || p.Heading != math.Pi/2 {
		t.Errorf("a second on, they are at %v facing %v; want %v", p.Position, p.Heading, want)
	}
	if p.State != "stroll/walk" || p.Clip != "move" || p.Config.Name != "adult" {
		t.Errorf("the names are %+v", p)
	}
}

func TestACorrectionIsEasedIn(t *testing.T) {
	for name, lead := range map[string]float64{"drawn behind the deltas": -2, "drawn ahead of them": 6} {
		s := newScript(t)
		s.must(entering(10, Track{ID: 1, VX: 50}))
		s.must(&Delta{Tick: 19})
		last := s.Poses(19+lead, nil)[0].Position
		s.must(&Delta{Tick: 20, Tracks: []Track{{ID: 1, X: 50, Z: 25, VZ: 50}}})
		for tick := 19 + lead; tick <= 40; tick += 0.25 {
			at := s.Poses(tick, nil)[0].Position
			if speed := r3.Norm(r3.Sub(at, last)) / (0.25 * 0.05); speed > 2.5 {
				t.Fatalf("%s: %.1f m/s at tick %v", name, speed, tick)
			}
			last = at
		}
		if want := (r3.Vec{X: 0.5, Z: 1.25}); !near(last, want) {
			t.Errorf("%s: they end at %v, not on their track at %v", name, last, want)
		}
	}
}

func TestATeleportIsNoGlide(t *testing.T) {
	s := newScript(t)
	s.must(entering(10, Track{ID: 1}))
	s.must(&Delta{Tick: 11, Tracks: []Track{{ID: 1, X: 5000}}})
	for tick := 10.0; tick < 20; tick += 0.25 {
		if x := s.Poses(tick, nil)[0].Position.X; x != 0 && x != 50 {
			t.Fatalf("they are drawn at %v, on the way", x)
		}
	}
}

func TestPeopleComeAndGoAtTheTickThatIsDrawn(t *testing.T) {
	s := newScript(t)
	s.must(entering(10, Track{ID: 1}))
	next := entering(20, Track{ID: 2, X: 300})
	next.Left = []uint32{1}
	s.must(next)
	before, after := s.Poses(19.9, nil), s.Poses(20, nil)
	if len(before) != 1 || before[0].ID != 1 || len(after) != 1 || after[0].ID != 2 || after[0].Position.X != 3 || s.Len() != 1 {
		t.Errorf("before: %+v; after: %+v", before, after)
	}
	s.must(&Delta{Tick: 20 + history + 1})
	if len(s.figures) != 1 {
		t.Errorf("%d figures are kept for one person", len(s.figures))
	}
}

func TestPeopleStopWhenTheDeltasDo(t *testing.T) {
	s := newScript(t)
	s.must(entering(10, Track{ID: 1, VX: 50}))
	if at := s.Poses(1000, nil)[0].Position; !near(at, r3.Vec{X: 1}) {
		t.Errorf("they walked on to %v", at)
	}
}

func TestAReloadRenamesWithoutAJump(t *testing.T) {
	s := newScript(t)
	s.must(entering(10, Track{ID: 1, X: 700}))
	next := sampleWorld()
	next.Origin, next.States, next.Configs = r3.Vec{X: 5}, []string{"", "new/state"}, []Config{{Name: "new"}}
	s.must(&Reload{Tick: 11, World: next})
	if p := s.Poses(10, nil)[0]; p.State != "stroll/walk" || p.Config.Name != "adult" {
		t.Errorf("before the next delta: %+v", p)
	}
	s.must(entering(11, Track{ID: 1, X: 200}))
	if p := s.Poses(11, nil)[0]; p.State != "new/state" || p.Config.Name != "new" || !near(p.Position, r3.Vec{X: 7}) {
		t.Errorf("after it: %+v", p)
	}
}

func TestAPausedWorldDoesNotGrowAReplica(t *testing.T) {
	s := newScript(t)
	for i := range int32(1000) {
		s.must(entering(10, Track{ID: 1, X: i % 2}))
		if i%3 == 0 {
			s.must(&Delta{Tick: 10, Left: []uint32{1}})
		}
	}
	if f := s.figures[0]; len(f.legs) > 2 || len(f.acts) > 2 {
		t.Errorf("%d legs and %d acts are kept of one tick", len(f.legs), len(f.acts))
	}
}

func TestANoticeStandsUntilTheNextOfItsTopic(t *testing.T) {
	s := newScript(t)
	s.must(&Notice{Topic: "reload", Text: "first"})
	s.must(&Notice{Topic: "load", Text: "slow"})
	s.must(&Notice{Topic: "reload", Text: "second"})
	both := s.Notices()
	s.must(&Notice{Topic: "load"})
	if len(both) != 2 || both[0].Text != "slow" || both[1].Text != "second" || len(s.Notices()) != 1 {
		t.Errorf("%v, and then %v", both, s.Notices())
	}
}

func TestDeltasThatDoNotFitAreErrors(t *testing.T) {
	for want, d := range map[string]*Delta{
		"came after delta 1":         {N: 3, Tick: 11},
		"of tick 9 came after":       {N: 2, Tick: 9},
		"person 2 is not in view":    {N: 2, Tick: 11, Left: []uint32{2}},
		"person 3 is not in view":    {N: 2, Tick: 11, Tracks: []Track{{ID: 3}}},
		"has config 2 of 2":          {N: 2, Tick: 11, Entered: []Body{{ID: 2, Config: 2}}},
		"has state 3 of 3":           {N: 2, Tick: 11, States: []State{{ID: 1, State: 3}}},
		"without a state or a track": {N: 2, Tick: 11, Entered: []Body{{ID: 2}}},
	} {
		s := newScript(t)
		s.must(entering(10, Track{ID: 1}))
		if err := s.Apply(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
		if poses := s.Poses(11, nil); len(poses) != 1 {
			t.Errorf("after %q there are %d poses", want, len(poses))
		}
	}
	if err := new(Replica).Apply(&Delta{N: 1}); err == nil {
		t.Error("a delta before the welcome passed")
	}
}
