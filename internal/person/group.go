package person

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/rng"
)

// MostCompanions is the most that come with one person.
const MostCompanions = 16

// Accompany is the behaviour of companions who are given no other.
const Accompany = "accompany"

// Relation is what ties the members of a group, whether or not they walk together.
type Relation uint8

// The relations.
const (
	Unrelated Relation = iota
	Family
	Friends
	Coworkers
	Help // of an injured person to their helper; no group has it
)

var relationNames = [...]string{"", "family", "friends", "coworkers", "help"}

// String returns the relation as a world writes it.
func (r Relation) String() string { return relationNames[r] }

// Relations returns the names of those that a group may have.
func Relations() []string { return slices.Clone(relationNames[Family:Help]) }

// RelationCalled returns the relation of a name, or Unrelated.
func RelationCalled(name string) Relation {
	return Relation(max(0, slices.Index(relationNames[:Help], name)))
}

// Where the members of a group may start.
const (
	Together  = "together"
	SamePlace = "same_place"
	AtRandom  = "random"
	Apart     = "apart"
)

// Group is the company that a person may come with. That person is its first member.
type Group struct {
	Chance   float64  `json:"chance" min:"0" max:"1" doc:"The share of these people who have company."`
	With     []Member `json:"with" required:"true" doc:"The companions. Unless they are placed, they count against their own NPC's max."`
	Relation string   `json:"relation" enum:"family,friends,coworkers" doc:"What ties them. Related people remember where they last saw each other, and can be fetched. Default: they only walk together."`
	Start    string   `json:"start" enum:"together,same_place,random,apart" doc:"In a placed population, where companions start: beside the first member; anywhere in the same place; anywhere in their places; or in another place than the first member's."`
}

// SetDefaults sets what a group gets when it says nothing.
func (g *Group) SetDefaults() { *g = Group{Chance: 1, Start: Together} }

// Member is the companions of one kind in a group.
type Member struct {
	NPC      string       `json:"npc" required:"true" short:"true" doc:"Who they are."`
	Min      int          `json:"min" min:"0" max:"16" doc:"The fewest of them."`
	Max      *int         `json:"max" min:"1" max:"16" doc:"The most of them; every number from min to max is as likely. Default: min."`
	Behavior string       `json:"behavior" doc:"The behaviour that they start in. Default: accompany; but the population's, or else their NPC's, if that is shared or they do not start together."`
	In       config.Names `json:"in" doc:"The places in which they start at random or apart, by name, tag or kind. Default: the population's."`
}

// SetDefaults sets what a group's member gets when it says nothing.
func (m *Member) SetDefaults() { *m = Member{Min: 1} }

// Most returns the most companions of this kind.
func (m *Member) Most() int {
	if m.Max == nil {
		return m.Min
	}
	return *m.Max
}

// Scattered reports whether the members start away from each other. A nil group's do not.
func (g *Group) Scattered() bool { return g != nil && cmp.Or(g.Start, Together) != Together }

// Largest returns the most members that the group may have, the first among them. A nil group has one.
func (g *Group) Largest() int {
	size := 1
	for i := 0; g != nil && i < len(g.With); i++ {
		size += g.With[i].Most()
	}
	return size
}

// Tie returns the group's relation. A nil group has none.
func (g *Group) Tie() Relation {
	if g == nil {
		return Unrelated
	}
	return RelationCalled(g.Relation)
}

// Draw draws who comes with one person, and appends their kinds to into. The group may be nil.
// Companions bring none of their own.
func (g *Group) Draw(c *Catalog, r *rng.Stream, into []int) []int {
	if g == nil || r.Float64() >= g.Chance {
		return into
	}
	for i := range g.With {
		member := &g.With[i]
		companion, ok := c.Index(member.NPC)
		for n := member.Min + r.IntN(max(0, member.Most()-member.Min)+1); ok && n > 0; n-- {
			into = append(into, companion)
		}
	}
	return into
}

// Member returns the entry of an NPC, or nil. The group may be nil.
func (g *Group) Member(npc string) *Member {
	if g != nil {
		for i := range g.With {
			if g.With[i].NPC == npc {
				return &g.With[i]
			}
		}
	}
	return nil
}

// BehaviorOf returns the behaviour that a companion starts in. The group may be nil.
func (g *Group) BehaviorOf(npc string) string {
	if m := g.Member(npc); m != nil && m.Behavior != "" {
		return m.Behavior
	}
	return Accompany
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
		if member.Most() < member.Min {
			at.In("max").Errorf(`"max" is %d, which is below "min", %d; swap them`, member.Most(), member.Min)
		}
		if member.In != nil && g.Start != AtRandom && g.Start != Apart {
			at.In("in").Errorf(`these start where the first member does, so they have no use for "in"; remove it, or give the group "start": "random" or "apart"`)
		}
		checkBehavior(at, g.BehaviorOf(member.NPC), behaviors)
		most += member.Most()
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
