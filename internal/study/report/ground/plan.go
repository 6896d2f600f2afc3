// Package ground draws a run's plan, floor by floor, and results over it.
package ground

import (
	"errors"
	"image"
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// Plan is a run's plan, ready to draw.
type Plan struct {
	*record.Plan
	Box orb.Bound // what every map of it shows

	cropped   bool    // see [Plan.Around]
	streets   streets // if it is of a map
	outlines  []outline
	landmarks [][]landmark
	cells     []*image.Alpha // how much of each is floor; see [Plan.Room]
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
)

// New prepares a plan.
func New(plan *record.Plan) (*Plan, error) {
	const mostPoints = 60_000      // of all floors together
	const least, most = 0.001, 1e8 // metres
	p := &Plan{Plan: plan, cells: make([]*image.Alpha, len(plan.Floors))}
	var corners orb.MultiLineString
	for n, floor := range plan.Floors {
		p.landmarks = append(p.landmarks, landmarksOf(plan, n))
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
	if plan.Map != nil {
		p.streets = newStreets(plan.Map, p.Box)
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

// Holds reports whether a point from a run's table is a number, and lies in the box.
func (p *Plan) Holds(at orb.Point) bool { return p.Box.Contains(at) && !math.IsNaN(at[0]+at[1]) }

// Side returns the box's longer side.
func (p *Plan) Side() float64 { return max(p.Size()) }

// FloorName names a floor by its height, or is empty if there is only one.
func (p *Plan) FloorName(floor int) string {
	if len(p.Floors) == 1 {
		return ""
	}
	return "floor at " + chart.Plain(math.Round(p.Floors[floor].Height*10)/10) + " m"
}
