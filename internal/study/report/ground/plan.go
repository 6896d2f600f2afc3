// Package ground draws a run's plan, floor by floor, and results over it.
package ground

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/plot/vg"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// Plan is a run's plan, ready to draw.
type Plan struct {
	*record.Plan
	Box orb.Bound // what every map of it shows

	outlines []outline
}

// Layer is paths in one style. Fills follow the non-zero rule.
type Layer struct {
	chart.Key
	Paths []orb.LineString
}

// Label is a name to be set beside something, clear of other labels.
type Label struct {
	chart.Key
	Beside orb.Bound
}

// Solid is the colour of what cannot be walked on.
var Solid = chart.RGB(0xeceef1)

var (
	floorKey = chart.Key{Style: chart.Style{Fill: chart.RGB(0xffffff)}}
	wallKey  = chart.Key{Style: chart.Style{Stroke: chart.RGB(0x39424f), Width: 1.2}}
	placeKey = chart.Key{Label: "Place", Style: chart.Style{Stroke: chart.RGB(0x7b8594), Width: 0.8, Dashes: []vg.Length{2, 2}}}
	exitKey  = chart.Key{Label: "Exit", Style: chart.Style{Fill: chart.Faded(chart.RGB(0x12a150), 0.3), Stroke: chart.RGB(0x0d7a3d), Width: 1.2}}
	areaKey  = chart.Key{Label: "Measuring area", Style: chart.Style{Stroke: chart.RGB(0x1f5fd0), Width: 1.2, Dashes: []vg.Length{5, 3}}}
	lineKey  = chart.Key{Label: "Measuring line", Style: chart.Style{Stroke: chart.RGB(0xb0209b), Width: 2.2}}
)

// New prepares a plan.
func New(plan *record.Plan) (*Plan, error) {
	const mostPoints = 60_000      // of all floors together
	const least, most = 0.001, 1e8 // metres
	p := &Plan{Plan: plan}
	var corners orb.MultiLineString
	for _, floor := range plan.Floors {
		o := newOutline(floor, plan.Inset)
		p.outlines, corners = append(p.outlines, o), append(corners, o.floor...)
	}
	p.Box = framed(corners.Bound())
	if len(corners) == 0 || !(p.Side() < most) || plan.Cell < least || plan.Cell > most {
		return nil, errors.New("it has no floor, or sizes that no level has")
	}
	for i, o := range p.outlines {
		tolerance, points := p.Side()/10_000, mostPoints/len(p.outlines)
		p.outlines[i] = outline{thinned(o.floor, tolerance, points), thinned(o.walls, tolerance, points)}
	}
	return p, nil
}

// framed adds a margin, with room below for the scale bar, and widens a sliver to a shape that a page can show.
func framed(b orb.Bound) orb.Bound {
	width, height := max(b.Right()-b.Left(), 1), max(b.Top()-b.Bottom(), 1)
	margin := 0.04 * max(width, height)
	width, height = width+2*margin, height+3*margin
	width, height = max(width, height*0.8), max(height, width/5)
	x, y := b.Center()[0], b.Center()[1]-margin/2
	return orb.Bound{Min: orb.Point{x - width/2, y - height/2}, Max: orb.Point{x + width/2, y + height/2}}
}

// Size returns the box's width and height.
func (p *Plan) Size() (width, height float64) {
	return p.Box.Right() - p.Box.Left(), p.Box.Top() - p.Box.Bottom()
}

// Side returns the box's longer side.
func (p *Plan) Side() float64 { return max(p.Size()) }

// FloorName names a floor by its height, or is empty if there is only one.
func (p *Plan) FloorName(floor int) string {
	if len(p.Floors) == 1 {
		return ""
	}
	return "floor at " + chart.Plain(math.Round(p.Floors[floor].Height*10)/10) + " m"
}

// Under returns the layer that lies under results.
func (p *Plan) Under(floor int) Layer { return Layer{floorKey, p.outlines[floor].floor} }

// Walls returns a floor's walls.
func (p *Plan) Walls(floor int) Layer { return Layer{wallKey, p.outlines[floor].walls} }

// Shapes returns a layer for each kind of named thing on a floor, and their labels, the most needed first.
// Places other than exits are left out unless asked for.
func (p *Plan) Shapes(floor int, places bool) (layers []Layer, labels []Label) {
	isExit := func(s record.Shape) bool { return s.Kind == "exit" }
	add := func(key chart.Key, shapes []record.Shape, wanted func(record.Shape) bool, paths func(record.Shape) []orb.LineString) {
		layer := Layer{Key: key}
		for _, s := range shapes {
			if own := paths(s); wanted(s) && slices.Contains(s.Floors, floor) && len(own) > 0 {
				layer.Paths = append(layer.Paths, own...)
				labels = append(labels, Label{chart.Key{Label: s.Name, Style: key.Style}, orb.MultiLineString(own).Bound()})
			}
		}
		if len(layer.Paths) > 0 {
			layers = append(layers, layer)
		}
	}
	all := func(record.Shape) bool { return true }
	add(exitKey, p.Places, isExit, rings)
	add(lineKey, p.Lines, all, strokes)
	add(areaKey, p.Areas, all, rings)
	add(placeKey, p.Places, func(s record.Shape) bool { return places && !isExit(s) }, rings)
	return layers, labels
}

func strokes(s record.Shape) (lines []orb.LineString) {
	for _, corners := range s.Rings {
		if len(corners) > 1 {
			lines = append(lines, path(corners))
		}
	}
	return lines
}

// rings closes a shape's rings, and turns its holes against its outlines.
func rings(s record.Shape) []orb.LineString {
	lines := strokes(s)
	for i, line := range lines {
		if line[0] != line[len(line)-1] {
			lines[i] = append(line, line[0])
		}
	}
	for i, line := range lines {
		others := slices.Concat(lines[:i], lines[i+1:])
		if inside(others, line[0]) != (orb.Ring(line).Orientation() == orb.CW) {
			line.Reverse()
		}
	}
	return lines
}

func inside(rings []orb.LineString, at orb.Point) (in bool) {
	for _, ring := range rings {
		in = in != planar.RingContains(orb.Ring(ring), at)
	}
	return in
}

// Describe says where a point on a floor is: in the smallest named area that holds it, or near the nearest.
func (p *Plan) Describe(floor int, at orb.Point) string {
	name, nearest, smallest := "", math.Inf(1), math.Inf(1)
	for _, s := range slices.Concat(p.Places, p.Areas) {
		own := rings(s)
		if len(own) == 0 || !slices.Contains(s.Floors, floor) {
			continue
		}
		distance, size := 0.0, math.Abs(planar.Area(orb.Ring(own[0])))
		if !inside(own, at) {
			distance = planar.DistanceFrom(orb.MultiLineString(own), at)
		}
		if distance < nearest || distance == nearest && size < smallest {
			name, nearest, smallest = s.Name, distance, size
		}
	}
	switch {
	case name == "":
		return ""
	case nearest == 0:
		return "in " + name
	}
	return fmt.Sprintf("%s m from %s", chart.Number(nearest, 1), name)
}
