package streetmap

import (
	"cmp"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// way is a strip along a line: a road, a path, a railway or a stream.
type way struct {
	*osm.Feature
	lines   []orb.LineString
	layer   layer
	width   float64
	passage bool // it goes through buildings
}

// class is a value of "highway".
type class struct {
	layer layer
	width float64 // metres, where the map gives none
	rank  int     // among the roads for cars, from one
}

var classes = map[string]class{
	"motorway": {roadLayer, 11, 8}, "trunk": {roadLayer, 8, 7}, "primary": {roadLayer, 7, 6}, "secondary": {roadLayer, 7, 5},
	"tertiary": {roadLayer, 6.5, 4}, "unclassified": {roadLayer, 6, 3}, "road": {roadLayer, 6, 3}, "busway": {roadLayer, 6, 3},
	"residential": {roadLayer, 6, 2}, "service": {roadLayer, 4, 1},
	"living_street": {streetLayer, 5, 0}, "pedestrian": {streetLayer, 6, 0}, "steps": {stepsLayer, 2.5, 0},
	"footway": {footwayLayer, 2.5, 0}, "path": {footwayLayer, 2.5, 0}, "cycleway": {footwayLayer, 2.5, 0}, "bridleway": {footwayLayer, 2.5, 0},
	"track": {footwayLayer, 3, 0}, "platform": {footwayLayer, 2.5, 0}, "crossing": {footwayLayer, 2.5, 0},
}

var streamWidths = map[string]float64{"river": 12, "canal": 8, "stream": 2}

// The sizes of ways, in metres.
const (
	laneWidth      = 3.2
	pavementWidth  = 2.5
	narrowestWay   = 1.5
	trackWidth     = 4.5
	longestSubway  = 80 // a longer tunnel is no mere way under a road
	passageHeight  = 3.5
	passageOverrun = 1.5 // so that a passage that meets its wall at a slant, or just short of it, still opens
)

// addWay notes a feature that is a way on the ground, and reports whether it is one.
func (t *town) addWay(f *osm.Feature) bool {
	w := &way{Feature: f}
	highway, link := strings.CutSuffix(f.Tags["highway"], "_link")
	c, known := classes[highway]
	switch {
	case known:
	case f.Tags.Is("railway", "rail", "light_rail", "subway", "narrow_gauge") && !f.Tags.Has("embedded"):
		c = class{layer: railwayLayer, width: trackWidth}
	case f.Tags.Is("railway", "platform") || f.Tags.Is("public_transport", "platform") || f.Tags.Is("man_made", "pier"):
		c = classes["platform"]
	case streamWidths[f.Tags["waterway"]] > 0:
		c = class{layer: waterLayer, width: streamWidths[f.Tags["waterway"]]}
	default:
		return false
	}
	if w.lines, w.layer = t.linesOf(f), c.layer; w.lines == nil {
		return false
	}
	if least := classes[t.CrossingAt].rank; least > 0 && c.rank >= least {
		w.layer = mainRoadLayer
	}
	if !w.settle(c) {
		return false
	}
	if w.walked() && t.barred(f.Tags) {
		if w.layer, w.passage = barredLayer(w), false; buried(f.Tags) || f.Tags.Has("tunnel") {
			return false
		}
	}
	w.width = t.widthOf(f, c, link)
	t.ways = append(t.ways, w)
	for _, line := range w.lines {
		if w.walked() {
			t.draft.Map.Paths = append(t.draft.Map.Paths, scene.Path{ID: f.ID, Line: line, Width: w.width})
		}
	}
	return true
}

// settle brings bridges and tunnels to the one level that there is. It reports whether the way is kept.
func (w *way) settle(c class) bool {
	depth := min(ordinal(w.Tags, "layer"), ordinal(w.Tags, "level"))
	short := planar.Length(orb.MultiLineString(w.lines)) <= longestSubway
	switch {
	case !w.walked() && buried(w.Tags), depth < -1:
		return false
	case buried(w.Tags) && depth < 0 && w.onFoot():
		return short
	case buried(w.Tags) && depth < 0: // a service road that goes down leads to a garage
		w.layer = overpassLayer
		return short && c.rank > classes["service"].rank
	case buried(w.Tags):
		w.passage = short
		return short
	case w.Tags.Has("bridge") && w.layer == mainRoadLayer:
		w.layer = flyoverLayer
	case w.Tags.Has("bridge") && w.layer == railwayLayer:
		w.layer = viaductLayer
	case w.Tags.Has("bridge") && w.layer == roadLayer:
		w.layer = overpassLayer
	}
	w.passage = w.walked() && (w.Tags.Has("tunnel") || w.Tags.Has("covered"))
	return true
}

func (w *way) onFoot() bool {
	return w.layer == streetLayer || w.layer == footwayLayer || w.layer == stepsLayer
}
func (w *way) walked() bool { return w.onFoot() || w.layer == roadLayer || w.layer == overpassLayer }
func (w *way) main() bool   { return w.layer == mainRoadLayer || w.layer == flyoverLayer }

func (t *town) widthOf(f *osm.Feature, c class, link bool) float64 {
	if width, ok := t.number(f, "width", 100); ok && c.layer != railwayLayer {
		return max(width, narrowestWay)
	}
	if c.rank == 0 {
		return c.width
	}
	if lanes, ok := t.number(f, "lanes", 20); ok {
		return max(lanes*laneWidth, classes["service"].width)
	}
	if link {
		return classes["service"].width
	}
	return c.width
}

// pavements reports on which sides the road's own tags give it a pavement.
// A bridge is taken to have both, unless it says otherwise, since it may be the only way over.
func (w *way) pavements() (onLeft, onRight bool) {
	said := cmp.Or(w.Tags["sidewalk"], w.Tags["sidewalk:both"])
	if said == "" && w.layer == flyoverLayer && !w.Tags.Is("foot", "no", "use_sidepath") && !strings.HasPrefix(w.Tags["highway"], "motorway") {
		said = "both"
	}
	both := said == "both" || said == "yes"
	return both || said == "left" || w.Tags.Is("sidewalk:left", "yes"), both || said == "right" || w.Tags.Is("sidewalk:right", "yes")
}

// beside returns a line moved to its left.
func beside(line orb.LineString, offset float64) orb.LineString {
	shifted := make(orb.LineString, len(line))
	for i, p := range line {
		shifted[i] = moved(p, left(towards(line[max(i-1, 0)], line[min(i+1, len(line)-1)])), offset)
	}
	return shifted
}
