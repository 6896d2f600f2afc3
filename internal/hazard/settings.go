// Package hazard holds the fires, floods and the like that spread over a level's floor.
//
// A world's [Settings] give the [Zones] along which the navmesh is cut, and are then laid onto it as
// a [Hazard] each, which never changes: how far one has come follows from how long it has lasted.
package hazard

import (
	"maps"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// Settings is one entry of a world's "hazards", but for its time.
type Settings struct {
	In     string  `json:"in" required:"true" doc:"The name of the place that it starts in, and fills at once."`
	Spread float64 `json:"spread" min:"0" max:"100" doc:"How fast it spreads over the floor, round walls, m/s."`
	Reach  float64 `json:"reach" above:"0" max:"1000" doc:"How far from its place it spreads in the end, metres."`
	Damage float64 `json:"damage" min:"0" max:"1000000" doc:"Hit points a second that it takes from those in it."`
	Margin float64 `json:"margin" min:"0" max:"100" doc:"How far beyond it people feel in danger, and keep away, metres."`
	Known  bool    `json:"known" doc:"Everybody knows of it as it starts and spreads. Otherwise they must see it, or be told."`
	Look   string  `json:"look" doc:"What a client shows: fire, smoke, gas, water, or a word of your own."`
}

// SetDefaults sets what a hazard gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Reach: 20, Damage: 10, Margin: 2, Look: "fire"} }

// Check reports the mistakes that show without the level.
func (s *Settings) Check(at diag.Scope) {
	if s.Spread == 0 && s.Reach != config.Defaults[Settings]().Reach {
		at.In("reach").Warnf(`this hazard does not spread, so "reach" does nothing; add "spread", in m/s`)
	}
}

func (s *Settings) reach() float32 {
	if s.Spread == 0 {
		return 0
	}
	return float32(s.Reach)
}

// stages returns the distances from its place by which routes may avoid it, from zero up to its reach and margin.
// Each costs a search for every goal, so there are few.
func (s *Settings) stages() []float32 {
	const most, leastStep = 8, 2 // metres
	stages, margin := []float32{0}, float32(s.Margin)
	if margin > 0 {
		stages = append(stages, margin)
	}
	steps := min(most, int(math.Ceil(float64(s.reach()/leastStep))))
	for i := 1; i <= steps; i++ {
		stages = append(stages, margin+s.reach()*float32(i)/float32(steps))
	}
	return stages
}

// Zones returns a zone for each stage of each hazard, in the order of the hazards' names.
func Zones(hazards map[string]Settings, places map[string]place.Settings, level place.Level) (zones []navmesh.Zone) {
	const across = 24 // cells, at most
	for _, name := range slices.Sorted(maps.Keys(hazards)) {
		s, source := hazards[name], navmesh.Zone{}
		names, found := place.Zones(places, level, []string{s.In})
		if i := slices.Index(names, s.In); i >= 0 {
			source = found[i]
		}
		box := geom.EmptyBox().WithFlat(slices.Concat(source.Rings...))
		stages := s.stages()
		for _, source.Reach = range stages {
			zones = append(zones, source)
		}
		if source.Reach > 0 && !box.Empty() {
			zones[len(zones)-1].Cell = max(1, (max(box.Size().X, box.Size().Z)+2*source.Reach)/across)
		}
	}
	return zones
}
