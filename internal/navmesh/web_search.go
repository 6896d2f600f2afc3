package navmesh

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// webSearch is A* over a [web].
type webSearch struct {
	visits []visit // by vertex
	stamp  uint32
	queue  queue

	goal geom.Vec2
	// By landmark, over the corners that see the goal: the least of its distance plus the last leg,
	// and the most of its distance less that leg. A corner at d from it has low − d and d − high to go, at least.
	low, high [landmarks]float32
	best      float32 // the length of the best route so far
	last      int32   // its last corner
}

// visit is the best way found to a vertex, in the search with that stamp.
type visit struct {
	stamp        uint32
	parent       int32 // -1 at the start
	way          geom.Vec2
	side         int32
	cost, rest   float32 // so far; and the least that is left
	straightHome bool    // it sees the goal
}

// worthTheWeb reports whether a route is so long that looking all round from both its ends pays.
func (s *Searcher) worthTheWeb(from, to Point) bool {
	m := s.search.Mesh
	return s.hastened && m.web.first != nil && distance(from, to) > 0.15*m.bounds.Size().Flat().Len()
}

// findInWeb sets the bends of the shortest route, unless rounding has hidden it.
func (s *Searcher) findInWeb(from, to Point) (ok bool) {
	m, a := s.search.Mesh, &s.web
	a.begin(m, to, s.search.sweep(root{at: spotOf(to.Pos.Flat()), site: atStart, poly: to.Poly}))
	for _, r := range s.search.sweep(root{at: spotOf(from.Pos.Flat()), site: atStart, poly: from.Poly}) {
		way := r.at.vec().Sub(from.Pos.Flat()).Unit()
		a.reach(m, -1, strand{way, 0, 2*r.site + m.vertices[r.site].side(way)}, float32(r.cost))
	}
	for len(a.queue) > 0 && a.queue[0].bound < float64(a.best) {
		bound := a.queue[0].bound
		at := a.queue.pop()
		if v := a.visits[at]; bound <= float64(v.cost+v.rest) {
			s.search.work += 4
			a.expand(m, at, &v)
		}
	}
	for at := a.last; at >= 0; at = a.visits[at].parent {
		v := &m.vertices[at]
		s.bends = append(s.bends, root{at: spotOf(v.at), site: at, poly: m.fans[v.first]})
	}
	slices.Reverse(s.bends)
	return a.last >= 0
}

// begin takes the corners that the goal sees.
func (a *webSearch) begin(m *Mesh, goal Point, seen []root) {
	if a.stamp++; a.stamp == 0 {
		clear(a.visits)
		a.stamp = 1
	}
	a.queue, a.goal, a.best, a.last = a.queue[:0], goal.Pos.Flat(), far, -1
	for k := range landmarks {
		a.low[k], a.high[k] = far, -far
	}
	for _, r := range seen {
		a.visits[r.site] = visit{stamp: a.stamp, cost: far, rest: float32(r.cost), straightHome: true}
		for k, metres := range &m.web.far[r.site] {
			// A corner that the landmark does not reach has NaN, which changes neither.
			a.low[k], a.high[k] = geom.Min(metres+float32(r.cost), a.low[k]), geom.Max(metres-float32(r.cost), a.high[k])
		}
	}
}

// expand follows the lines on which a route would bend round a vertex's wall, and so could not be pulled tighter.
func (a *webSearch) expand(m *Mesh, at int32, v *visit) {
	inwards := float32(2*v.side - 1)
	for _, l := range m.web.lines[m.web.first[2*at+v.side]:m.web.first[2*at+v.side+1]] {
		if inwards*v.way.Cross(l.way) >= -0.001 {
			a.reach(m, at, l, v.cost+l.length)
		}
	}
}

func (a *webSearch) reach(m *Mesh, parent int32, by strand, cost float32) {
	at := by.to / 2
	v := &a.visits[at]
	if v.stamp != a.stamp {
		*v = visit{stamp: a.stamp, cost: far, rest: m.vertices[at].at.Dist(a.goal)}
		for k, metres := range &m.web.far[at] {
			v.rest = geom.Max(a.low[k]-metres, geom.Max(metres-a.high[k], v.rest))
		}
	}
	if cost >= v.cost-1e-4 {
		return
	}
	v.parent, v.way, v.side, v.cost = parent, by.way, by.to%2, cost
	if bound := cost + v.rest; bound >= a.best {
		return
	} else if v.straightHome {
		a.best, a.last = bound, at
	} else {
		a.queue.push(float64(bound), at)
	}
}
