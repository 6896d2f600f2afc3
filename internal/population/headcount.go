package population

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/person"
)

// ownRoom returns for how many people a population sets memory aside, beyond the NPCs' "max".
func (s Settings) ownRoom() int {
	switch own := s.Own.(type) {
	case *Timetable:
		return own.Count
	case *Placed:
		return own.size() * s.Group.Largest()
	}
	return 0
}

// checkHeadcount reports a world whose pool would be too large, at the setting that adds most to it.
func checkHeadcount(world diag.Scope, populations map[string]Settings, npcs *person.Catalog) {
	total, most, at := 0, 0, world
	add := func(people int, keys ...string) {
		if total += people; people > most {
			most, at = people, world.In(keys...)
		}
	}
	for _, kind := range npcs.Kinds {
		add(kind.Max, "npcs", kind.Name, "max")
	}
	for _, name := range slices.Sorted(maps.Keys(populations)) {
		add(populations[name].ownRoom(), "populations", name, "count")
	}
	if err := limit.People.Check(float64(total), `that is every "max" and "count", with companions; lower this one`); err != nil {
		at.Errorf("%v", err)
	}
}

// fitPool reports whether a pool with those limits may be made.
func fitPool(limits []int) bool {
	total := 0
	for _, people := range limits {
		total += people
	}
	return total <= limit.People.Most()
}
