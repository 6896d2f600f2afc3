package streetmap

import (
	"cmp"
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/osm"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// layer is a coat of paint on the ground. Each hides those before it.
type layer int

const (
	groundLayer layer = iota // all that is within the bounds
	seaLayer
	parkLayer
	woodLayer
	carParkLayer
	squareLayer
	lawnLayer
	barredRoadLayer // a way that is not for people on foot, and so leads over nothing
	barredPathLayer
	waterLayer
	viaductLayer // a railway on a bridge, under which roads pass
	flyoverLayer // a main road on a bridge, likewise
	railwayLayer
	pavementLayer // what a main road's own tags give it
	roadLayer
	mainRoadLayer
	overpassLayer // a minor road on a bridge, or in a short tunnel
	streetLayer   // a pedestrian street
	footwayLayer
	stepsLayer
	crossingLayer
	fenceLayer
	hedgeLayer
	lowWallLayer
	wallLayer
	buildingLayer
	gapLayer     // lifts the barriers
	passageLayer // lifts the buildings
	gateLayer    // a shut gate, which nothing lifts
	layerCount
)

// coat is what a layer is: its kind of ground, and how that looks.
type coat struct {
	kind   string
	color  [3]float32
	paved  bool
	height float64 // of a barrier, in metres
}

var (
	water    = coat{kind: "water", color: [3]float32{0.05, 0.16, 0.27}}
	grass    = coat{kind: "grass", color: [3]float32{0.13, 0.25, 0.06}}
	railway  = coat{kind: "railway", color: [3]float32{0.15, 0.115, 0.09}}
	road     = coat{kind: "road", color: [3]float32{0.14, 0.14, 0.15}, paved: true}
	mainRoad = coat{kind: "main_road", color: [3]float32{0.065, 0.065, 0.075}}
	square   = coat{kind: "square", color: [3]float32{0.42, 0.36, 0.3}, paved: true}
	footway  = coat{kind: "footway", color: [3]float32{0.44, 0.42, 0.38}, paved: true}
)

var coats = [gapLayer]coat{
	groundLayer: {kind: "ground", color: [3]float32{0.25, 0.26, 0.2}},
	woodLayer:   {kind: "wood", color: [3]float32{0.06, 0.14, 0.04}},
	seaLayer:    water, waterLayer: water,
	parkLayer: grass, lawnLayer: grass,
	viaductLayer: railway, railwayLayer: railway,
	carParkLayer: road, roadLayer: road, overpassLayer: road, barredRoadLayer: road,
	flyoverLayer: mainRoad, mainRoadLayer: mainRoad,
	squareLayer: square, streetLayer: square,
	pavementLayer: footway, footwayLayer: footway, barredPathLayer: footway,
	stepsLayer:    {kind: "steps", color: [3]float32{0.33, 0.25, 0.2}, paved: true},
	crossingLayer: {kind: "crossing", color: [3]float32{0.62, 0.62, 0.58}, paved: true},
	fenceLayer:    {kind: "barrier", color: [3]float32{0.1, 0.11, 0.11}, height: 1.1},
	hedgeLayer:    {kind: "barrier", color: [3]float32{0.05, 0.14, 0.035}, height: 1.3},
	lowWallLayer:  {kind: "barrier", color: [3]float32{0.36, 0.34, 0.31}, height: 0.8},
	wallLayer:     {kind: "barrier", color: [3]float32{0.36, 0.3, 0.25}, height: 2},
	buildingLayer: {kind: "building", color: [3]float32{0.36, 0.22, 0.17}},
}

func (t *town) add(l layer, shape overlay.Shape) { t.layers[l] = append(t.layers[l], shape...) }

// paint fills the layers that gathering has not.
func (t *town) paint() {
	t.add(groundLayer, t.convex(t.box.ToRing()...))
	t.paintSea()
	t.paintWays()
	t.paintBarriers()
	for _, c := range t.crossings {
		for _, s := range c.spans {
			if !s.toLeft || !s.toRight {
				t.add(crossingLayer, t.convex(s.strip(crossingWidth, 0.5)...))
			}
		}
	}
}

// paintWays joins the ways that look alike before it strokes them, so that there are no notches between them.
func (t *town) paintWays() {
	type brush struct {
		layer         layer
		width, beyond float64
	}
	lines := map[brush][]orb.LineString{}
	add := func(b brush, line ...orb.LineString) { lines[b] = append(lines[b], line...) }
	for _, w := range t.ways {
		add(brush{w.layer, w.width, 0.25}, w.lines...)
		if w.passage && w.Tags.Has("tunnel") {
			add(brush{passageLayer, w.width, passageOverrun}, w.lines...)
		} else if w.passage {
			add(brush{passageLayer, w.width, 0.25}, w.lines...)
		}
		onLeft, onRight := w.pavements()
		pavement := brush{pavementLayer, pavementWidth + 1, 1} // it reaches under the road, so that no sliver is left between them
		if w.layer == flyoverLayer {
			pavement.layer = footwayLayer
		}
		for _, line := range w.lines {
			for side, has := range []bool{onRight, onLeft} {
				if has && w.main() {
					add(pavement, beside(line, float64(2*side-1)*(w.width+pavementWidth-1)/2))
				}
			}
		}
	}
	for _, b := range slices.SortedFunc(maps.Keys(lines), func(a, b brush) int {
		return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.width, b.width), cmp.Compare(a.beyond, b.beyond))
	}) {
		for _, line := range osm.Join(lines[b], true) {
			t.add(b.layer, t.stroke(line, b.width, b.beyond))
		}
	}
}

// top returns the layer that shows under a cover, or -1 outside the bounds.
func top(c overlay.Cover) layer {
	has := func(l layer) bool { return c.Top(int(l), int(l)+1) >= 0 }
	end := gapLayer
	switch {
	case !has(groundLayer):
		return -1
	case has(gateLayer) && (has(passageLayer) || !has(buildingLayer)):
		return fenceLayer
	case has(passageLayer) && has(buildingLayer):
		return footwayLayer
	case !has(buildingLayer) && has(gapLayer):
		end = fenceLayer
	}
	return layer(c.Top(0, int(end)))
}

// showing returns what is seen of each coat. The shapes meet exactly.
func (t *town) showing() map[coat]overlay.Shape {
	shapes := map[coat]overlay.Shape{}
	coatOf := func(c overlay.Cover) (found coat) {
		if l := top(c); l >= 0 {
			found = coats[l]
		}
		return found
	}
	for _, e := range overlay.Arrange(t.layers[:]) {
		if onLeft, onRight := coatOf(e.Left), coatOf(e.Right); onLeft != onRight {
			shapes[onLeft], shapes[onRight] = append(shapes[onLeft], e.Segment), append(shapes[onRight], e.Reversed())
		}
	}
	delete(shapes, coat{})
	return shapes
}

// inOrder yields each coat that shows, once.
func inOrder(showing map[coat]overlay.Shape) func(func(coat, overlay.Shape) bool) {
	return func(yield func(coat, overlay.Shape) bool) {
		for i, c := range coats {
			if slices.Index(coats[:], c) == i && showing[c] != nil && !yield(c, showing[c]) {
				return
			}
		}
	}
}

func (t *town) costOf(c coat) float64 {
	if c.kind == "crossing" {
		return t.Costs.Footway
	}
	return t.Costs.ByKind()[c.kind]
}

// narrowestVerge is the width, in metres, of the least strip of dearer ground that routes heed.
const narrowestVerge = 2

// lay makes the sheet, and the map's own record of its ground.
func (t *town) lay(showing map[coat]overlay.Shape) {
	floor := sheet.Sheet{Name: "the map", Rough: true}
	for c, shape := range inOrder(showing) {
		cost := t.costOf(c)
		if cost > 0 {
			floor.Areas = append(floor.Areas, sheet.Area{Shape: shape, Cost: float32(cost)})
		}
		t.draft.Map.Surfaces = append(t.draft.Map.Surfaces, scene.Surface{Kind: c.kind, Cost: cost, Paved: c.paved, Pieces: t.pieces(shape)})
	}
	t.draft.Sheets = []sheet.Sheet{floor.Roughened(narrowestVerge)}
}
