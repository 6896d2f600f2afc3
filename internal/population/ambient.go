package population

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/spawnpoint"
	"github.com/throng-crowd/throng/spawn"
)

// Ambient is the settings of a crowd that is kept round each player.
type Ambient struct {
	Density    *float64        `json:"density" min:"0" max:"4" doc:"People a square metre of walkable ground. Default: 0.04, or up to 0.12 on a level of under 2,000 m²."`
	NPC        config.Names    `json:"npc" doc:"The NPCs to draw from, by name or tag. Default: all, by their chances."`
	In         config.Names    `json:"in" doc:"The places to fill, by name, tag or kind. Default: the whole reachable level."`
	Vary       map[string]Rule `json:"vary" doc:"How density and chances differ by place and time of day: rules, by name."`
	Areas      map[string]Area `json:"areas" doc:"The areas to fill, which move and turn with each player, by name. Default: a circle that reaches 12 m beyond sight.distance."`
	Despawn    *Shape          `json:"despawn" doc:"Whoever is outside this, for every player, goes back to the pool once unseen. Default: a circle that reaches 12 m beyond the areas."`
	Everywhere bool            `json:"everywhere" doc:"Fills the level, with or without players, in place of the areas. A study always does."`
	Sight      Sight           `json:"sight" doc:"What counts as being seen. Nobody appears or vanishes there."`
	Stay       config.Duration `json:"stay" min:"0" doc:"How long, on average, before someone who is out of sight makes way for someone new. Zero is never, as it always is in a study."`
	Rays       float64         `json:"rays" min:"1000" max:"1e9" doc:"The most lines of sight that are tested a second. Work that does not fit waits."`
}

// SetDefaults sets what an ambient population gets when it says nothing.
func (a *Ambient) SetDefaults() {
	*a = Ambient{Stay: 120, Rays: 250_000}
	a.Sight.SetDefaults()
}

// Sight says what a player is taken to see.
type Sight struct {
	Distance float64 `json:"distance" short:"true" min:"1" max:"2000" doc:"Nobody is seen farther off than this, m. Clients fade people out by then."`
	Margin   float64 `json:"margin" min:"0" max:"180" doc:"Added all round a player's field of view, for a sudden turn, degrees."`
	Near     float64 `json:"near" min:"0" max:"2000" doc:"So close, someone is seen whichever way the player faces, m."`
}

// SetDefaults suits a first-person game.
func (s *Sight) SetDefaults() {
	usual := spawn.DefaultSight()
	*s = Sight{Distance: usual.Distance, Margin: math.Round(usual.Margin / degree), Near: usual.Near}
}

const degree = math.Pi / 180

func (a *Ambient) check(at diag.Scope, npcs cast) {
	known := npcs.checkNames(at.In("npc"), a.NPC)
	for name, rule := range a.Vary {
		rule.check(at.In("vary", name), npcs)
	}
	if known {
		a.checkChances(at, npcs)
	}
	a.checkAreas(at)
}

func (a *Ambient) checkChances(at diag.Scope, npcs cast) {
	if len(a.NPC) > 0 {
		npcs.at = at.In("npc")
	}
	drawn := a.drawn(npcs.Catalog)
	switch {
	case len(drawn) == 0:
		npcs.at.Errorf(`all chances are zero, so nobody can spawn; give an NPC a "chance" above zero`)
	case !slices.ContainsFunc(drawn, func(kind int) bool { return npcs.Kinds[kind].Max > 0 }):
		npcs.at.Errorf(`every NPC that has a chance has a "max" of zero, so nobody can spawn; raise one`)
	}
}

// density returns that where no rule holds. A town's density would leave a small level looking empty.
func (a *Ambient) density(points *spawnpoint.Set) float64 {
	const usual, most, fewestPeople = 0.04, 0.12, 80
	if a.Density != nil {
		return *a.Density
	}
	ground := 0.0
	for _, p := range points.Points {
		ground += float64(p.Ground)
	}
	return max(usual, min(most, fewestPeople/ground))
}

// chances returns each kind's chance where no rule holds.
func (a *Ambient) chances(c *person.Catalog) []float64 {
	chances := make([]float64, len(c.Kinds))
	for kind := range c.Kinds {
		if k := &c.Kinds[kind]; len(a.NPC) == 0 || slices.ContainsFunc(a.NPC, k.Is) {
			chances[kind] = k.Chance
		}
	}
	return chances
}

// drawn returns the kinds that have a chance somewhere, at some time.
func (a *Ambient) drawn(c *person.Catalog) (kinds []int) {
	rules := slices.Collect(maps.Values(a.Vary))
	for kind, chance := range a.chances(c) {
		if chance > 0 || slices.ContainsFunc(rules, func(r Rule) bool { return r.chanceOf(&c.Kinds[kind]) > 0 }) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// largest returns the greatest scale and radius of those who may appear, companions among them.
func (a *Ambient) largest(c *person.Catalog, groupOf func(leader int) *person.Group) (scale, radius float64) {
	scale = 1
	note := func(kind int) { scale, radius = max(scale, c.Kinds[kind].Scale), max(radius, c.Kinds[kind].Radius) }
	for _, kind := range a.drawn(c) {
		note(kind)
		if group := groupOf(kind); group != nil {
			for _, member := range group.With {
				if companion, ok := c.Index(member.NPC); ok {
					note(companion)
				}
			}
		}
	}
	return scale, radius
}

// config returns all of a spawner's config that follows from the settings.
func (a *Ambient) config(p *population, w *World) spawn.Config {
	const elbowRoom = 0.2 // metres between the bodies of someone who appears and anyone else
	scale, radius := a.largest(w.Catalog, p.groupOf)
	usual := spawn.DefaultSight()
	// A zone's factor carries the density, so an area's is only its own factor.
	c := spawn.Config{
		Areas: a.areas(), Despawn: a.despawn(), Chances: a.chances(w.Catalog),
		Gap: 2*radius + elbowRoom, Stay: a.Stay.Seconds(), Rays: a.Rays,
		Sight: spawn.Sight{
			Distance: a.Sight.Distance, Margin: a.Sight.Margin * degree, Near: a.Sight.Near,
			Height: usual.Height * scale, Width: max(usual.Width*scale, 2*radius),
		},
	}
	if a.Everywhere || w.Headless {
		c.Everywhere = 1
	}
	if w.Headless {
		c.Stay = 0
	}
	return c
}
