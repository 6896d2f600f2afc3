package population

import (
	"math"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// Rule changes an ambient population in some places, for some hours, or both.
// Where several set the same thing, the one that covers the least ground wins, and then the shortest.
type Rule struct {
	In      config.Names       `json:"in" doc:"The places where it holds, by name, tag or kind. Default: everywhere."`
	From    *config.Clock      `json:"from" doc:"The time of day at which it begins to hold. Default: midnight."`
	Until   *config.Clock      `json:"until" doc:"When it ends, which may be on the next day. Default: midnight."`
	Density *float64           `json:"density" min:"0" max:"4" doc:"Replaces the density, in people a square metre."`
	Factor  float64            `json:"factor" min:"0" max:"100" doc:"Multiplies the density. The factors of all the rules that hold apply."`
	Chances map[string]float64 `json:"chances" min:"0" max:"1e9" doc:"Replaces the chances of NPCs, by name or tag. A name wins over a tag."`
}

// SetDefaults sets what a rule gets when it says nothing.
func (r *Rule) SetDefaults() { *r = Rule{Factor: 1} }

func (r *Rule) check(at diag.Scope, npcs cast) {
	for name := range r.Chances {
		npcs.checkName(at.In("chances", name), name)
	}
	if r.From != nil && r.Until != nil && *r.From == *r.Until {
		at.In("until").Errorf(`the rule ends as it begins; change one of the times, or leave both out for all day`)
	}
	if r.Density == nil && r.Factor == 1 && len(r.Chances) == 0 {
		at.Warnf(`this rule changes nothing; give it a "density", a "factor" or "chances"`)
	}
}

// hours returns when in the day the rule begins and for how long it holds, in seconds.
func (r *Rule) hours() (from, length float64) {
	until := config.Day.Seconds()
	if r.From != nil {
		from = r.From.Seconds()
	}
	if r.Until != nil {
		until = r.Until.Seconds()
	}
	if length = until - from; length <= 0 {
		length += config.Day.Seconds()
	}
	return from, length
}

// holds reports whether the rule is in force at a time, in seconds since some midnight.
func (r *Rule) holds(clock float64) bool {
	day := config.Day.Seconds()
	from, length := r.hours()
	return math.Mod(math.Mod(clock-from, day)+day, day) < length
}

// chanceOf returns the chance that the rule gives a kind, the greatest if by several tags, or −1 if none.
func (r *Rule) chanceOf(k *person.Kind) float64 {
	if chance, ok := r.Chances[k.Name]; ok {
		return chance
	}
	greatest := -1.0
	for _, tag := range k.Tags {
		if chance, ok := r.Chances[tag]; ok {
			greatest = max(greatest, chance)
		}
	}
	return greatest
}
