package population

import (
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// cast is the world's NPCs, and where they are written.
type cast struct {
	*person.Catalog
	at diag.Scope
}

// checkName reports a name that is neither an NPC's nor a tag.
func (c cast) checkName(at diag.Scope, name string) bool {
	known := c.Names()
	if !slices.Contains(known, name) {
		at.Unknown("NPC or tag", name, known)
		return false
	}
	return true
}

// checkNames is checkName for a list.
func (c cast) checkNames(at diag.Scope, names []string) (known bool) {
	known = true
	for i, name := range names {
		known = c.checkName(at.Index(i), name) && known
	}
	return known
}

// checkDraw reports a population's "npc" from which nobody can be drawn. The scope is the population's.
func (c cast) checkDraw(at diag.Scope, names []string, toDo string) {
	if c.checkNames(at.In("npc"), names) && !anyChance(chancesOf(c.Catalog, names)) {
		at.Errorf(`all chances are zero, so nobody can %s; say who with "npc"`, toDo)
	}
}

// chancesOf returns each kind's chance among the NPCs of some names or tags; nil is all. Those that are
// asked for by name come even if they have no chance of their own.
func chancesOf(c *person.Catalog, names []string) []float64 {
	chances, asked := make([]float64, len(c.Kinds)), make([]float64, len(c.Kinds))
	for kind := range c.Kinds {
		k := &c.Kinds[kind]
		if slices.ContainsFunc(names, k.Is) {
			asked[kind] = 1
		}
		if names == nil || asked[kind] > 0 {
			if chances[kind] = k.Chance; k.Chance == 0 && slices.Contains(names, k.Name) {
				chances[kind] = 1
			}
		}
	}
	if !anyChance(chances) {
		return asked
	}
	return chances
}

func anyChance(chances []float64) bool {
	return slices.ContainsFunc(chances, func(chance float64) bool { return chance > 0 })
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
