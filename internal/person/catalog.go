package person

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/rng"
)

// Catalog numbers a world's NPC configs in the order of their names. It never changes.
type Catalog struct {
	Kinds []Kind
	names []string
}

// Kind is a config with its name.
type Kind struct {
	Name string
	Config
}

// Is reports whether the kind has that name or that tag.
func (k *Kind) Is(name string) bool { return k.Name == name || slices.Contains(k.Tags, name) }

// NewCatalog numbers the configs.
func NewCatalog(configs map[string]Config) *Catalog {
	c := &Catalog{names: slices.Sorted(maps.Keys(configs))}
	for _, name := range c.names {
		c.Kinds = append(c.Kinds, Kind{name, configs[name]})
	}
	return c
}

// Index returns the number of the kind with that name.
func (c *Catalog) Index(name string) (kind int, ok bool) { return slices.BinarySearch(c.names, name) }

// Names returns every name and tag that [Kind.Is] may be true of, sorted.
func (c *Catalog) Names() []string {
	names := slices.Clone(c.names)
	for i := range c.Kinds {
		names = append(names, c.Kinds[i].Tags...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// MostCompanions is the most that one person leads.
const MostCompanions = 16

// Companions draws who spawns with a person of the kind, and appends their kinds to into.
// Companions bring none of their own.
func (c *Catalog) Companions(kind int, r *rng.Stream, into []int) []int {
	group := c.Kinds[kind].Group
	if group == nil || r.Float64() >= group.Chance {
		return into
	}
	for i := range group.With {
		member := &group.With[i]
		companion, ok := c.Index(member.NPC)
		for n := member.Min + r.IntN(member.Most()-member.Min+1); ok && n > 0; n-- {
			into = append(into, companion)
		}
	}
	return into
}

// CompanionBehavior returns the behaviour that a person starts in when they spawn with a leader.
func (c *Catalog) CompanionBehavior(leader, companion int) string {
	if group := c.Kinds[leader].Group; group != nil {
		for i := range group.With {
			if group.With[i].NPC == c.names[companion] {
				return group.With[i].Behavior
			}
		}
	}
	return "accompany"
}
