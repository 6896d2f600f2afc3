package streetmap

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/simplify"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene/osm"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// How far a simplified outline may stray, in metres. A map is surveyed no better.
const (
	wallTolerance   = 0.1
	groundTolerance = 0.4
)

// convex returns the shape of a polygon that does not cross itself, whichever way round it runs.
func (f *frame) convex(corners ...orb.Point) overlay.Shape {
	ring := f.ring(corners)
	if ring.Area() < 0 {
		return ring.Reversed()
	}
	return ring
}

func (f *frame) ring(corners []orb.Point) overlay.Shape {
	nodes := make([]overlay.Point, len(corners))
	for i, p := range corners {
		nodes[i] = f.node(p)
	}
	return overlay.Ring(nodes...)
}

// enclosed returns all that a ring winds round, however it touches or crosses itself.
func (f *frame) enclosed(ring orb.Ring, tolerance float64) overlay.Shape {
	if simple := simplify.DouglasPeucker(tolerance).Ring(ring.Clone()); len(simple) > 4 {
		ring = simple
	}
	return overlay.Combine(func(c overlay.Cover) bool { return len(c) > 0 }, f.ring(clip.Ring(f.reach(), ring.Clone())))
}

// fill returns what a feature's rings cover. Its outlines do not cross.
func (t *town) fill(f *osm.Feature, tolerance float64) (shape overlay.Shape) {
	for i, ring := range slices.Concat(f.Outer, f.Inner) {
		if tangled(ring) && !f.Clipped {
			t.doubts.add(touching, f, "")
		}
		if part := t.enclosed(ring, tolerance); i < len(f.Outer) {
			shape = append(shape, part...)
		} else {
			shape = append(shape, part.Reversed()...)
		}
	}
	return overlay.Union(shape)
}

func tangled(ring orb.Ring) bool {
	const longest = 2000 // corners; a longer ring is only tried for one that repeats
	ring = slices.Compact(ring.Clone())
	seen := make(map[orb.Point]bool, len(ring))
	for _, p := range ring[1:] {
		seen[p] = true
	}
	return len(seen) < len(ring)-1 || len(ring) < longest && config.CheckPolygon("", orb.Polygon{ring}) != nil
}

// linesOf returns a feature's lines within reach, or else its rings as lines.
func (f *frame) linesOf(feature *osm.Feature) (lines []orb.LineString) {
	all := feature.Lines
	for i := 0; feature.Lines == nil && i < len(feature.Outer); i++ {
		all = append(all, orb.LineString(feature.Outer[i]))
	}
	for _, line := range all {
		for _, part := range clip.LineString(f.reach(), line.Clone()) {
			if part = slices.Compact(part); len(part) > 1 {
				lines = append(lines, part)
			}
		}
	}
	return lines
}

// stroke returns a strip along a line, which goes on by beyond at each end. It has mitred bends, and so few corners.
func (f *frame) stroke(line orb.LineString, width, beyond float64) (shape overlay.Shape) {
	line = slices.Compact(simplify.DouglasPeucker(min(groundTolerance, width/4)).LineString(line.Clone()))
	last := len(line) - 1
	if last < 1 {
		return nil
	}
	line[0], line[last] = moved(line[0], towards(line[1], line[0]), beyond), moved(line[last], towards(line[last-1], line[last]), beyond)
	start := left(towards(line[0], line[1]))
	for i := 1; i <= last; i++ {
		a, b := line[i-1], line[i]
		end := left(towards(a, b))
		next := end
		if i < last {
			next = left(towards(b, line[i+1]))
			if mitre, ok := mitreOf(end, next, min(distance(a, b), distance(b, line[i+1]))/width); ok {
				end, next = mitre, mitre
			} else {
				outwards := -math.Copysign(width/2, cross(end, next))
				shape = append(shape, f.convex(b, moved(b, end, outwards), moved(b, next, outwards))...)
			}
		}
		shape = append(shape, f.convex(moved(a, start, width/2), moved(a, start, -width/2), moved(b, end, -width/2), moved(b, end, width/2))...)
		start = next
	}
	return shape
}

// mitreOf returns the offset at a bend between two normals, unless the bend is too sharp for the widths of room beside it.
func mitreOf(a, b orb.Point, room float64) (orb.Point, bool) {
	const sharpest = -0.2 // the cosine of a little over a right angle
	cos := dot(a, b)
	if cos < sharpest || math.Abs(cross(a, b))/(1+cos) > room {
		return orb.Point{}, false
	}
	return moved(orb.Point{}, moved(a, b, 1), 1/(1+cos)), true
}

// pieces cuts a shape whose outlines do not cross into convex rings, which run counter-clockwise on the map.
func (t *town) pieces(shape overlay.Shape) (rings []orb.Ring) {
	polygons, err := sheet.Convex(shape)
	t.err = cmp.Or(t.err, err)
	for _, polygon := range polygons {
		ring := make(orb.Ring, 0, len(polygon)+1)
		for _, n := range slices.Backward(polygon) {
			ring = append(ring, t.plan(n))
		}
		rings = append(rings, append(ring, ring[0]))
	}
	return rings
}
