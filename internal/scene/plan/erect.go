package plan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// The sizes of what stands on a plan, in metres.
const (
	slab          = 0.2
	wallThickness = 0.2
	wallHeight    = 2.6 // with no storey above
	tallestStorey = 6
	railThickness = 0.05
	railHeight    = 1
	riser         = 0.17
	gentlest      = 0.2 // the rise in a metre from which a ramp gets steps
)

// The parts of a building. Each is one mesh, of the material with the same number.
const (
	floors = iota
	walls
	steps
	rails
)

var materials = []scene.Material{
	floors: {Name: "floors", Color: [4]float32{0.24, 0.26, 0.27, 1}},
	walls:  {Name: "walls", Color: [4]float32{0.6, 0.54, 0.44, 1}},
	steps:  {Name: "steps", Color: [4]float32{0.46, 0.32, 0.2, 1}},
	rails:  {Name: "rails", Color: [4]float32{0.1, 0.2, 0.3, 1}},
}

// erect gives a draft the triangles and the lamps of its storeys.
func erect(d *scene.Draft, storeys []*storey) error {
	b := builder{origin: d.Origin}
	for i, m := range materials {
		b.parts = append(b.parts, scene.Part{Mesh: scene.Mesh{Name: m.Name, Material: i, Unwalkable: i == walls || i == rails}})
	}
	margins := make([]overlay.Shape, len(storeys))
	if len(storeys) > 1 || storeys[0].sloping() {
		margins = sheet.Margins(outlines(storeys), railThickness, railThickness/2)
	}
	for i, s := range storeys {
		if s.sloping() {
			b.flight(s, margins[i])
		} else {
			b.storey(s, margins[i], storeys[i+1:])
			d.Lights = append(d.Lights, b.lamps(s, storeys[i+1:])...)
		}
	}
	d.Materials = slices.Clone(materials)
	d.Parts = slices.DeleteFunc(b.parts, func(p scene.Part) bool { return len(p.Indices) == 0 })
	return b.err
}

// storey builds a level floor. It has walls round it, but rails where stairs or another floor are beside it.
func (b *builder) storey(s *storey, margin overlay.Shape, above []*storey) {
	b.prism(floors, s.floor, s.Plane, -slab, 0)
	var others, theirWalls overlay.Shape
	for _, t := range s.near {
		if others = append(others, t.drawn...); !t.sloping() && s.precedes(t) {
			theirWalls = append(theirWalls, sheet.Halo(t.drawn, wallThickness)...)
		}
	}
	height := wallHeight
	if ceiling := s.ceiling(above); ceiling != nil && ceiling.low-s.low <= tallestStorey {
		height = ceiling.low - s.low - slab
	}
	b.prism(walls, overlay.Subtract(walled(s.drawn), s.drawn, others, theirWalls), s.Plane, -slab, height)
	if others != nil {
		beside := sheet.Halo(overlay.Union(others), 2*railThickness)
		beside = append(beside, others...)
		b.prism(rails, overlay.Intersect(overlay.Intersect(margin, s.floor), beside), s.Plane, 0, railHeight)
	}
}

// walled returns a floor with its walls. What they enclose is solid too, unless it is as large as a yard.
func walled(floor overlay.Shape) (whole overlay.Shape) {
	const yard = 40 / (sheet.Unit * sheet.Unit)
	for _, ring := range overlay.Union(floor, sheet.Halo(floor, wallThickness)).Rings() {
		if area := ring.Area(); area > 0 || area < -yard {
			whole = append(whole, ring...)
		}
	}
	return whole
}

// ceiling returns the lowest level floor that passes over the storey, or nil.
func (s *storey) ceiling(above []*storey) *storey {
	for _, t := range above {
		if !t.sloping() && t.gap(s.span) >= headRoom && beside(s.floor, t.floor) && substantial(overlay.Intersect(s.floor, t.floor)) {
			return t
		}
	}
	return nil
}

// flight builds a ramp, or steps through whose middles its plane runs.
func (b *builder) flight(s *storey, margin overlay.Shape) {
	const mostSteps = 500
	b.prism(rails, overlay.Intersect(margin, s.floor), s.Plane, -riser, railHeight)
	if s.Rise() < gentlest {
		b.prism(floors, s.floor, s.Plane, -slab, 0)
		return
	}
	between := overlay.Subtract(s.floor, margin)
	count := min(max(1, math.Round((s.high-s.low)/riser)), mostSteps)
	rise := (s.high - s.low) / count
	for i := 0.0; i <= count; i++ {
		height := s.low + i*rise
		b.prism(steps, overlay.Intersect(between, s.band(height-rise/2, height+rise/2)), sheet.Plane{Height: height}, -rise-slab/2, 0)
	}
}

// band returns the strip across a flight in which its plane lies between two heights.
func (s *storey) band(from, to float64) overlay.Shape {
	low, high := s.floor.Bounds()
	reach := overlay.Segment{From: low, To: high}.Length() * sheet.Unit
	up := r3.Unit(r3.Vec{X: s.RiseX, Z: s.RiseZ})
	corner := func(height, across float64) overlay.Point {
		along := max(-reach, min(reach, (height-s.At(low))/s.Rise()))
		return sheet.Node(float64(low.X)*sheet.Unit+along*up.X-across*up.Z, float64(low.Z)*sheet.Unit+along*up.Z+across*up.X)
	}
	return overlay.Ring(corner(from, -reach), corner(to, -reach), corner(to, reach), corner(from, reach))
}
