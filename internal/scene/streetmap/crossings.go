package streetmap

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"

	"github.com/throng-crowd/throng/internal/scene/osm"
)

// The sizes of crossings, in metres.
const (
	crossingWidth = 4
	sideBySide    = 6  // a footway and a cycleway this close make one crossing
	median        = 22 // so do the carriageways of one road that are this close
)

// crossing is a way over all the carriageways of a main road.
type crossing struct {
	spans    []*span
	features []*osm.Feature // the nodes and ways that map it
}

// span is where one carriageway is crossed.
type span struct {
	road            *way
	at, along       orb.Point // on the road's middle line, and its direction
	width           float64   // along the road
	toLeft, toRight bool      // a path leads from it to that side
	marked          bool      // a node says that it is a crossing
	features        []*osm.Feature
}

// findCrossings finds where paths go over main roads, and the nodes that say that people may.
func (t *town) findCrossings() {
	roads := t.netOf((*way).main)
	var spans []*span
	spanAt := func(road strand[*way], at orb.Point, f *osm.Feature) *span {
		const same = 1.5
		i := slices.IndexFunc(spans, func(s *span) bool { return distance(s.at, at) < same })
		if i < 0 {
			i, spans = len(spans), append(spans, &span{road: road.of, at: at, along: road.direction(), width: crossingWidth})
		}
		spans[i].features = append(spans[i].features, f)
		return spans[i]
	}
	for f, p := range t.points {
		if road, at, ok := roads.nearest(p, 1); ok && isCrossing(f.Tags) {
			spanAt(road, at, f).marked = true
		}
	}
	for _, w := range t.ways {
		if w.onFoot() {
			roads.meetings(w.lines, func(m meeting[*way]) { spanAt(m.strand, m.at, w.Feature).meet(w, m) })
		}
	}
	for _, s := range spans {
		if (s.marked || s.toLeft && s.toRight) && t.box.Contains(s.at) {
			t.addSpan(s)
		}
	}
}

func isCrossing(tags osm.Tags) bool {
	return (tags.Is("highway", "crossing") || tags.Has("crossing")) && !tags.Is("crossing", "no", "impossible")
}

func (s *span) meet(path *way, m meeting[*way]) {
	const clear = 0.05
	for _, end := range []orb.Point{m.from, m.to} {
		side := cross(s.along, minus(end, m.at))
		s.toLeft, s.toRight = s.toLeft || side > clear, s.toRight || side < -clear
	}
	s.width = max(s.width, path.width*m.slant()+s.road.width*math.Sqrt(max(0, m.slant()*m.slant()-1)))
}

// addSpan makes one crossing of the span and of all the crossings that it belongs with.
func (t *town) addSpan(s *span) {
	joined, place := &crossing{}, len(t.crossings)
	for i := len(t.crossings) - 1; i >= 0; i-- {
		if c := t.crossings[i]; slices.ContainsFunc(c.spans, s.belongsWith) {
			joined.spans, joined.features = append(c.spans, joined.spans...), append(c.features, joined.features...)
			t.crossings, place = slices.Delete(t.crossings, i, i+1), i
		}
	}
	joined.spans, joined.features = append(joined.spans, s), append(joined.features, s.features...)
	t.crossings = slices.Insert(t.crossings, place, joined)
}

func (s *span) belongsWith(other *span) bool {
	const parallel = 0.9 // the cosine of an angle
	apart := minus(other.at, s.at)
	return math.Abs(dot(s.along, other.along)) > parallel && s.road.Tags["name"] == other.road.Tags["name"] &&
		math.Abs(dot(apart, s.along)) < sideBySide && math.Abs(cross(apart, s.along)) < median
}

// strip returns the corners of the span's part of the road, grown by a margin along it.
func (s *span) strip(width, margin float64) []orb.Point {
	return rectangle(s.at, s.along, width, s.road.width+2*margin)
}

func (t *town) markCrossings(names *namer) {
	for _, c := range t.crossings {
		var corners []orb.Point
		for _, s := range c.spans {
			corners = append(corners, s.strip(s.width+1, 0)...)
		}
		road := c.spans[0].road.Tags
		var tags []string
		for _, f := range c.features {
			if tags = append(tags, f.ID); f.Points != nil {
				tags = append(tags, f.Tags["name"], f.Tags["ref"])
			}
		}
		extras := t.addPlace(names.next(cmp.Or(road["name"], road["ref"], "road")+" crossing"), "crossing", c.spans[0].at, orb.Point{0, 1}, tags)
		extras["area"] = wkt.MarshalString(orb.Polygon{hull(corners)})
	}
}

// hull returns the convex ring round points, to the centimetre (Andrew 1979).
func hull(points []orb.Point) (ring orb.Ring) {
	for i, p := range points {
		points[i] = orb.Point{math.Round(p[0]*100) / 100, math.Round(p[1]*100) / 100}
	}
	slices.SortFunc(points, func(a, b orb.Point) int { return slices.Compare(a[:], b[:]) })
	for range 2 {
		first := len(ring)
		for _, p := range points {
			for len(ring) > first+1 && cross(minus(ring[len(ring)-1], ring[len(ring)-2]), minus(p, ring[len(ring)-2])) < 1e-6 {
				ring = ring[:len(ring)-1]
			}
			ring = append(ring, p)
		}
		ring = ring[:len(ring)-1]
		slices.Reverse(points)
	}
	return append(ring, ring[0])
}
