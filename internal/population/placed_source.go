package population

import (
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/rng"
)

// placedSource brings its people in at the first step.
type placedSource struct {
	*Placed
	of      *population
	at      diag.Scope
	people  []Arrival // until they have entered
	company []Arrival // likewise
	places  []int32
}

func (p *Placed) lay(at diag.Scope, of *population, w *World) source {
	s := &placedSource{Placed: p, of: of, at: at, places: w.Places.FindAll(at.In("in"), p.In)}
	checkExit(at.In("exit"), p.Exit, w.Places)
	chances := chancesOf(w.Catalog, p.NPC)
	if !anyChance(chances) || p.In != nil && s.places == nil {
		return nil // the mistake has been reported
	}
	for ordinal := range p.size() {
		s.people = append(s.people, s.draw(ordinal, chances))
	}
	for i, post := range p.At {
		checkExit(at.In("at").Index(i).In("exit"), post.Exit, w.Places)
		s.people[i].At = standAt(at.In("at").Index(i), post.At, w)
	}
	s.drawCompany(w)
	return s
}

func (s *placedSource) stream(ordinal int, purpose person.Purpose) rng.Stream {
	return s.of.stream(uint64(ordinal), purpose)
}

// draw decides all about a person but where they stand, from their own streams.
func (s *placedSource) draw(ordinal int, chances []float64) Arrival {
	forKind, forDelay := s.stream(ordinal, person.ForKind), s.stream(ordinal, person.ForDelay)
	a, delay := Arrival{Kind: pick(chances, forKind.Float64()), Exit: s.Exit, AtRest: true, Leader: -1}, s.Delay
	if s.At != nil && s.At[ordinal].Delay != nil {
		delay = *s.At[ordinal].Delay
	}
	if s.At != nil && s.At[ordinal].Exit != "" {
		a.Exit = s.At[ordinal].Exit
	}
	a.Delay, a.Facing = delay.Draw(&forDelay), geom.Facing(forKind.Between(0, 360*degree))
	return a
}

func checkExit(at diag.Scope, name string, places *place.Map) {
	isExit := func(i int32) bool { return places.Places[i].Kind == place.Exit }
	switch found := places.Find(name); {
	case name == "":
	case !places.Knows(name):
		at.Unknown("place", name, places.Names())
	case len(found) > 0 && !slices.ContainsFunc(found, isExit):
		at.Errorf(`the place %q is not an exit; give it "kind": "exit", or name another`, name)
	}
}

// resume keeps the people as they are, unless the population itself has changed.
func (s *placedSource) resume(old source) bool {
	before, ok := old.(*placedSource)
	if ok = ok && before.people == nil && before.of.key == s.of.key && reflect.DeepEqual(before.Placed, s.Placed) && reflect.DeepEqual(before.of.group, s.of.group); ok {
		s.people, s.company = nil, nil
	} else {
		s.of.entered = 0
	}
	return ok
}

func (s *placedSource) step(Tick) {
	for i := range s.people {
		s.enter(&s.people[i])
	}
	for _, a := range s.company {
		a.Leader = s.people[a.Leader].Slot
		s.enter(&a)
	}
	s.people, s.company = nil, nil
}

func (s *placedSource) enter(a *Arrival) {
	slot, _ := s.of.plan.pool.CheckOut(s.of.plan.placedKind())
	a.Slot = int32(slot)
	s.of.enter(*a)
}

func (s *placedSource) outlook() Outlook {
	if len(s.people) > 0 {
		return Scheduled
	}
	return Finished
}

func (*placedSource) mayLeave(int32) bool { return true }

func (*placedSource) release(int32) {}
