package sheet

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom/overlay"
)

// Edge is a piece of the rim of a sheet's floor, which lies on its left, or of a border between two costs.
type Edge struct {
	overlay.Segment
	Sides
}

// Sides says what an edge divides.
type Sides struct {
	Left, Right float32 // costs, of which the left is the greater; zero is no floor
	Leads       int     // the sheet that goes on beyond the rim, or [Nowhere]
}

// Nowhere is where a wall or a border leads.
const Nowhere = -1

// Wall reports whether the edge cannot be crossed.
func (s Sides) Wall() bool { return s.Right == 0 && s.Leads == Nowhere }

// Outline is the edges of one sheet. They meet only at their ends.
type Outline []Edge

// OutlineOf returns the walls round a shape whose outlines do not cross.
func OutlineOf(shape overlay.Shape) Outline {
	o := make(Outline, len(shape))
	for i, s := range shape {
		o[i] = Edge{s, Sides{Left: 1, Leads: Nowhere}}
	}
	return o
}

// Rim returns the shape of the floor.
func (o Outline) Rim() (rim overlay.Shape) {
	for _, e := range o {
		if e.Right == 0 {
			rim = append(rim, e.Segment)
		}
	}
	return rim
}

// Outlines returns each sheet's outline. Two sheets are joined where they share an edge with an
// even step of no more than climb metres, so stairs are joined at their ends and not at their sides.
// All sheets are overlaid at once, which makes the two sides of a joint agree exactly.
func Outlines(sheets []Sheet, climb float64) []Outline {
	t := tracer{sheets: sheets, climb: min(climb, HighestStep) + 1e-6, outlines: make([]Outline, len(sheets))}
	var shapes []overlay.Shape
	for i, s := range sheets {
		for _, area := range s.Areas {
			shapes, t.areas = append(shapes, area.Shape), append(t.areas, layer{i, area.Cost})
		}
	}
	for _, e := range overlay.Arrange(shapes) {
		t.trace(e)
	}
	for i, o := range t.outlines {
		t.outlines[i] = o.Straightened()
	}
	return t.outlines
}

// layer is the cost on one sheet.
type layer struct {
	sheet int
	cost  float32
}

type tracer struct {
	sheets      []Sheet
	climb       float64
	areas       []layer
	outlines    []Outline
	left, right []layer
}

func (t *tracer) trace(e overlay.Edge) {
	t.left, t.right = t.floors(t.left[:0], e.Left), t.floors(t.right[:0], e.Right)
	t.add(e.Segment, t.left, t.right)
	t.add(e.Reversed(), t.right, t.left)
}

// floors appends the sheets that have a floor under a cover.
func (t *tracer) floors(into []layer, cover overlay.Cover) []layer {
	last := Nowhere
	for _, w := range slices.Backward(cover) {
		if top := t.areas[w.Shape]; w.Turns > 0 && top.sheet != last {
			if last = top.sheet; top.cost > 0 {
				into = append(into, top)
			}
		}
	}
	return into
}

func costOn(floors []layer, sheet int) float32 {
	for _, f := range floors {
		if f.sheet == sheet {
			return f.cost
		}
	}
	return 0
}

// add gives the segment to each sheet whose cost is greater on its left.
func (t *tracer) add(s overlay.Segment, left, right []layer) {
	for _, here := range left {
		sides := Sides{here.cost, costOn(right, here.sheet), Nowhere}
		if sides.Left <= sides.Right {
			continue
		}
		for _, there := range right {
			if sides.Right == 0 && costOn(left, there.sheet) == 0 && t.joined(s, here.sheet, there.sheet) {
				sides.Leads = there.sheet
			}
		}
		t.outlines[here.sheet] = append(t.outlines[here.sheet], Edge{s, sides})
	}
}

func (t *tracer) joined(s overlay.Segment, a, b int) bool {
	const uneven = 0.03 // metres
	from, to := t.sheets[a].At(s.From)-t.sheets[b].At(s.From), t.sheets[a].At(s.To)-t.sheets[b].At(s.To)
	return math.Abs(from-to) <= uneven && max(math.Abs(from), math.Abs(to)) <= max(t.climb, uneven)
}
