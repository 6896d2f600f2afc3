package navmesh

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// Field holds the cheapest ways from everywhere to the nearest of some goals, found in one search.
// It never changes, so any number of goroutines may query it.
type Field struct {
	mesh  *Mesh
	goals []Point // the first roots are theirs
	roots []root
	first []int32 // by polygon, and one more: into views
	views []view
}

// view is the part of a polygon that a root sees.
type view struct {
	first, last geom.Vec2 // the normals of its sides, pointing in; zero if it is the whole polygon
	root, poly  int32
}

// flood is what a search keeps besides when it has no goal, and spreads over the whole mesh.
type flood struct {
	views []view
	costs []float64 // by vertex: the least that is known
}

// NewField searches outwards from the goals. Those in a closed zone do not count.
func NewField(m *Mesh, goals []Point) *Field {
	f := &Field{mesh: m, goals: slices.DeleteFunc(slices.Clone(goals), m.Closed), first: make([]int32, len(m.polys)+1)}
	s := &NewSearcher(m).search
	s.flood = &flood{costs: slices.Repeat([]float64{math.Inf(1)}, len(m.vertices))}
	const usualViews = 16 // of a polygon
	s.flood.views, s.cones = make([]view, 0, usualViews*len(m.polys)), make([]cone, 0, usualViews*len(m.polys))
	s.begin(Point{Poly: wall}, rules{costs: true, most: math.Inf(1)})
	s.least = 0
	for _, goal := range f.goals {
		s.roots = append(s.roots, root{at: spotOf(goal.Pos.Flat()), parent: -1, site: atStart, poly: goal.Poly})
	}
	for i := range f.goals {
		s.setOut(int32(i))
	}
	s.finish()
	f.roots = slices.Clone(s.roots)
	f.file(slices.DeleteFunc(s.flood.views, func(v view) bool { return !s.best(v.root) }))
	return f
}

// file keeps the views, sorted by polygon with a counting sort.
func (f *Field) file(views []view) {
	for _, v := range views {
		f.first[v.poly]++
	}
	for i := 1; i < len(f.first); i++ {
		f.first[i] += f.first[i-1]
	}
	f.views = make([]view, len(views))
	for _, v := range slices.Backward(views) {
		f.first[v.poly]--
		f.views[f.first[v.poly]] = v
	}
}

// outdone reports whether every point of a cone's edge is reached more cheaply along the edge from one of
// its ends. This is the filter of Xin and Wang (2009); without it each root would sweep all that it sees.
func (s *search) outdone(c cone, cost float64) bool {
	r := &s.roots[c.root]
	from, to := s.vertexAt[c.edge], s.vertexAt[s.twin[c.edge]]
	beats := func(end int32, p spot) bool {
		return s.flood.costs[end]+cost*spotOf(s.vertices[end].at).dist(p)+10*grazing < r.cost+cost*r.at.dist(p)
	}
	return beats(from, c.to) || beats(to, c.from)
}

// Reaches reports whether there is a way from p to any goal.
func (f *Field) Reaches(p Point) bool {
	return slices.ContainsFunc(f.goals, func(goal Point) bool { return f.mesh.Reachable(p, goal) })
}

// Cost returns the cost of the way from p: its length in metres, where no ground has a cost of its own.
func (f *Field) Cost(p Point) (cost float32, ok bool) {
	next, cost := f.next(p)
	return cost, next >= 0
}

// next returns the root that p heads for, or -1.
func (f *Field) next(p Point) (best int32, cost float32) {
	// Leaning outside a view counts against it, so that rounding leaves no gap between two.
	best, least := -1, float32(far)
	for _, v := range f.views[f.first[p.Poly]:f.first[p.Poly+1]] {
		r := &f.roots[v.root]
		to := p.Pos.Flat().Sub(r.at.vec())
		if 1e4*(-grazing-to.Dot(v.first)) >= least || 1e4*(-grazing-to.Dot(v.last)) >= least {
			continue // it cannot win, and most cannot
		}
		total := float32(r.cost) + f.mesh.polys[p.Poly].cost*to.Len()
		if score := total + 1e4*max(0, -grazing-min(to.Dot(v.first), to.Dot(v.last))); score < least {
			best, least, cost = v.root, score, total
		}
	}
	return best, cost
}

// Follow is [Searcher.Route] to the nearest goal of a field on the same mesh. It needs no search.
func (s *Searcher) Follow(f *Field, from Point, into []Point) (corners []Point, length float32, ok bool) {
	i, _ := f.next(from)
	if i < 0 {
		return into[:0], 0, false
	}
	for s.bends = s.bends[:0]; f.roots[i].parent >= 0; i = f.roots[i].parent {
		s.bends = append(s.bends, f.roots[i])
	}
	s.search.work += len(s.bends)
	corners, length = s.lay(from, f.goals[i], into)
	return corners, length, true
}
