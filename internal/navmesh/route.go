package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Searcher finds routes. It keeps its working memory between searches, so each goroutine needs its own.
type Searcher struct {
	// Berth is how far a route's corners keep from the walls that they go round, in metres,
	// or half the room there is. At zero, routes are the shortest.
	Berth float32
	// Lane is how much further they keep from a wall on their left, where there is ample room,
	// so that two who go round it from either side pass on the right.
	Lane float32

	search   search
	web      webSearch
	hastened bool
	bends    []root // the latest route's corners, first to last
}

// NewSearcher returns a searcher for the mesh.
func NewSearcher(m *Mesh) *Searcher {
	const room = 4096 // enough that few searches need more
	return &Searcher{bends: make([]root, 0, 64), search: search{
		Mesh:  m,
		marks: make([]mark, len(m.vertices)+len(m.gates.all)),
		roots: make([]root, 0, room), cones: make([]cone, 0, room), queue: make(queue, 0, room),
	}}
}

// Use makes it search another mesh, such as an overlay of its own.
func (s *Searcher) Use(m *Mesh) {
	s.search.Mesh = m
	if more := len(m.vertices) + len(m.gates.all) - len(s.search.marks); more > 0 {
		s.search.marks = append(s.search.marks, make([]mark, more)...)
	}
}

// Route finds the cheapest way between two points. It overwrites into with the corners, both ends
// among them, and returns the horizontal length in metres. It fails only if there is no way.
func (s *Searcher) Route(from, to Point, into []Point) (corners []Point, length float32, ok bool) {
	m := s.search.Mesh
	s.bends = s.bends[:0]
	if !m.Reachable(from, to) {
		return into[:0], 0, false
	}
	cost, clear := m.costOfLine(from, to)
	straight := clear && cost <= 1.0001*m.leastCost*distance(from, to)
	if !straight && !(s.worthTheWeb(from, to) && s.findInWeb(from, to)) {
		last := s.find(from, to, rules{costs: true, most: math.Inf(1)})
		if last < 0 {
			return into[:0], 0, false
		}
		for i := s.search.roots[last].parent; i > 0; i = s.search.roots[i].parent {
			s.bends = append(s.bends, s.search.roots[i])
		}
		slices.Reverse(s.bends)
	}
	corners, length = s.lay(from, to, into)
	return corners, length, true
}

// lay turns the bends into a route.
func (s *Searcher) lay(from, to Point, into []Point) (corners []Point, length float32) {
	m := s.search.Mesh
	corners = append(into[:0], from)
	for _, bend := range s.bends {
		corners = append(corners, s.corner(bend))
	}
	if corners = append(corners, to); s.Berth > 0 {
		s.widen(corners)
	}
	if m.gates.first != nil {
		corners = m.straighten(corners)
	}
	for i := range corners[1:] {
		length += distance(corners[i], corners[i+1])
	}
	return corners, length
}

// Within reports whether there is a way between two points that is at most so many metres long, whatever it costs.
func (s *Searcher) Within(from, to Point, most float32) bool {
	m := s.search.Mesh
	if !m.Reachable(from, to) || distance(from, to) > most {
		return false
	}
	return m.Sees(from, to) || s.search.run(from, to, rules{most: float64(most)}) >= 0
}

// Work returns a count of the steps taken in all searches so far. It is a measure of time that is the same on every run.
func (s *Searcher) Work() int { return s.search.work }

// find searches between points that are known to be connected.
func (s *Searcher) find(from, to Point, r rules) int32 {
	if last := s.search.run(from, to, r); last >= 0 {
		return last
	}
	// Rounding hid the only way: an end lies a hair outside its polygon, or in line with a wall.
	m := s.search.Mesh
	r.slack = true
	return s.search.run(m.within(from.Poly, from.Pos.Flat()), m.within(to.Poly, to.Pos.Flat()), r)
}

// corner returns the point at which a route turns for a root.
func (s *Searcher) corner(r root) Point {
	m := s.search.Mesh
	if gate := int(r.site) - len(m.vertices); gate >= 0 {
		sides := m.gates.all[gate].sides
		if m.polys[sides[1]].cost < m.polys[sides[0]].cost {
			return m.within(sides[1], r.at.vec())
		}
		return m.within(sides[0], r.at.vec())
	}
	v := &m.vertices[r.site]
	return m.MoveAlong(m.within(r.poly, v.at), v.at.Add(m.outside(r.site).Scale(2*skin)))
}

// outside returns the unit vector that leads from a vertex away from its walls, and onto the cheapest ground there.
// A leg between two such points runs beside dear ground, and not just within it.
func (m *Mesh) outside(vertex int32) geom.Vec2 {
	v := &m.vertices[vertex]
	if !v.mixed {
		return v.away()
	}
	fan := m.fans[v.first:v.end]
	least := m.polys[slices.MinFunc(fan, func(a, b int32) int { return cmp.Compare(m.polys[a].cost, m.polys[b].cost) })].cost
	var sum geom.Vec2
	for _, poly := range fan {
		corners := m.outline(poly)
		if i := slices.Index(corners, v.at); m.polys[poly].cost == least {
			ahead, back := corners[(i+1)%len(corners)].Sub(v.at), corners[(i+len(corners)-1)%len(corners)].Sub(v.at)
			sum = sum.Add(ahead.Unit().Sub(back.Unit()).Perp())
		}
	}
	return sum.Unit()
}

// widen moves each corner off its wall, unless that would put another wall in the way.
func (s *Searcher) widen(corners []Point) {
	m := s.search.Mesh
	for i, bend := range s.bends {
		site, at := bend.site, corners[i+1]
		if int(site) >= len(m.vertices) {
			continue
		}
		v, away := &m.vertices[site], m.outside(site)
		passes := func(p Point) bool { return m.Sees(corners[i], p) && m.Sees(p, corners[i+2]) }
		if s.Lane > 0 && !v.mixed && v.at.Sub(corners[i].Pos.Flat()).Cross(away) > 0 {
			wide, _ := m.Ray(at, v.at.Add(away.Scale(s.Berth+s.Lane)))
			var room [1]Wall
			if near, _ := m.Walls(wide, 0.9*(s.Berth+s.Lane), room[:0]); len(near) == 0 && passes(wide) {
				corners[i+1] = wide
				continue
			}
		}
		end, _ := m.Ray(at, v.at.Add(away.Scale(2*s.Berth)))
		if wide := m.MoveAlong(at, at.Pos.Flat().Lerp(end.Pos.Flat(), 0.5)); passes(wide) {
			corners[i+1] = wide
		}
	}
}

// straighten drops the corners that crossing between costs only at gates has put in.
func (m *Mesh) straighten(corners []Point) []Point {
	const worth = 1.01 // a bend must save this much
	kept := corners[:1]
	spent, _ := m.costOfLine(corners[0], corners[1])
	for i := 1; i < len(corners)-1; i++ {
		leg, _ := m.costOfLine(corners[i], corners[i+1])
		spent += leg
		if direct, clear := m.costOfLine(kept[len(kept)-1], corners[i+1]); !clear || direct > worth*spent {
			kept, spent = append(kept, corners[i]), leg
		}
	}
	return append(kept, corners[len(corners)-1])
}

// costOfLine returns the cost of walking straight from a to b, as far as one can, and whether that is all the way.
func (m *Mesh) costOfLine(a, b Point) (cost float32, clear bool) {
	poly, t := m.trace(a.Poly, a.Pos.Flat(), b.Pos.Flat(), &cost)
	return cost * distance(a, b), t == 1 && m.sameFloor(poly, b)
}

// Shortcut reports whether one can walk straight from a to c, at no more cost than by way of b.
func (m *Mesh) Shortcut(a, b, c Point) bool {
	direct, clear := m.costOfLine(a, c)
	if !clear || direct <= 1.0001*m.leastCost*distance(a, c) {
		return clear
	}
	first, _ := m.costOfLine(a, b)
	second, _ := m.costOfLine(b, c)
	return direct <= 1.001*(first+second)
}

func distance(a, b Point) float32 { return geom.Vec2.Dist(a.Pos.Flat(), b.Pos.Flat()) }
