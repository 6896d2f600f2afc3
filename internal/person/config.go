// Package person says who the people of a world are.
//
// A [Config] is what a designer writes, a [Catalog] numbers the configs for a run, and a
// [Person] is one individual, who may be given a body any number of times.
package person

import (
	_ "embed"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/config"
)

// Builtin is the JSON of the NPCs that every world has: an object keyed by name.
//
//go:embed builtin.json
var Builtin []byte

// Config is one entry of a world's "npcs": a kind of person.
type Config struct {
	Extends  string           `json:"extends" doc:"Another NPC, whose settings this one starts from."`
	Model    config.File      `json:"model" doc:"The character: adult, senior, child, or a skinned glTF file beside the world."`
	Colors   []Color          `json:"colors" doc:"Colours for the clothes, each as #rrggbb; a person wears one. Default: the client chooses."`
	Scale    float64          `json:"scale" min:"0.1" max:"10" doc:"The size at which the model is drawn, as a multiple of its own."`
	Chance   float64          `json:"chance" min:"0" max:"1e9" doc:"How often it spawns, as a weight against the other NPCs. At zero it comes only by name or as a companion."`
	Max      int              `json:"max" min:"0" max:"1000000" doc:"The most that are alive at once: its share of the pool."`
	Behavior string           `json:"behavior" doc:"The behaviour that it starts in."`
	Age      *Age             `json:"age" doc:"Its age in years, or [youngest, oldest]; each person draws an age once."`
	Speed    Speed            `json:"speed" doc:"How fast it likes to walk; each person draws a speed once."`
	Radius   float64          `json:"radius" min:"0.05" max:"2" doc:"The room that its body takes, metres."`
	Trigger  float64          `json:"trigger" min:"0" max:"100" doc:"The trigger radius: it notices a player this near on the same floor, metres. Zero notices nobody."`
	Tags     []string         `json:"tags" doc:"Further names by which behaviours may ask for it, shared with other NPCs."`
	Vars     map[string]Value `json:"vars" doc:"Its own variables and their first values; conditions read them as vars.NAME."`
	Group    *Group           `json:"group" doc:"Who spawns with it and walks with it."`

	HitPoints float64 `json:"hit_points" above:"0" max:"1e6" doc:"The damage that it can take before it falls."`
	Damage    float64 `json:"damage" min:"0" max:"1e6" doc:"The damage that it starts with."`
	Dependent bool    `json:"dependent" doc:"It cannot find its way to safety alone, and waits to be fetched by one of its group. The built-in child is."`

	character.Settings
}

// SetDefaults sets what an NPC gets when it says nothing.
func (c *Config) SetDefaults() {
	*c = Config{Model: config.File{Name: "adult"}, Scale: 1, Chance: 1, Max: 500, Behavior: "wander", Radius: 0.22, Trigger: 3, HitPoints: 100}
	c.Speed.SetDefaults()
}
