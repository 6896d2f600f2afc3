package streetmap

import (
	"cmp"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/scene/osm"
)

// gates are the barriers at a point that can stop somebody on foot, as a bollard or a lift gate cannot.
var gates = []string{"gate", "wicket_gate", "sliding_gate", "kissing_gate", "hampshire_gate", "door", "turnstile", "full-height_turnstile"}

// onFootAccess returns what the tags allow a pedestrian, for whom "foot" overrides the rest.
func onFootAccess(tags osm.Tags) string {
	if tags.Is("locked", "yes") {
		return cmp.Or(tags["foot"], "no")
	}
	return cmp.Or(tags["foot"], tags["access"])
}

// barred reports whether people on foot may not use a way or a gate.
func (t *town) barred(tags osm.Tags) bool {
	access := onFootAccess(tags)
	return access == "no" || access == "private" && t.Private == "shut"
}

// barredLayer keeps a way's looks, but lays it under all that it would have led over.
func barredLayer(w *way) layer {
	if w.onFoot() {
		return barredPathLayer
	}
	return barredRoadLayer
}

// paintShutGates returns where the shut gates are. One that is in no barrier, as in a passage, bars its way.
func (t *town) paintShutGates(barriers *net[*barrier]) (shut []orb.Point) {
	const thickness, overlap = 0.2, 1 // metres
	ways := t.netOf((*way).walked)
	for f, p := range t.points {
		if !f.Tags.Is("barrier", gates...) || !t.barred(f.Tags) {
			continue
		}
		shut = append(shut, p)
		_, _, fenced := barriers.nearest(p, onLine)
		if s, at, ok := ways.nearest(p, onLine); ok && (!fenced || s.of.passage) {
			t.add(gateLayer, t.convex(rectangle(at, s.direction(), thickness, s.of.width+overlap)...))
		}
	}
	return shut
}
