package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/world"
)

// setup is a world laid onto its level.
type setup struct {
	world    *world.World
	level    *bake.Level
	catalog  *person.Catalog
	places   *place.Map
	program  *behavior.Program
	plan     *population.Plan
	events   *event.Schedule
	zones    []string // the names of the places that the navmesh was cut along
	hazards  []hazard.Hazard
	ahead    searches
	names    *Names
	warnings diag.List
}

// Check returns the mistakes and warnings that show only on the level. The world may have
// mistakes already, and the level need only be baked as far as its navmesh.
func Check(w *world.World, level *bake.Level) diag.List {
	_, problems := lay(w, level, false)
	return problems
}

func lay(w *world.World, level *bake.Level, headless bool) (*setup, diag.List) {
	var problems diag.List
	at := w.Scope(&problems)
	ground := place.Level{Mesh: level.Mesh, Start: level.Start, Origin: level.Origin, Markers: level.Scene.Markers, AllFloor: len(level.Scene.Sheets) > 0}
	level.Mesh.Prepare()
	s := &setup{world: w, level: level, catalog: person.NewCatalog(w.NPCs)}
	s.places = place.Resolve(at.In("places"), w.Places, ground)
	machines := behavior.Input{Behaviors: w.Behaviors, Catalog: s.catalog, Places: s.places, Level: ground, Health: w.Health, Signals: event.Signals(w.Events, w.Signals)}
	machines.Knowable = s.layZones(at)
	for _, p := range w.Populations {
		machines.Given = append(machines.Given, p.Behavior)
	}
	machines.Game = w.Game
	s.program = behavior.Compile(at.In("behaviors"), machines)
	if !headless {
		s.program.AcceptOrders()
	}
	s.layEvents(at, headless)
	s.plan = population.NewPlan(at.In("populations"), w.Populations, population.World{
		Catalog: s.catalog, Places: s.places, Closable: s.closable(), Seed: w.Seed, Headless: headless,
		Mesh: level.Mesh, Start: level.Start, Origin: level.Origin, Sight: level.Sight, Points: level.Points,
		AllFloor: ground.AllFloor, Clock: w.Clock.Start, Variables: s.program.Variables(),
		Excluded: func(p geom.Vec3) bool { return w.SpawnPoints.RulesOut(p.World(level.Origin)) },
	})
	w.Measures.CheckOn(at.In("measures"), ground)
	s.names, s.warnings = s.describe(), problems.Sorted()
	return s, s.warnings
}

func (s *setup) closable() (places []int32) {
	for _, name := range s.zones {
		if i, ok := s.places.Index(name); ok {
			places = append(places, i)
		}
	}
	return places
}

// Names returns the tables that the frames' small integers index.
func (s *setup) Names() *Names { return s.names }

// Warnings returns what is probably not meant, among the things that show only on the level.
func (s *setup) Warnings() diag.List { return s.warnings }

const playerName = "player"

func (s *setup) describe() *Names {
	names := &Names{States: append(slices.Clone(s.program.States), playerName), Clips: s.program.Clips, Moods: append(s.program.Moods(), "")}
	for _, kind := range s.catalog.Kinds {
		info := modelInfo(kind.Name, kind.Model)
		info.Scale, info.Character = float32(kind.Scale), kind.Settings
		for _, color := range kind.Colors {
			info.Colors = append(info.Colors, color)
		}
		names.Configs = append(names.Configs, info)
	}
	player := modelInfo(playerName, person.ModelFile(s.world.Player.Model, s.world.File))
	player.Character = s.world.Player.Settings
	names.Configs = append(names.Configs, player)
	return names
}

func modelInfo(name string, model config.File) ConfigInfo {
	info := ConfigInfo{Name: name, Model: model.Name, Scale: 1}
	if !person.IsBundled(model) {
		info.File = model.Ref
	}
	return info
}
