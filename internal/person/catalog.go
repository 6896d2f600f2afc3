package person

import (
	"maps"
	"slices"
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
