package world

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
)

// check has each package check its own part, as far as that can be done without the level.
func (w *World) check() (problems diag.List) {
	at := w.Scope(&problems)
	behaviors := slices.Sorted(maps.Keys(w.Behaviors))
	w.Scene.Check(at.In("scene"))
	w.SpawnPoints.Check(at.In("spawn_points"))
	w.Light.Check(at.In("light"))
	person.CheckModel(at.In("player"), person.ModelFile(w.Player.Model, w.File), w.Player.Settings)
	place.Check(at.In("places"), w.Places)
	person.Check(at.In("npcs"), w.NPCs, behaviors)
	behavior.Check(at.In("behaviors"), w.Behaviors, w.NPCs, event.Signals(w.Events, w.Signals)...)
	population.Check(at, w.Populations, w.NPCs, behaviors)
	event.Check(at, w.Events, w.Hazards, w.NPCs)
	w.Health.Check(at.In("health"), w.Movement.Model)
	w.Measures.Check(at.In("measures"))
	return problems
}

// models returns the files of the characters that are not bundled, and the populations' tables.
func (w *World) models() []files.Ref {
	player := map[string]person.Config{"": {Model: person.ModelFile(w.Player.Model, w.File)}}
	return slices.Concat(person.Sources(w.NPCs), person.Sources(player), population.Sources(w.Populations))
}

// Fresh returns the later problems, less those at a value that already has a mistake.
// Such a value holds its default, so what else is said of it would mislead.
func Fresh(known, later diag.List) diag.List {
	spot := func(p *diag.Problem) diag.Place { return diag.Place{File: p.File, Line: p.Line, Column: p.Column} }
	mistaken := map[diag.Place]bool{}
	for _, k := range known {
		if !k.Warning && k.Line > 0 {
			mistaken[spot(k)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(later), func(p *diag.Problem) bool { return mistaken[spot(p)] })
}
