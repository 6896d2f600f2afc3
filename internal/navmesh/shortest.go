package navmesh

import (
	"math"
	"slices"
)

// Shortest is [Searcher.Route] for somebody to whom all ground costs the same. It keeps no berth.
func (s *Searcher) Shortest(from, to Point, into []Point) (corners []Point, ok bool) {
	m := s.search.Mesh
	if !m.Reachable(from, to) {
		return into[:0], false
	}
	corners = append(into[:0], to)
	if !m.Sees(from, to) {
		last := s.find(from, to, rules{most: math.Inf(1)})
		if last < 0 {
			return into[:0], false
		}
		for i := s.search.roots[last].parent; i > 0; i = s.search.roots[i].parent {
			corners = append(corners, s.corner(s.search.roots[i]))
		}
	}
	corners = append(corners, from)
	slices.Reverse(corners)
	return corners, true
}
