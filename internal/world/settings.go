package world

import (
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/event"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// Version is the newest format of world file that this program reads.
const Version = 1

// Settings is all that a world file may say. The JSON Schema and the reference page are made from it.
type Settings struct {
	Schema  string `json:"$schema" doc:"The JSON Schema, for an editor's completion. Throng ignores it."`
	Version int    `json:"version" min:"1" doc:"The format of this file."`

	Scene  scene.Settings  `json:"scene" required:"true" doc:"The level, as in {\"file\": \"level.glb\"}."`
	Start  *config.Point   `json:"start" doc:"Where players start, in metres; spawn points must have a way to it. Default: the level's start marker, or else the middle of its lowest large floor."`
	Seed   uint64          `json:"seed" doc:"Chooses the people and their luck. The same seed gives the same run."`
	Clock  Clock           `json:"clock" doc:"The time of day."`
	Player avatar.Settings `json:"player" doc:"How players look and move."`

	Navmesh     navmesh.Settings    `json:"navmesh" doc:"What counts as walkable."`
	SpawnPoints spawnpoint.Settings `json:"spawn_points" doc:"Where the bake looks for spots at which people may appear."`
	Light       lighting.Settings   `json:"light" doc:"The sun, sky and lamps, and how their light is baked."`

	Places      map[string]place.Settings      `json:"places" include:"true" doc:"Named areas, points, seats, stalls and routes, in addition to the level's markers."`
	NPCs        map[string]person.Config       `json:"npcs" include:"true" doc:"The kinds of people. Default: the built-in adult, senior and child."`
	Behaviors   map[string]behavior.Settings   `json:"behaviors" include:"true" doc:"State machines, in addition to the built-in ones."`
	Populations map[string]population.Settings `json:"populations" doc:"Who enters, where and when. Default: one ambient population."`
	Movement    crowd.Settings                 `json:"movement" doc:"How people avoid each other."`
	Health      behavior.Health                `json:"health" doc:"What damage does to people, and whether a crowd can crush them."`

	Events    map[string]event.Settings `json:"events" doc:"What happens at set times or on a signal: places close and open, hazards start and stop, and people are told."`
	Signals   map[string]event.Outside  `json:"signals" doc:"Signals that come from outside the world: from a host, or from players."`
	Hazards   map[string]event.Hazard   `json:"hazards" doc:"Fires and the like, which spread, do damage, and are avoided by those who know of them."`
	Knowledge knowledge.Settings        `json:"knowledge" doc:"How far people see, and how many take guidance."`
	Measures  measure.Settings          `json:"measures" doc:"Where a study measures flow, density and speed."`

	Game behavior.Game `json:"game" doc:"The actions and conditions that a Go game which embeds the server provides."`

	Variants map[string]config.Raw `json:"variants" patches:"true" doc:"Other versions of this world, each a JSON merge patch over it, chosen with --variant."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Version: Version, Seed: 1} }

// Clock is a world's "clock".
type Clock struct {
	Start config.Clock `json:"start" short:"true" doc:"The time of day at which a run starts."`
	Rate  float64      `json:"rate" min:"0" max:"86400" doc:"Seconds on the clock for each second of the run. Zero stops the clock; people walk no faster or slower."`
}

// SetDefaults starts the clock at noon.
func (c *Clock) SetDefaults() { *c = Clock{Start: config.Day / 2, Rate: 1} }
