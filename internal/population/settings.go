// Package population says who enters a world and who leaves it, and when.
//
// A world's [Settings] are checked by [Check], and laid onto a level by [NewPlan], off the tick.
// A [Manager] runs the plan: it owns the pool, and calls its [Host] to give people bodies and take them away.
//
// A new kind of population is one file, whose settings are a [Kind], and one line in [Settings.Kinds].
package population

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// Settings is one entry of a world's "populations".
type Settings struct {
	Kind     string `json:"kind" required:"true" doc:"How its people come and go."`
	Own      Kind   `union:"kind"`
	Behavior string `json:"behavior" doc:"The behaviour that its people start in, in place of their NPC's. Companions keep theirs."`

	Group *person.Group `json:"group" doc:"Who comes with each of its people, in place of their NPC's group."`
}

// Kinds lists the kinds of population.
func (Settings) Kinds() []config.Kind {
	return []config.Kind{
		{Name: "ambient", Doc: "Keeps a crowd round each player, who sees nobody come or go. In a study it fills the reachable level.", Settings: &Ambient{}},
		{Name: "placed", Doc: "Stands people in places, or at listed points, at the start.", Settings: &Placed{}},
		{Name: "arrivals", Doc: "Brings people in at entrances, at a rate that may follow the clock.", Settings: &Arrivals{}},
		{Name: "timetable", Doc: "Takes students through a day of lectures and lunch, from a stop and back. They have bodies only while they walk.", Settings: &Timetable{}},
	}
}

// Kind is the settings of one kind of population.
type Kind interface {
	// check reports the mistakes that show without the level.
	check(at diag.Scope, npcs cast)
	// lay reports the rest, and returns what runs the population; nil if nothing can.
	lay(at diag.Scope, p *population, w *World) source
}

// NeedPoints reports whether any of the populations enters at spawn points.
func NeedPoints(populations map[string]Settings) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(populations)), func(s Settings) bool {
		_, ambient := s.Own.(*Ambient)
		return ambient
	})
}

// Check reports the mistakes in a world's populations that show without the level; [NewPlan] finds
// the rest. The scope is that of the whole world, since the cure for some lies in its "npcs".
func Check(world diag.Scope, populations map[string]Settings, npcs map[string]person.Config, behaviors []string) {
	cast := cast{person.NewCatalog(npcs), world.In("npcs")}
	checkHeadcount(world, populations, cast.Catalog)
	for _, name := range slices.Sorted(maps.Keys(populations)) {
		s, at := populations[name], world.In("populations", name)
		if s.Behavior != "" && !slices.Contains(behaviors, s.Behavior) {
			at.In("behavior").Unknown("behaviour", s.Behavior, behaviors)
		}
		s.checkGroup(at, npcs, behaviors)
		if s.Own != nil {
			s.Own.check(at, cast)
		}
	}
}
