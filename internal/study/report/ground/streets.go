package ground

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// A street map is drawn in pale colours, so that results stand out from it.
var (
	unmappedKey = filled("Unmapped ground", 0xf1efe9, 0)
	pavedKey    = filled("Path, square or minor road", 0xffffff, 0xd9d5cb)
	buildingKey = filled("Building", 0xd0d3d8, 0xa4aab3)
	barrierKey  = filled("Wall, fence or hedge", 0x8d949e, 0x8d949e)
	surfaceKeys = map[string]chart.Key{
		"grass": filled("Grass", 0xe1ebd5, 0), "wood": filled("Wood", 0xcfe0c3, 0), "water": filled("Water", 0xcfe3f1, 0),
		"main_road": filled("Main road", 0xe6dcc3, 0xcfc4a8), "railway": filled("Railway", 0xdcd6d6, 0),
		"building": buildingKey, "barrier": barrierKey,
	}
)

func filled(label string, fill, stroke uint32) chart.Key {
	key := chart.Key{Label: label, Style: chart.Style{Fill: chart.RGB(fill)}}
	if stroke != 0 {
		key.Stroke, key.Width = chart.RGB(stroke), 0.4
	}
	return key
}

// streets is the layers of a street map, under results and over them.
type streets struct {
	under, over []Layer
	paving      []orb.LineString
}

func newStreets(m *record.Map, box orb.Bound) (s streets) {
	const mostPoints = 40_000 // of one kind of ground
	var keys []chart.Key
	var walked [][]record.XY
	pieces := map[string][][]record.XY{}
	for _, surface := range m.Surfaces {
		key, known := surfaceKeys[surface.Kind]
		if surface.Paved {
			key, known = pavedKey, true
		}
		if known && pieces[key.Label] == nil {
			keys = append(keys, key)
		}
		if pieces[key.Label] = append(pieces[key.Label], surface.Pieces...); surface.Paved && surface.Cost > 0 {
			walked = append(walked, surface.Pieces...)
		}
	}
	for _, key := range keys {
		layer := Layer{key, thinned(Layer{key, union(pieces[key.Label])}.within(box).Paths, (box.Right()-box.Left())/10_000, mostPoints)}
		if key.Label == buildingKey.Label || key.Label == barrierKey.Label {
			s.over = append(s.over, layer)
		} else {
			s.under = append(s.under, layer)
		}
	}
	s.paving = union(walked)
	return s
}

// union returns the closed outlines of polygons that share whole edges.
func union(polygons [][]record.XY) (rings []orb.LineString) {
	for _, loop := range loops(boundary(polygons)) {
		ring := orb.LineString{loop[0][0]}
		for _, e := range loop {
			ring = append(ring, e[1])
		}
		rings = append(rings, ring)
	}
	return rings
}

// Paving returns the paths, squares and minor roads of a street map that can be walked on, as rings.
func (p *Plan) Paving() []orb.LineString { return p.streets.paving }

// Beneath returns all that is drawn under results.
func (p *Plan) Beneath(floor int) []Layer {
	if p.Plan.Map == nil {
		return p.shown(Layer{floorKey, p.outlines[floor].floor})
	}
	return p.shown(slices.Concat([]Layer{{unmappedKey, p.outlines[floor].floor}}, p.streets.under)...)
}

// above returns what is drawn over heat: the walls, or a street map's buildings and barriers.
func (p *Plan) above(floor int) []Layer {
	if p.Plan.Map == nil {
		return p.shown(Layer{wallKey, p.outlines[floor].walls})
	}
	return p.shown(p.streets.over...)
}

// GroundKeys returns the legend of a street map.
func (p *Plan) GroundKeys() []chart.Key {
	return Map{Layers: slices.Concat(p.Beneath(0), p.above(0))}.Keys()
}

// Around returns the plan with its maps cut down to what lies round a box.
func (p *Plan) Around(box orb.Bound) *Plan {
	part := *p
	box = framed(box.Pad(0.02 * max(box.Right()-box.Left(), box.Top()-box.Bottom())))
	if box = clip.Bound(box, p.Box); box.Right()-box.Left() >= 1 && box.Top()-box.Bottom() >= 1 {
		part.Box, part.cropped = box, true
	}
	return &part
}

// shown cuts layers to the plan's box, if that is not the whole of it.
func (p *Plan) shown(layers ...Layer) []Layer {
	layers = slices.Clone(layers)
	for i := 0; i < len(layers) && p.cropped; i++ {
		layers[i] = layers[i].within(p.Box)
	}
	return layers
}

func (l Layer) within(box orb.Bound) Layer {
	part := Layer{Key: l.Key}
	for _, line := range l.Paths {
		switch b := line.Bound(); {
		case box.Contains(b.Min) && box.Contains(b.Max):
			part.Paths = append(part.Paths, line)
		case l.Dots:
			part.Paths = append(part.Paths, slices.DeleteFunc(line.Clone(), func(at orb.Point) bool { return !box.Contains(at) }))
		case l.Fill.A == 0:
			part.Paths = append(part.Paths, clip.LineString(box, line)...)
		default:
			if ring := clip.Ring(box, orb.Ring(line.Clone())); len(ring) > 0 {
				part.Paths = append(part.Paths, orb.LineString(ring))
			}
		}
	}
	return part
}
