package person

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/rng"
)

// MostCompanions is the most that come with one person.
const MostCompanions = 16

// accompany is the behaviour of companions who are given no other.
const accompany = "accompany"

// Where the members of a group may start.
const (
	Together  = "together"
	SamePlace = "same_place"
	atRandom  = "random"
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

// most returns the most companions of this kind.
func (m *Member) most() int {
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
		size += g.With[i].most()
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
		for n := member.Min + r.IntN(max(0, member.most()-member.Min)+1); ok && n > 0; n-- {
			into = append(into, companion)
		}
	}
	return into
}

// member returns the entry of an NPC, or nil. The group may be nil.
func (g *Group) member(npc string) *Member {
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
	if m := g.member(npc); m != nil && m.Behavior != "" {
		return m.Behavior
	}
	return accompany
}
