package streetmap

import (
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/scene/osm"
)

// barrier is a wall, a fence or a hedge.
type barrier struct {
	build
	lines []orb.LineString
}

// build is how a kind of barrier is made.
type build struct {
	layer     layer
	thickness float64 // metres
}

var builds = map[string]build{
	"wall": {wallLayer, 0.4}, "city_wall": {wallLayer, 1.5}, "retaining_wall": {lowWallLayer, 0.4}, "jersey_barrier": {lowWallLayer, 0.4},
	"fence": {fenceLayer, 0.1}, "guard_rail": {fenceLayer, 0.1}, "handrail": {fenceLayer, 0.1}, "railing": {fenceLayer, 0.1},
	"hedge": {hedgeLayer, 0.8},
}

// The sizes of gates, in metres.
const (
	gateWidth = 2.5
	onLine    = 0.5 // how far from its barrier or its way one may be mapped
)

// addBarrier notes a feature that is a barrier on the ground, and reports whether it is one.
func (t *town) addBarrier(f *osm.Feature) bool {
	b, known := builds[f.Tags["barrier"]]
	if !known || buried(f.Tags) || ordinal(f.Tags, "layer") != 0 || ordinal(f.Tags, "level") != 0 {
		return false
	}
	t.barriers = append(t.barriers, &barrier{b, t.linesOf(f)})
	return true
}

// paintBarriers leaves a gap at each open gate, and wherever a way goes through.
func (t *town) paintBarriers() {
	all := &net[*barrier]{frame: &t.frame}
	for _, b := range t.barriers {
		all.add(b, b.lines...)
		for _, line := range b.lines {
			t.add(b.layer, t.stroke(line, b.thickness, b.thickness/2))
		}
	}
	shut := t.paintShutGates(all)
	open := func(s strand[*barrier], at orb.Point, width float64) {
		if !slices.ContainsFunc(shut, func(gate orb.Point) bool { return distance(gate, at) < 2*onLine }) {
			t.add(gapLayer, t.convex(rectangle(at, s.direction(), width, s.of.thickness+width/2)...))
		}
	}
	for _, w := range t.ways {
		if w.walked() {
			all.meetings(w.lines, func(m meeting[*barrier]) { open(m.strand, m.at, w.width*m.slant()) })
		}
	}
	for f, p := range t.points {
		if s, at, ok := all.nearest(p, onLine); ok && (f.Tags.Has("entrance") || f.Tags.Has("barrier") && builds[f.Tags["barrier"]] == build{}) {
			open(s, at, gateWidth)
		}
	}
}
