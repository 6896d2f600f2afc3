package place

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

// Map is all the places of a level, in the order of their names. It never changes.
type Map struct {
	Places []Place
	called map[string][]int32
}

// Level is what places are laid onto.
type Level struct {
	Mesh    *navmesh.Mesh
	Start   navmesh.Point
	Origin  r3.Vec
	Markers []scene.Marker

	AllFloor bool // the mesh is a plan's, so its doors are drawn to their widths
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
