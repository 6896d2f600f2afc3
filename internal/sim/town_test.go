package sim

import (
	"context"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/world"
)

// sightseer watches the town, and notes the first time that it sees each thing done.
type sightseer struct {
	*visit
	seen   map[string]bool
	before map[uint32]Person
	stops  map[uint32]map[geom.Vec3]bool // the points of a beat at which each guard has stood
}

func TestEachKindOfPersonDoesTheirThingInTheTown(t *testing.T) {
	w, err := world.Load("town", world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := bake.Open(context.Background(), w, bake.Options{Until: bake.SpawnPoints, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	s := &sightseer{visit: begin(t, w, level, Options{}), seen: map[string]bool{}, stops: map[uint32]map[geom.Vec3]bool{}}
	defer s.Close()
	if problems := slices.Concat(w.Warnings, s.Warnings()); len(problems) > 0 {
		t.Errorf("the town has warnings:\n%v", problems)
	}
	// Cameras keep the square, the park and the station filled, and look at the sky so that people may leave.
	for i, at := range []r3.Vec{{Y: 2, Z: -20}, {X: -70, Y: 4, Z: 50}, {X: 60, Y: 2}} {
		s.in.Cameras = append(s.in.Cameras, Camera{Key: uint32(i) + 2, Eye: geom.Local(at, level.Origin), Pitch: 1.5, FOV: 0.5})
	}
	wanted := []string{
		"a commuter leaves by a door", "a jogger runs in the park", "a shopper waits behind another", "a shopper is served", "a pensioner sits",
		"a couple share a bench", "a guard stands at three points of a beat", "a tourist stands at a sight", "an urchin runs on the lawn",
		"a kid walks beside its parent", "a partner walks beside a sweetheart", "a friend talks", "the crier calls", "a stroller listens to the crier",
		"a stroller greets the player", "a stroller looks in a window",
		"a guard scolds a running player", "a pensioner speaks from a seat", "an urchin runs from the player",
	}
	unseen := func() []string { return slices.DeleteFunc(wanted, func(thing string) bool { return s.seen[thing] }) }
	for ; len(wanted) > 0 && s.tick < 600/TickSeconds; wanted = unseen() {
		s.step(s.accost())
		s.watch()
	}
	if len(wanted) > 0 {
		t.Errorf("in ten minutes, never seen:\n%s", strings.Join(wanted, "\n"))
	}
}

// accost puts the player beside each kind of person in turn, for two seconds. It comes to a guard at a run.
func (s *sightseer) accost() (intent avatar.Intent) {
	const stay = 40 // ticks
	if s.tick == 0 || s.tick%stay != 0 {
		return intent
	}
	kind := [...]string{"stroller", "guard", "pensioner", "urchin"}[s.tick/stay%4]
	if i := slices.IndexFunc(s.People, func(p Person) bool { return s.kind(p) == kind && (kind != "pensioner" || p.Offset.Len() > 0) }); i >= 0 {
		slot, _ := s.roster.find(s.People[i].ID)
		at := s.crowd.At(slot)
		s.players.list[0].at, _ = s.level.Mesh.Ray(at, at.Pos.Flat().Add(s.crowd.Facing(slot).Scale(1.5)))
	}
	if kind == "guard" {
		intent = avatar.Intent{Forward: 127, Run: true}
	}
	return intent
}

func (s *sightseer) note(thing string, happens bool) { s.seen[thing] = s.seen[thing] || happens }

func (s *sightseer) kind(p Person) string { return s.names.Configs[p.Config].Name }

func (s *sightseer) isAt(p Person, name string) bool {
	return slices.ContainsFunc(s.places.Find(name), func(i int32) bool { return s.places.Places[i].Contains(p.Pos) })
}

// beside reports whether someone of a kind is that near, and passes a test.
func (s *sightseer) beside(p Person, kind string, distance float32, test func(Person) bool) bool {
	return slices.ContainsFunc(s.People, func(q Person) bool {
		return q.Pos.Dist(p.Pos) < distance && q.ID != p.ID && s.kind(q) == kind && test(q)
	})
}

func (s *sightseer) watch() {
	for _, e := range s.Events {
		if e.Kind != Said {
			continue
		}
		speaker := s.before[e.Who]
		s.note("the crier calls", s.kind(speaker) == "crier" && s.isAt(speaker, "criers-spot"))
		s.note("a stroller greets the player", strings.HasPrefix(s.names.States[speaker.State], "stroll/") && speaker.Watching != 0)
		s.note("a guard scolds a running player", s.kind(speaker) == "guard" && speaker.Watching != 0)
		s.note("a pensioner speaks from a seat", s.kind(speaker) == "pensioner" && s.names.Clips[s.byID()[e.Who].Clip] == "sit")
	}
	if s.tick%5 != 0 && s.before != nil {
		return
	}
	now := s.byID()
	for id, p := range s.before {
		_, stays := now[id]
		s.note("a commuter leaves by a door", !stays && s.kind(p) == "commuter" && s.isAt(p, "exit"))
	}
	s.before = now
	for _, p := range s.People {
		s.watchOne(p)
	}
}

func (s *sightseer) watchOne(p Person) {
	clip, speed := s.names.Clips[p.Clip], p.Vel.Len()
	still := speed == 0
	abreast := func(q Person) bool {
		return speed > 0.7 && q.Vel.Dist(p.Vel) < 0.2 && geom.Abs(q.Pos.Sub(p.Pos).Dot(p.Vel.Unit())) < 0.3
	}
	looksAt := func(q Person) bool { return geom.Facing(p.Heading).Dot(q.Pos.Sub(p.Pos).Flat().Unit()) > 0.95 }
	switch s.kind(p) {
	case "jogger":
		s.note("a jogger runs in the park", speed > 2.3 && s.isAt(p, "jog"))
	case "shopper":
		s.note("a shopper is served", still && clip == "talk" && s.isAt(p, "stall"))
		s.note("a shopper waits behind another", still && s.beside(p, "shopper", 1.1, func(q Person) bool { return looksAt(q) && s.names.Clips[q.Clip] == "talk" }))
	case "pensioner":
		s.note("a pensioner sits", still && clip == "sit" && p.Offset.Len() > 0.2 && s.isAt(p, "seat"))
		s.note("a couple share a bench", clip == "sit" && s.beside(p, "spouse", 1.6, func(q Person) bool { return q.Clip == p.Clip }))
	case "guard":
		s.note("a guard stands at three points of a beat", still && s.countStops(p) >= 3)
	case "tourist":
		s.note("a tourist stands at a sight", still && s.isAt(p, "sight"))
	case "urchin":
		s.note("an urchin runs on the lawn", speed > 2 && s.isAt(p, "playground"))
		away := p.Pos.Sub(s.Players[0].Pos)
		s.note("an urchin runs from the player", s.names.States[p.State] == "play/run" && away.Len() < 6 && p.Vel.Dot(away.Unit()) > 2)
	case "kid":
		s.note("a kid walks beside its parent", s.beside(p, "parent", 1, abreast))
	case "partner":
		s.note("a partner walks beside a sweetheart", s.beside(p, "sweetheart", 1, abreast))
	case "friend":
		s.note("a friend talks", still && clip == "talk" && s.beside(p, "student", 2, looksAt))
	case "stroller":
		s.note("a stroller looks in a window", still && s.names.States[p.State] == "stroll/browse" && s.isAt(p, "window"))
		s.note("a stroller listens to the crier", still && s.names.States[p.State] == "stroll/listen" && s.beside(p, "crier", 6, looksAt))
	}
}

func (s *sightseer) countStops(guard Person) int {
	if s.stops[guard.ID] == nil {
		s.stops[guard.ID] = map[geom.Vec3]bool{}
	}
	for _, i := range s.places.Find("route") {
		for _, point := range s.places.Places[i].Route {
			if point.Pos.Dist(guard.Pos) < 1 {
				s.stops[guard.ID][point.Pos] = true
			}
		}
	}
	return len(s.stops[guard.ID])
}
