package place

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

// Map is all the places of a level, in the order of their names. It never changes.
type Map struct {
	Places []Place
	called map[string][]int32
}

// Resolve joins a world's places with the level's markers and lays them onto the navmesh.
// A fault in a place that the world names is a mistake; one in markers alone is a warning,
// so that somebody else's level still opens. A place that is nowhere is left out.
func Resolve(at diag.Scope, settings map[string]Settings, level Level) *Map {
	m := &Map{called: map[string][]int32{}}
	ground := newGround(level)
	drafts := gather(at, settings, level)
	for _, name := range slices.Sorted(maps.Keys(drafts)) {
		d := drafts[name]
		pl, ok := d.lay(ground)
		for _, alias := range d.aliases() {
			list := m.called[alias]
			if ok {
				list = append(list, int32(len(m.Places)))
			}
			m.called[alias] = list // known even if it is nowhere, so that one fault is reported once
		}
		if ok {
			m.Places = append(m.Places, pl)
		}
	}
	return m
}

// Find returns the places that have that name, tag or kind. The caller must not change the list.
func (m *Map) Find(name string) []int32 { return m.called[name] }

// Knows reports whether the name, tag or kind was given to any place.
func (m *Map) Knows(name string) bool {
	_, ok := m.called[name]
	return ok
}

// Names returns everything that the map [Map.Knows], sorted.
func (m *Map) Names() []string { return slices.Sorted(maps.Keys(m.called)) }

// Index returns the number of the place with that very name.
func (m *Map) Index(name string) (int32, bool) {
	i, ok := slices.BinarySearchFunc(m.Places, name, func(pl Place, name string) int { return strings.Compare(pl.Name, name) })
	return int32(i), ok
}

// FindAll returns the places that have any of the names, in order, and reports the names that none has.
// The scope is that of the list.
func (m *Map) FindAll(at diag.Scope, names []string) (places []int32) {
	for i, name := range names {
		if !m.Knows(name) {
			at.Index(i).Unknown("place", name, m.Names())
		}
		places = append(places, m.Find(name)...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// FindOne returns the place with that very name, and reports a name that none has, or several.
func (m *Map) FindOne(at diag.Scope, name string) (*Place, bool) {
	if i, ok := m.Index(name); ok {
		return &m.Places[i], true
	}
	if found := m.Find(name); len(found) > 0 {
		at.Errorf("%q is a tag or a kind, and one place is needed here; name it, as in %q", name, m.Places[found[0]].Name)
	} else if !m.Knows(name) {
		at.Unknown("place", name, m.Names())
	}
	return nil, false
}

// FindRefuges returns the refuges that have a name, tag or kind, and reports a name that none has.
func (m *Map) FindRefuges(at diag.Scope, name string) []int32 {
	all := m.Find(name)
	refuges := slices.DeleteFunc(slices.Clone(all), func(i int32) bool { return m.Places[i].Kind != Refuge })
	if name != Refuge && !m.Knows(name) {
		at.Unknown("place", name, m.Names())
	} else if len(all) > 0 && len(refuges) == 0 {
		at.Errorf(`the place %q is not a refuge; give it "kind": "refuge", or name another`, name)
	}
	return refuges
}
