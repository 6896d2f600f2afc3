package navmesh

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// sweep lists the corners that a point sees and could bend round. It follows every wedge of sight to its end,
// so unlike a [search] it needs no queue, and no lengths on the way.
type sweep struct {
	seen   []sighting
	wedges []wedge
	stamps []uint32 // by vertex: the last sweep that came to it
	stamp  uint32
	eye    spot
	fence  fence
}

// sighting is a corner that a sweep has seen.
type sighting struct {
	vertex int32
	way    geom.Vec2 // unit
	metres float32
}

// wedge is what the eye sees through an edge: all on the positive side of one line from it, and the negative side of another.
type wedge struct {
	first, last spot // a point of each line, from the eye
	edge        int32
	hops        int32 // polygons crossed; a line crosses none twice
}

// fence is a rectangle round the eye, beyond which a sweep need not look. The zero fence shuts out nothing.
type fence struct {
	along, across spot    // a point's dot product with each changes by one from the middle to a side
	middle        float64 // that of the middle with the first; with the second it is zero
}

// fenceRound returns the rectangle round the ellipse that holds every way of at most so many metres from the eye to a point.
func fenceRound(to geom.Vec2, metres float32) fence {
	most, straight, way := float64(metres), float64(to.Len()), spotOf(to).unit()
	return fence{way.scale(2 / most), way.perp().scale(2 / math.Sqrt(most*most-straight*straight)), straight / most}
}

func (f *fence) shutsOut(a, b spot) bool {
	// Two lie beyond the same side if their middle is further out than they are from it.
	sum, span := spot{a.x + b.x, a.z + b.z}, b.sub(a)
	return math.Abs(sum.dot(f.along)-2*f.middle)-math.Abs(span.dot(f.along)) > 2 || math.Abs(sum.dot(f.across))-math.Abs(span.dot(f.across)) > 2
}

// look sweeps from a point that lies in all of the polygons. It returns the number of steps that it took.
func (s *sweep) look(m *Mesh, eye geom.Vec2, polys []int32, within fence) (work int) {
	if s.stamp++; s.stamp == 0 {
		clear(s.stamps)
		s.stamp = 1
	}
	s.eye, s.fence, s.seen, s.wedges = spotOf(eye), within, s.seen[:0], s.wedges[:0]
	for _, poly := range polys {
		p := &m.polys[poly]
		for e := p.first; e < p.end; e++ {
			a, b := spotOf(m.corners[e]).sub(s.eye), spotOf(m.corners[p.next(e)]).sub(s.eye)
			if s.see(m, e); m.across[e] != wall && a.cross(b) > grazing*a.dist(b) {
				s.wedges = append(s.wedges, wedge{a, b, e, 0})
			}
		}
	}
	for ; work < len(s.wedges); work++ {
		s.spread(m, s.wedges[work])
	}
	return work
}

// spread carries a wedge across the polygon that it enters.
func (s *sweep) spread(m *Mesh, w wedge) {
	p, entry := &m.polys[m.across[w.edge]], m.twin[w.edge]
	firstGrazed, lastGrazed := -grazing*(math.Abs(w.first.x)+math.Abs(w.first.z)), -grazing*(math.Abs(w.last.x)+math.Abs(w.last.z))
	e := p.next(entry)
	a := spotOf(m.corners[e]).sub(s.eye)
	for firstA, lastA := w.first.cross(a), a.cross(w.last); ; {
		next := p.next(e)
		b := spotOf(m.corners[next]).sub(s.eye)
		firstB, lastB := w.first.cross(b), b.cross(w.last)
		if m.across[e] != wall && firstB > 0 && lastA > 0 && a.cross(b) > 0 && int(w.hops) < len(m.polys) && !s.fence.shutsOut(a, b) {
			first, last := w.first, w.last
			if firstA > 0 {
				first = a
			}
			if lastB > 0 {
				last = b
			}
			s.wedges = append(s.wedges, wedge{first, last, e, w.hops + 1})
		}
		if next == entry || lastB < lastGrazed {
			return
		}
		if firstB >= firstGrazed {
			s.see(m, next)
		}
		e, a, firstA, lastA = next, b, firstB, lastB
	}
}

func (s *sweep) see(m *Mesh, corner int32) {
	site := m.vertexAt[corner]
	if v := &m.vertices[site]; v.juts && s.stamps[site] != s.stamp {
		s.stamps[site] = s.stamp
		to := v.at.Sub(s.eye.vec())
		if metres := to.Len(); metres > 0 && v.grazedBy(to.Scale(1/metres)) {
			s.seen = append(s.seen, sighting{site, to.Scale(1 / metres), metres})
		}
	}
}
