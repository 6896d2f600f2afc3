package streetmap

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// net finds the segments of lines by where they are.
type net[T any] struct {
	frame    *frame
	strands  []strand[T]
	segments []overlay.Segment
	index    *overlay.Index // made by the first search
}

// strand is a segment, and what it is part of.
type strand[T any] struct {
	of   T
	a, b orb.Point
}

func (s strand[T]) direction() orb.Point { return towards(s.a, s.b) }

func (n *net[T]) add(of T, lines ...orb.LineString) {
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			n.strands = append(n.strands, strand[T]{of, line[i-1], line[i]})
			n.segments = append(n.segments, overlay.Segment{From: n.frame.node(line[i-1]), To: n.frame.node(line[i])})
		}
	}
}

func (n *net[T]) near(a, b orb.Point, reach float64, visit func(strand[T])) {
	if len(n.segments) == 0 {
		return
	}
	if n.index == nil {
		n.index = overlay.NewIndex(n.segments)
	}
	n.index.Near(overlay.Segment{From: n.frame.node(a), To: n.frame.node(b)}, int32(reach/sheet.Unit)+1, func(i int) { visit(n.strands[i]) })
}

// nearest returns the strand that comes nearest to p, and where, if that is within reach.
func (n *net[T]) nearest(p orb.Point, reach float64) (best strand[T], at orb.Point, found bool) {
	n.near(p, p, reach, func(s strand[T]) {
		if q := onSegment(s.a, s.b, p); distance(p, q) < reach {
			best, at, reach, found = s, q, distance(p, q), true
		}
	})
	return best, at, found
}

// meeting is where a segment from one point to another crosses or touches a strand.
type meeting[T any] struct {
	strand[T]
	at, from, to orb.Point
}

// slant returns how much longer than the strand is wide the way across it is.
func (m meeting[T]) slant() float64 {
	const most = 3
	return min(most, 1/math.Abs(cross(m.direction(), towards(m.from, m.to))))
}

// meetings visits the places where lines cross or touch the net, other than along it.
func (n *net[T]) meetings(lines []orb.LineString, visit func(meeting[T])) {
	const touch, parallel = 0.02, 0.1 // metres; the sine of an angle
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			from, to := line[i-1], line[i]
			d := towards(from, to)
			n.near(from, to, touch, func(s strand[T]) {
				sine := cross(d, s.direction())
				if math.Abs(sine) < parallel {
					return
				}
				at := moved(from, d, cross(minus(s.a, from), s.direction())/sine)
				if distance(at, onSegment(from, to, at)) <= touch && distance(at, onSegment(s.a, s.b, at)) <= touch {
					visit(meeting[T]{s, at, from, to})
				}
			})
		}
	}
}

// netOf returns the ways that pass a test.
func (t *town) netOf(wanted func(*way) bool) *net[*way] {
	n := &net[*way]{frame: &t.frame}
	for _, w := range t.ways {
		if wanted(w) {
			n.add(w, w.lines...)
		}
	}
	return n
}
