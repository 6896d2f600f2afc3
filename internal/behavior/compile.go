package behavior

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// Input is what a program is made from.
type Input struct {
	Behaviors map[string]Settings
	Catalog   *person.Catalog
	Places    *place.Map
	Level     place.Level
	Health    Health
	Game      Game
	Knowable  Knowable
	Given     []string // the behaviours that populations start people in
	Signals   []string // those that the world's events send
}

// Compile makes a program, and reports mistakes through the scope of the world's "behaviors".
// After a mistake the program must not be run.
func Compile(at diag.Scope, in Input) *Program {
	c := compile(at, in)
	c.warnOfNoExit(at)
	return c.Program
}

// compiler makes a program. Without places it checks all that it can, and takes their names on trust.
type compiler struct {
	*Program
	Input
	words    *formula.Vocabulary[*thought]
	usesGame bool     // the behaviour being compiled does
	sent     []string // the signals that any state or event sends
}

func compile(at diag.Scope, in Input) *compiler {
	c := &compiler{Input: in, sent: slices.Clone(in.Signals), Program: &Program{
		Clips: []string{moveClip: "move", sitClip: "sit"}, named: map[string]int32{},
		catalog: in.Catalog, places: in.Places, mesh: in.Level.Mesh, origin: in.Level.Origin, injuries: in.Health,
	}}
	for _, kind := range in.Catalog.Kinds {
		c.trigger = max(c.trigger, float32(kind.Trigger))
	}
	names := slices.Sorted(maps.Keys(in.Behaviors))
	for _, name := range names {
		c.number(at.In(name), name)
	}
	if len(c.states) > math.MaxUint16 {
		at.Errorf("there are %d states, and at most %d fit; share behaviours between NPCs", len(c.states), math.MaxUint16)
	}
	c.variables = declare(at, in)
	c.words = c.vocabulary()
	addPeopleWords(c.words)
	c.addKnowledgeWords(c.words)
	for _, name := range names {
		c.samples(at.In(name), name)
		c.behavior(at.In(name), name)
		c.markSerial(name)
	}
	c.layLore()
	return c
}

// number gives a behaviour's states their numbers, so that any transition can then name them.
func (c *compiler) number(at diag.Scope, behavior string) {
	settings := c.Behaviors[behavior]
	names := slices.Sorted(maps.Keys(settings.States))
	refuseSlash(at, behavior)
	for _, name := range names {
		refuseSlash(at.In("states", name), name)
		c.named[behavior+"/"+name] = int32(len(c.states))
		c.States = append(c.States, behavior+"/"+name)
		c.states = append(c.states, state{source: settings.States[name], behavior: behavior})
		if s, ok := settings.States[name].Action.(*signal); ok && !slices.Contains(c.sent, s.Name) {
			c.sent = append(c.sent, s.Name)
		}
	}
	start, ok := c.named[behavior+"/"+settings.Start]
	switch {
	case ok:
		c.named[behavior] = start
	case len(names) == 0:
		if settings.States != nil { // or else the decoder has said so
			at.In("states").Errorf(`the behaviour %q has no states; add one, such as "walk": {"do": "wander"}`, behavior)
		}
	case settings.Start != "":
		at.In("start").Unknown("state", settings.Start, names)
	case len(names) == 1:
		c.named[behavior] = int32(len(c.states) - 1)
	default:
		at.In("start").Errorf(`the behaviour %q does not say which state is first; add "start": one of %s`, behavior, strings.Join(names, ", "))
	}
}

func refuseSlash(at diag.Scope, name string) {
	if strings.Contains(name, "/") {
		at.Errorf("the name %q has a slash, which separates a behaviour from its state; rename it", name)
	}
}

func (c *compiler) behavior(at diag.Scope, behavior string) {
	settings := c.Behaviors[behavior]
	names := slices.Sorted(maps.Keys(settings.States))
	fromAny := ways{compiler: c, behavior: behavior, nextBit: firstAnyBit}
	for i, way := range settings.Any {
		fromAny.add(at.In("any").Index(i), way.Transition, "to")
		for j, name := range way.Except {
			if !slices.Contains(names, name) {
				at.In("any").Index(i).In("except").Index(j).Unknown("state", name, names)
			}
		}
	}
	for _, name := range names {
		i := c.named[behavior+"/"+name]
		own := ways{compiler: c, behavior: behavior, nextBit: 1, alarms: slices.Clone(fromAny.alarms)}
		for _, way := range fromAny.list {
			way.fromAny = true
			way.barred = way.to == i || slices.Contains(settings.Any[way.index].Except, name)
			if !way.barred || way.bit != 0 {
				own.list = append(own.list, way)
			}
		}
		c.state(at.In("states", name), &c.states[i], &own)
		c.helm(at, at.In("states", name), &c.states[i])
		c.stay(&c.states[i])
	}
}

func (c *compiler) state(at diag.Scope, s *state, own *ways) {
	s.pace, s.clip, s.span = 1, c.clip(s.source.Clip), s.source.For
	if s.source.Action != nil {
		s.task = s.source.Action.compile(c, at, s)
	}
	if s.source.Pace != nil {
		s.pace = float32(*s.source.Pace)
	}
	if s.source.Keep && s.task != nil && !s.stands {
		at.In("keep").Errorf(`%q walks away, so it cannot keep a slot; remove "keep"`, s.source.Do)
	}
	for i, way := range s.source.On {
		own.add(at.In("on").Index(i), way, "to")
	}
	if s.source.Then != "" {
		own.add(at, Transition{When: "done", To: s.source.Then, Chance: 1}, "then")
	}
	if s.source.Else != "" {
		own.add(at, Transition{When: "failed", To: s.source.Else, Chance: 1}, "else")
	}
	s.alarms = slices.Compact(slices.Sorted(slices.Values(own.alarms)))
	for _, way := range own.list {
		s.ways = append(s.ways, way.transition)
		s.timed = s.timed || way.readsTime && !way.barred
		if way.readsEvents {
			s.eventBits |= way.bit
		}
	}
}
