package navmesh

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// web is every line on which a shortest route can go from one wall's corner to another, and how far each corner is
// from a few landmarks (Goldberg and Harrelson 2005). A long route is found in it several times as fast as by a
// [search], which finds the same lines afresh each time.
type web struct {
	once  sync.Once
	first []int32 // by vertex and then side, and one more: into lines; nil if the mesh has no web
	lines []strand
	far   [][landmarks]float32 // by vertex: metres on foot
}

// strand is a line that leads to a vertex. Its side at either end is 1 if the wall there lies where Cross is positive, and else 0.
type strand struct {
	way    geom.Vec2 // unit
	length float32
	to     int32 // twice the vertex, and its side
}

const (
	landmarks = 8
	// A mesh with more corners, or lines, gets no web: it would take too long to make.
	mostCorners, mostLines = 20_000, 1 << 20
)

// Prepare readies the mesh for [Searcher.Hasten], which otherwise does so at its first call.
func (m *Mesh) Prepare() {
	m.web.once.Do(func() {
		m.weave()
		dense.Settle(m.polys)
		dense.Settle(m.corners)
		dense.Settle(m.vertices)
		dense.Settle(m.web.lines)
	})
}

// Hasten makes the searcher quicker on long routes, if all ground costs the same. They are as short as before,
// though of two that are equally short it may take the other.
func (s *Searcher) Hasten() {
	s.search.Open().Prepare()
	s.useWeb()
}

func (s *Searcher) useWeb() {
	const room = 1024 // enough that few searches need more
	vertices := len(s.search.Open().web.far)
	s.hastened, s.web.visits, s.web.queue = true, make([]visit, vertices), make(queue, 0, room)
	s.web.sweep = sweep{stamps: make([]uint32, vertices), seen: make([]sighting, 0, room), wedges: make([]wedge, 0, room)}
}

func (m *Mesh) weave() {
	corners := 0
	for i := range m.vertices {
		if m.vertices[i].juts {
			corners++
		}
	}
	if corners > mostCorners || slices.ContainsFunc(m.polys, func(p polygon) bool { return p.cost != m.leastCost }) {
		return
	}
	s, first, lines := sweep{stamps: make([]uint32, len(m.vertices))}, []int32{0}, []strand(nil)
	for i := range m.vertices {
		v := &m.vertices[i]
		if s.seen = s.seen[:0]; v.juts {
			s.look(m, v.at, m.fans[v.first:v.end], fence{})
		}
		for side := range int32(2) {
			for _, corner := range s.seen {
				if v.grazedBy(corner.way) && v.side(corner.way) == side {
					lines = append(lines, m.strandTo(corner))
				}
			}
			first = append(first, int32(len(lines)))
		}
		if len(lines) > mostLines {
			return
		}
	}
	m.web.first, m.web.lines = first, slices.Clone(lines)
	if m.placeLandmarks(); !m.webPays() {
		m.web.first, m.web.lines, m.web.far = nil, nil, nil
	}
}

// webPays tries some long routes with the web and without. Where one sees most of a level from anywhere, it does not.
func (m *Mesh) webPays() bool {
	plain, hastened, r := NewSearcher(m), NewSearcher(m), rng.New(1)
	hastened.useWeb()
	anywhere := func() Point {
		poly := int32(r.IntN(len(m.polys)))
		return m.point(poly, m.centre(poly))
	}
	for tries, found := 0, 0; tries < 200 && found < 12 && len(m.polys) > 0; tries++ {
		if from, to := anywhere(), anywhere(); m.Reachable(from, to) && hastened.worthTheWeb(from, to) {
			plain.Route(from, to, nil)
			hastened.Route(from, to, nil)
			found++
		}
	}
	return hastened.Work() < plain.Work()
}

func (m *Mesh) strandTo(s sighting) strand {
	return strand{s.way, s.metres, 2*s.vertex + m.vertices[s.vertex].side(s.way)}
}

// grazedBy reports whether a line through a vertex passes its walls, and does not run into them.
func (v *vertex) grazedBy(way geom.Vec2) bool {
	back, ahead := way.Cross(v.back), way.Cross(v.ahead)
	return min(back, ahead) >= -0.01 || max(back, ahead) <= 0.01
}

func (v *vertex) side(way geom.Vec2) int32 {
	if way.Cross(v.away()) < 0 {
		return 1
	}
	return 0
}

// placeLandmarks puts each, in every component, at the corner that is furthest from those before.
func (m *Mesh) placeLandmarks() {
	w := &m.web
	w.far = make([][landmarks]float32, len(m.vertices))
	nearest := slices.Repeat([]float32{far}, len(m.vertices))
	for k := range landmarks {
		chosen := slices.Repeat([]int32{-1}, len(m.components))
		for i := range int32(len(m.vertices)) {
			best := &chosen[m.polys[m.fans[m.vertices[i].first]].component]
			if w.first[2*i] < w.first[2*i+2] && (*best < 0 || nearest[i] > nearest[*best]) {
				*best = i
			}
		}
		for i, metres := range w.distances(chosen) {
			if nearest[i] = min(nearest[i], metres); metres < far {
				w.far[i][k] = metres
			} else {
				w.far[i][k] = float32(math.NaN())
			}
		}
	}
}

// distances returns how far each vertex is along the lines from the nearest source. Negative sources do not count.
func (w *web) distances(sources []int32) []float32 {
	metres := slices.Repeat([]float32{far}, len(w.far))
	var q queue
	for _, source := range sources {
		if source >= 0 {
			metres[source] = 0
			q.push(0, source)
		}
	}
	for len(q) > 0 {
		bound := q[0].bound
		from := q.pop()
		if bound > float64(metres[from]) {
			continue
		}
		for _, l := range w.lines[w.first[2*from]:w.first[2*from+2]] {
			if by := metres[from] + l.length; by < metres[l.to/2] {
				metres[l.to/2] = by
				q.push(float64(by), l.to/2)
			}
		}
	}
	return metres
}
