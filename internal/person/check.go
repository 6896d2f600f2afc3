package person

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
)

// largestPool bounds the sum of every max, for which memory is set aside before anyone spawns.
const largestPool = 2_000_000

// Check reports the mistakes in a world's NPCs, given the names of its behaviours. The scope is that of "npcs".
func Check(at diag.Scope, configs map[string]Config, behaviors []string) {
	names := slices.Sorted(maps.Keys(configs))
	var models Models
	types, pool := map[string]Type{}, 0
	for _, name := range names {
		c, at := configs[name], at.In(name)
		models.checkConfig(at, &c)
		checkBehavior(at, c.Behavior, behaviors)
		c.Speed.check(at.In("speed"), c.Age)
		CheckVars(at.In("vars"), c.Vars, types)
		if c.Group != nil {
			c.Group.Check(at.In("group"), configs, behaviors, false)
		}
		if c.Damage > c.HitPoints {
			at.In("damage").Errorf(`"damage" is %v, which is more than the %v "hit_points"; lower it`, c.Damage, c.HitPoints)
		}
		pool += c.Max
	}
	if len(names) >= math.MaxUint16 {
		at.Errorf("there are %d NPCs, and fewer than %d fit; vary one by its colours, speed and variables", len(names), math.MaxUint16)
	}
	if pool > largestPool {
		at.Errorf(`the NPCs' "max" add up to %d, and the pool holds at most %d; lower them`, pool, largestPool)
	}
}

func checkBehavior(at diag.Scope, name string, behaviors []string) {
	if !slices.Contains(behaviors, name) {
		at.In("behavior").Unknown("behaviour", name, behaviors)
	}
}

var variableName = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// CheckVars reports variables that an expression could not name, and those whose type differs from
// what types holds for them. It adds the others to types.
func CheckVars(at diag.Scope, vars map[string]Value, types map[string]Type) {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if !variableName.MatchString(name) {
			at.In(name).Errorf("a condition could not name the variable %q; use only letters, digits and _, and start with a letter", name)
		}
		if other, known := types[name]; !known {
			types[name] = vars[name].Type
		} else if other != vars[name].Type {
			at.In(name).Errorf("the variable %q is %s here, but %s elsewhere; a name has one type in a world, so rename one", name, vars[name].Type, other)
		}
	}
}

// Check reports a group's mistakes. Only those who are placed may start away from each other,
// and they do not count against their NPC's max.
func (g *Group) Check(at diag.Scope, configs map[string]Config, behaviors []string, placed bool) {
	most := 0
	for i, member := range g.With {
		at := at.In("with").Index(i)
		switch companion, known := configs[member.NPC]; {
		case member.NPC == "": // the decoder has said so
		case !known:
			at.In("npc").Unknown("NPC", member.NPC, slices.Collect(maps.Keys(configs)))
		case companion.Max < member.Min && !placed:
			at.In("npc").Warnf(`the group needs %d of %q, whose "max" is %d; raise that`, member.Min, member.NPC, companion.Max)
		case slices.ContainsFunc(g.With[:i], func(m Member) bool { return m.NPC == member.NPC }):
			at.In("npc").Errorf(`%q is in the group twice; list it once, and give its number with "min" and "max"`, member.NPC)
		}
		if member.most() < member.Min {
			at.In("max").Errorf(`"max" is %d, which is below "min", %d; swap them`, member.most(), member.Min)
		}
		if member.In != nil && g.Start != atRandom && g.Start != Apart {
			at.In("in").Errorf(`these start where the first member does, so they have no use for "in"; remove it, or give the group "start": "random" or "apart"`)
		}
		checkBehavior(at, g.BehaviorOf(member.NPC), behaviors)
		most += member.most()
	}
	if most > MostCompanions {
		at.In("with").Errorf("this group may have %d companions, and one person leads at most %d; make it smaller", most, MostCompanions)
	}
	switch {
	case g.Scattered() && !placed:
		at.In("start").Errorf(`only the group of a placed population can start %q; remove "start"`, g.Start)
	case g.Scattered() && g.Relation == "":
		at.In("start").Errorf(`those who do not start together need a "relation" to find each other; add "family", "friends" or "coworkers"`)
	}
}
