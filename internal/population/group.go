package population

import (
	"cmp"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/rng"
)

// GroupOf returns the company that one of the population's people may come with, or nil.
func (s Settings) GroupOf(leader *person.Kind) *person.Group { return cmp.Or(s.Group, leader.Group) }

func (s Settings) checkGroup(at diag.Scope, npcs map[string]person.Config, behaviors []string) {
	if s.Group == nil {
		return
	}
	placed, isPlaced := s.Own.(*Placed)
	if s.Group.Check(at.In("group"), npcs, behaviors, isPlaced); isPlaced {
		placed.checkGroup(at, s.Group)
	}
}

func (p *population) groupOf(leader int) *person.Group {
	return Settings{Group: p.group}.GroupOf(&p.plan.catalog.Kinds[leader])
}

// companions draws who comes with somebody of a kind, and appends their kinds to into.
func (p *population) companions(leader int, r *rng.Stream, into []int) []int {
	return p.groupOf(leader).Draw(p.plan.catalog, r, into)
}

// accompany fills in what the group says of a companion, whose leader has entered.
func (p *population) accompany(a *Arrival) {
	group := p.groupOf(int(p.manager.kinds[a.Leader]))
	a.Behavior, a.Relation = group.BehaviorOf(p.plan.catalog.Kinds[a.Kind].Name), cmp.Or(a.Relation, group.Tie())
}
