// Package world composes every package's settings into one checked whole.
//
// [Load] reads a world by any of its names, and [Inspect] returns what can be made of one that
// has mistakes. [Save] changes a world's files and keeps their comments. [Init] writes a new one.
//
// A world is put together in this order: included files are inlined; the variant is laid over
// them, then [Options.Patch]; the built-in NPCs and behaviours go underneath; entries inherit
// from those that they extend; and each package checks its own part.
package world

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/scene"
)

// World is a world's settings, and where they came from. It must not be changed.
type World struct {
	Settings

	Name     string      // for people: the name of its folder, or of its file
	Variant  string      // empty for the world as it is written
	File     files.Ref   // the world file, or the level if there is none
	Level    files.Ref   // the level's file
	Sources  []files.Ref // the world file, those that it includes, and its characters' models
	Warnings diag.List
	Skipped  float64 // seconds by which [Options.At] has put the clock forward; the closures of that time stand

	options Options
	draft   draft
	root    *config.Node // with all that was included and inherited
}

// Options change a world as it is loaded. The zero value loads it as it is written.
type Options struct {
	Variant string        // empty or [Base] for none
	Seed    *uint64       // replaces "seed"
	At      *config.Clock // replaces the clock's "start"
	Light   string        // replaces the "quality" of "light"
	Patch   []byte        // a JSON merge patch, laid over the variant

	Obstacles map[string]Obstacle // laid over that; see [Options.WithObstacle]
}

// Base is the name of the variant that changes nothing.
const Base = "base"

// Load reads and checks a world. The name is that of a world file, its folder, a bundled world
// or a bare level file; empty is [Default]. The error is a [diag.List] of every mistake.
// The level itself is not opened.
func Load(name string, options Options) (*World, error) { return checked(Inspect(name, options)) }

// Parse is [Load] for a world file's text.
func Parse(file files.Ref, data []byte, options Options) (*World, error) {
	l := loader{texts: map[files.Ref][]byte{file: data}}
	return checked(l.load(file, options))
}

// Reload reads the world's files again.
func (w *World) Reload() (*World, error) { return checked(new(loader).load(w.File, w.options)) }

// Inspect is [Load] that goes on after mistakes: a mistaken value holds its default.
// The world is nil if a file could not be read or parsed at all.
func Inspect(name string, options Options) (*World, diag.List) {
	file, err := find(name)
	if err != nil {
		return nil, Problems(err)
	}
	return new(loader).load(file, options)
}

// InspectVariant is [Inspect] for one of the world's variants, without reading the files or the other variants again.
func (w *World) InspectVariant(name string) (*World, diag.List) {
	options, written := w.options, w.draft.written
	options.Variant = name
	alone := emptyObject.With(name, written.Get("variants", name))
	l := loader{sources: w.draft.sources}
	return l.compose(w.File, written.With("variants", alone), options)
}

// Sources returns [World.Sources] as far as they can be told, however many mistakes the world
// has. They are the files in which a change may mend it.
func Sources(name string, options Options) []files.Ref {
	file, err := find(name)
	if err != nil {
		return nil
	}
	var l loader
	l.load(file, options)
	return l.sources
}

// WithSeed returns the same world with another seed.
func (w *World) WithSeed(seed uint64) *World {
	other := *w
	other.Seed, other.options.Seed = seed, &seed
	return &other
}

// Zones returns what the navmesh is cut along: the places that may be closed or called dangerous, with
// their names, in order; and after them the stages of the hazards.
func (w *World) Zones(level *scene.Scene) (names []string, zones []navmesh.Zone) {
	ground := place.Level{Origin: level.Origin, Markers: level.Markers}
	names, zones = place.Zones(w.Places, ground, slices.Concat(event.Closable(w.Events), event.Dangerous(w.Events), behavior.Dangerous(w.Behaviors)))
	return names, append(zones, hazard.Zones(event.Hazards(w.Hazards), w.Places, ground)...)
}

// Bare reports whether the world is only a level, with no world file.
func (w *World) Bare() bool { return !isWorldFile(w.File) }

// Scope returns a scope that places problems in the world's files, for checks that need the level.
func (w *World) Scope(problems *diag.List) diag.Scope { return diag.NewScope(problems, locator{w}) }

// VariantNames returns the names of the variants in order, without [Base].
func (w *World) VariantNames() []string { return slices.Sorted(maps.Keys(w.Variants)) }

// locator keeps a bare level's made-up world file out of messages.
type locator struct{ *World }

func (l locator) Locate(path []string) diag.Place {
	if l.root == nil || l.Bare() {
		return l.File.Place()
	}
	return l.root.Locate(path)
}

func checked(w *World, problems diag.List) (*World, error) {
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return w, nil
}

// Problems returns the problems that an error holds. Any other error becomes one with no place.
func Problems(err error) diag.List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	}
	if one, ok := errors.AsType[*diag.Problem](err); ok {
		return diag.List{one}
	}
	return diag.List{{Message: err.Error()}}
}
