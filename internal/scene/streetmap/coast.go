package streetmap

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// paintSea fills what lies to the right of the coastlines. Where the extract cuts one short, it goes straight to the nearest edge.
func (t *town) paintSea() {
	var runs []orb.LineString
	for _, f := range t.features {
		if f.Tags["natural"] == "coastline" {
			runs = append(runs, f.Lines...)
		}
	}
	var open []orb.LineString
	var sea, islands overlay.Shape
	for _, chain := range osm.Join(runs, false) {
		for _, part := range clip.LineString(t.box, chain) {
			switch last := part[len(part)-1]; {
			case part[0] != last:
				open = append(open, slices.Concat(orb.LineString{t.onEdge(t.round(part[0]))}, part, orb.LineString{t.onEdge(t.round(last))}))
			case len(part) > 3:
				islands = append(islands, t.enclosed(orb.Ring(part), groundTolerance)...)
			}
		}
	}
	if open == nil && islands != nil {
		sea = t.convex(t.box.ToRing()...)
	}
	for len(open) > 0 {
		var ring orb.Ring
		ring, open = t.closeCoast(open)
		sea = append(sea, t.enclosed(ring, groundTolerance)...)
	}
	t.add(seaLayer, overlay.Subtract(sea, islands))
}

// closeCoast follows the first coastline, and then the edge clockwise to the next, until it is back.
func (f *frame) closeCoast(open []orb.LineString) (ring orb.Ring, rest []orb.LineString) {
	ring, rest = append(ring, open[0]...), open[1:]
	for {
		from := f.round(ring[len(ring)-1])
		ahead := func(p orb.Point) float64 { return math.Mod(f.round(p)-from+4, 4) }
		next, least := -1, ahead(ring[0])
		for i, line := range rest {
			if ahead(line[0]) < least {
				next, least = i, ahead(line[0])
			}
		}
		for corner := math.Floor(from) + 1; corner < from+least; corner++ {
			ring = append(ring, f.onEdge(math.Mod(corner, 4)))
		}
		if next < 0 {
			return append(ring, ring[0]), rest
		}
		ring = append(ring, rest[next]...)
		rest = slices.Delete(rest, next, next+1)
	}
}

// corners returns those of the bounds, clockwise, with the first again at the end.
func (f *frame) corners() orb.Ring {
	ring := f.box.ToRing()
	ring.Reverse()
	return ring
}

// round returns how many sides round the edge its nearest point to p is, clockwise.
func (f *frame) round(p orb.Point) (sides float64) {
	corners, least := f.corners(), math.Inf(1)
	for i := range 4 {
		if q := onSegment(corners[i], corners[i+1], p); distance(p, q) < least {
			sides, least = float64(i)+distance(corners[i], q)/distance(corners[i], corners[i+1]), distance(p, q)
		}
	}
	return sides
}

// onEdge is the inverse of [frame.round].
func (f *frame) onEdge(sides float64) orb.Point {
	corners, i := f.corners(), min(int(sides), 3)
	return moved(corners[i], minus(corners[i+1], corners[i]), sides-float64(i))
}
