package sim

import (
	"slices"

	"github.com/throng-crowd/throng/internal/person"
)

// Link ties a member of a group to the first of it who is present, or somebody injured to their helper.
type Link struct {
	From, To uint32 // body IDs
	Relation person.Relation
}

func (s *Sim) showLinks() {
	s.out.Links = s.out.Links[:0]
	if !s.minds.Linked() {
		return
	}
	s.out.Links = slices.Grow(s.out.Links, len(s.roster.npcs))
	for _, e := range s.roster.order {
		if to, relation, ok := s.minds.Link(e.slot); ok {
			s.out.Links = append(s.out.Links, Link{e.id, to, relation})
		}
	}
}
