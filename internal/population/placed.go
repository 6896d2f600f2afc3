package population

import (
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/packing"
)

// Placed is the settings of people who are all there at the start.
type Placed struct {
	NPC   config.Names  `json:"npc" doc:"Who they are: NPCs by name or tag, drawn by their chances. Default: all. They do not count against \"max\", and have only the company of the population's \"group\"."`
	Count *int          `json:"count" min:"0" max:"1000000" doc:"How many stand at random in the places, not counting their companions."`
	In    config.Names  `json:"in" doc:"The places to stand in, by name, tag or kind. Default: the whole reachable level, but for its exits."`
	At    []Post        `json:"at" doc:"Or a point for each of them."`
	Delay behavior.Span `json:"delay" doc:"How long each stands before their behaviour starts: seconds, or [least, most]."`
	Exit  string        `json:"exit" doc:"The exits that they are to leave by, while any of those can be reached: a name or a tag. Default: they choose."`
}

// Post is where one placed person stands.
type Post struct {
	At    config.Point   `json:"at" required:"true" short:"true" doc:"The point, [x, y, z] in metres."`
	Delay *behavior.Span `json:"delay" doc:"Replaces the population's delay."`
	Exit  string         `json:"exit" doc:"Replaces the population's exit."`
}

func (p *Placed) check(at diag.Scope, npcs cast) {
	known := true
	for i, name := range p.NPC {
		known = npcs.checkName(at.In("npc").Index(i), name) && known
	}
	if known && !slices.ContainsFunc(p.chances(npcs.Catalog), func(chance float64) bool { return chance > 0 }) {
		at.Errorf(`all chances are zero, so nobody can be placed; say who with "npc"`)
	}
	switch {
	case p.At != nil && p.Count != nil && *p.Count != len(p.At):
		at.In("count").Errorf(`"count" is %d, but "at" lists %d points; remove one of the two`, *p.Count, len(p.At))
	case p.At != nil && p.In != nil:
		at.In("in").Errorf(`those who stand "at" points have no use for "in"; remove one of the two`)
	case p.At == nil && p.Count == nil:
		at.In("count").Errorf(`this population does not say how many; give it a "count", or list points under "at"`)
	}
}

// chances returns each kind's. Those that are asked for by name come even if they have none of their own.
func (p *Placed) chances(c *person.Catalog) []float64 {
	chances, asked := make([]float64, len(c.Kinds)), make([]float64, len(c.Kinds))
	for kind := range c.Kinds {
		k := &c.Kinds[kind]
		if slices.ContainsFunc(p.NPC, k.Is) {
			asked[kind] = 1
		}
		if p.NPC == nil || asked[kind] > 0 {
			if chances[kind] = k.Chance; k.Chance == 0 && slices.Contains(p.NPC, k.Name) {
				chances[kind] = 1
			}
		}
	}
	if slices.Max(append(chances, 0)) == 0 {
		return asked
	}
	return chances
}

func (p *Placed) size() int {
	if p.At != nil || p.Count == nil {
		return len(p.At)
	}
	return *p.Count
}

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
	chances := p.chances(w.Catalog)
	if slices.Max(append(chances, 0)) == 0 || p.In != nil && s.places == nil {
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

// draw decides all about a person but where they stand, from their own streams.
func (s *placedSource) draw(ordinal int, chances []float64) Arrival {
	who := s.person(ordinal)
	forKind, forDelay := who.Random(person.ForKind), who.Random(person.ForDelay)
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

// pick chooses in proportion to the chances, given a number in [0, 1).
func pick(chances []float64, u float64) (chosen int) {
	total := 0.0
	for _, chance := range chances {
		total += chance
	}
	u *= total
	for i, chance := range chances {
		if chance > 0 {
			if chosen, u = i, u-chance; u < 0 {
				break
			}
		}
	}
	return chosen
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

// standAt finds the floor at a listed point, which may be right against a wall.
func standAt(at diag.Scope, p config.Point, w *World) navmesh.Point {
	point, ok := w.Mesh.Nearest(geom.Local(p.Vec(), w.Origin), navmesh.Reach{Across: w.Mesh.Inset() + 0.35, Vertical: 1.5})
	if !ok {
		at.Errorf("the point [%v, %v, %v] has no floor under it; it is [x, y, z] with y as its height, and z = -north", p[0], p[1], p[2])
		return navmesh.Point{Poly: -1}
	}
	return point
}

// group returns what the packing needs to know of the people.
func (s *placedSource) group(w *World) packing.Group {
	g := groundOf(s.places, w)
	for ordinal, a := range s.people {
		g.Bodies = append(g.Bodies, packing.Body{At: a.At, Radius: float32(w.Catalog.Kinds[a.Kind].Radius), Luck: s.person(ordinal).Random(person.ForPlace)})
	}
	g.Fixed = s.At != nil
	return g
}

// groundOf returns an empty group that stands in the places or, given none, anywhere but in an exit.
func groundOf(places []int32, w *World) (g packing.Group) {
	for _, i := range places {
		g.In = append(g.In, &w.Places.Places[i])
	}
	if places == nil {
		for _, i := range w.Places.Find(place.Exit) {
			g.Except = append(g.Except, &w.Places.Places[i])
		}
	}
	return g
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
