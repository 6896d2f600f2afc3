package navmesh

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// webSearch is A* over a [web].
type webSearch struct {
	visits []visit // by vertex
	stamp  uint32
	queue  queue
	sweep  sweep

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
// Most are little longer than the straight line, and for those much of what its ends see is of no use.
func (s *Searcher) findInWeb(from, to Point) (ok bool) {
	const usualDetour = 1.42 // that of a grid of streets, at worst
	return s.findShorterThan(usualDetour*distance(from, to), from, to) || s.findShorterThan(far, from, to)
}

func (s *Searcher) findShorterThan(most float32, from, to Point) (ok bool) {
	m, a := s.search.Mesh, &s.web
	a.begin(m, to, s.cornersSeen(to, from, most))
	a.best = most
	for _, corner := range s.cornersSeen(from, to, most) {
		a.reach(m, -1, m.strandTo(corner), corner.metres)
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

// cornersSeen lists, until the next call, at least those on any way to the other point that is at most so long.
func (s *Searcher) cornersSeen(from, other Point, most float32) []sighting {
	var room [mostAround]int32
	m := s.search.Mesh
	s.search.work += s.web.sweep.look(m, from.Pos.Flat(), m.around(from.Poly, from.Pos.Flat(), 2*grazing, room[:0]),
		fenceRound(other.Pos.Flat().Sub(from.Pos.Flat()), most))
	return s.web.sweep.seen
}

// begin takes the corners that the goal sees.
func (a *webSearch) begin(m *Mesh, goal Point, seen []sighting) {
	if a.stamp++; a.stamp == 0 {
		clear(a.visits)
		a.stamp = 1
	}
	a.queue, a.goal, a.last = a.queue[:0], goal.Pos.Flat(), -1
	for k := range landmarks {
		a.low[k], a.high[k] = far, -far
	}
	for _, r := range seen {
		a.visits[r.vertex] = visit{stamp: a.stamp, cost: far, rest: r.metres, straightHome: true}
		for k, metres := range &m.web.far[r.vertex] {
			// A corner that the landmark does not reach has NaN, which changes neither.
			a.low[k], a.high[k] = geom.Min(metres+r.metres, a.low[k]), geom.Max(metres-r.metres, a.high[k])
		}
	}
}

// expand follows the lines on which a route would bend round a vertex's wall, and so could not be pulled tighter.
func (a *webSearch) expand(m *Mesh, at int32, v *visit) {
	way, cost := v.way.Scale(float32(2*v.side-1)), v.cost
	lines := m.web.lines[m.web.first[2*at+v.side]:m.web.first[2*at+v.side+1]]
	for i := range lines {
		l := &lines[i]
		if way.Cross(l.way) < -0.001 {
			continue
		}
		if next := &a.visits[l.to>>1]; next.stamp != a.stamp || cost+l.length < next.cost-1e-4 {
			a.reach(m, at, *l, cost+l.length)
		}
	}
}

// least returns the least that can be left to walk from a vertex.
func (a *webSearch) least(m *Mesh, at int32) float32 {
	// Where one is positive, the bits of floats are in their order, and the greater is found with no branch.
	bits := func(metres float32) int32 { return int32(math.Float32bits(metres)) }
	most := bits(m.vertices[at].at.Dist(a.goal))
	for k, metres := range &m.web.far[at] {
		if metres >= 0 { // not NaN
			most = max(most, bits(a.low[k]-metres), bits(metres-a.high[k]))
		}
	}
	return math.Float32frombits(uint32(most))
}

func (a *webSearch) reach(m *Mesh, parent int32, by strand, cost float32) {
	at := by.to / 2
	v := &a.visits[at]
	if v.stamp != a.stamp {
		*v = visit{stamp: a.stamp, cost: far, rest: a.least(m, at)}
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
