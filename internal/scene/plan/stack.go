package plan

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// storey is all the floor in one plane: a storey, a landing, or a flight of stairs.
type storey struct {
	sheet.Sheet
	span
	pieces []*piece
	drawn  overlay.Shape // its floor as the plan has it
	floor  overlay.Shape // that, less what others take from it
	near   []*storey     // those that are beside it or on it, and too close in height to pass over it
}

// stack gathers the pieces by their planes, from the lowest, and makes room for the stairs.
func stack(source *scene.Source, pieces []*piece) (storeys []*storey, err error) {
	pieces = withoutMarks(source, pieces)
	weldTogether(pieces)
	for _, p := range pieces {
		if p.kind != floorKind {
			continue
		}
		i := slices.IndexFunc(storeys, func(s *storey) bool { return s.holds(p) })
		if i < 0 {
			i, storeys = len(storeys), append(storeys, &storey{Sheet: sheet.Sheet{Name: p.name, Plane: p.plane}, span: p.span})
		}
		if s := storeys[i]; s.sloping() {
			s.span = span{min(s.low, p.low), max(s.high, p.high)}
		}
		storeys[i].pieces = append(storeys[i].pieces, p)
	}
	slices.SortStableFunc(storeys, func(a, b *storey) int { return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high)) })
	obstruct(source, storeys, pieces)
	for _, s := range storeys {
		s.draw()
	}
	storeys = slices.DeleteFunc(storeys, func(s *storey) bool { return len(s.drawn) == 0 })
	if len(storeys) == 0 {
		return nil, source.Errorf(`it has no floor: its polygons are too small, or lie wholly under obstacles; check "scale" under "scene" in the world file`)
	}
	if err := makeRoom(storeys); err != nil {
		return nil, err
	}
	warnOfDeadEnds(source, storeys)
	return storeys, nil
}

// withoutMarks drops the polygons that only mark a part of the floor, since they may cover its holes.
func withoutMarks(source *scene.Source, pieces []*piece) []*piece {
	var floors []*piece
	var dropped []*piece
	for _, p := range pieces {
		var under overlay.Shape
		for i := 0; p.mark && i < len(floors); i++ {
			if q := floors[i]; !q.mark && q.span == p.span {
				under = append(under, q.shape...)
			}
		}
		if p.mark && overlay.Intersect(p.shape, under).Area() > p.shape.Area()/2 {
			dropped = append(dropped, p)
		} else {
			floors = append(floors, p)
		}
	}
	if dropped != nil {
		source.Warnf(dropped[0].place(), `%d of the polygons after the first collection lie on its floor, and are taken for JuPedSim's exits and starting areas; `+
			`they add no floor, and to use them, copy them into "places"`, len(dropped))
	}
	return floors
}

func weldTogether(pieces []*piece) {
	shapes := make([]overlay.Shape, len(pieces))
	for i, p := range pieces {
		shapes[i] = p.shape
	}
	mates := func(a, b int) bool { return pieces[a].gap(pieces[b].span) <= sheet.HighestStep }
	for i, shape := range overlay.Weld(shapes, weld/sheet.Unit, mates) {
		pieces[i].shape = shape
	}
}

// holds reports whether a piece lies in the storey's plane.
func (s *storey) holds(p *piece) bool {
	return s.sloping() == p.sloping() && s.gap(p.span) <= flatness &&
		!slices.ContainsFunc(p.corners, func(c r3.Vec) bool { return math.Abs(s.At(node(c))-c.Y) > flatness })
}

// obstruct gives each obstacle to the storeys that it stands on.
func obstruct(source *scene.Source, storeys []*storey, pieces []*piece) {
	for _, p := range pieces {
		stands := p.kind != obstacleKind
		for i := 0; p.kind == obstacleKind && i < len(storeys); i++ {
			// One on the upper storey does not stand on the stairs that lead up to it.
			if s := storeys[i]; s.gap(p.span) <= flatness && (!s.sloping() || p.low < s.high-flatness) {
				s.pieces, stands = append(s.pieces, p), true
			}
		}
		if !stands {
			source.Warnf(p.place(), `%s stands on no floor; give it the "elevation" of its storey`, p.name)
		}
	}
}

// draw makes the storey's areas. Where floors overlap, the greater cost holds.
func (s *storey) draw() {
	shapes := map[float32]overlay.Shape{}
	var costs []float32
	var obstacles, floor overlay.Shape
	for _, p := range s.pieces {
		if p.kind == obstacleKind {
			obstacles = append(obstacles, p.shape...)
		} else {
			shapes[p.cost], costs, floor = append(shapes[p.cost], p.shape...), append(costs, p.cost), append(floor, p.shape...)
		}
	}
	slices.Sort(costs)
	for _, cost := range slices.Compact(costs) {
		s.Areas = append(s.Areas, sheet.Area{Shape: shapes[cost], Cost: cost})
	}
	s.Areas = append(s.Areas, sheet.Area{Shape: obstacles})
	s.drawn = straightened(overlay.Subtract(floor, obstacles))
}

// makeRoom cuts stairs out of the floors that they would run into, and a small floor out of a large one.
func makeRoom(storeys []*storey) error {
	var problems diag.List
	for _, s := range storeys {
		var taken overlay.Shape
		for _, t := range storeys {
			if t == s || s.gap(t.span) >= headRoom || !beside(s.drawn, t.drawn) {
				continue
			}
			if s.near = append(s.near, t); !s.sloping() && t.precedes(s) {
				taken = append(taken, t.drawn...)
			} else if s.sloping() && t.sloping() && t.precedes(s) && s.collides(t) {
				problems = append(problems, s.pieces[0].errorf("overlaps %s with less than %d m between them; move one aside", t.Name, headRoom))
			}
		}
		s.Areas = append(s.Areas, sheet.Area{Shape: taken})
		s.floor = straightened(overlay.Subtract(s.drawn, taken))
	}
	return problems.Err()
}

// precedes reports whether s keeps the ground that both claim.
func (s *storey) precedes(t *storey) bool {
	if s.sloping() != t.sloping() {
		return s.sloping()
	}
	return cmp.Or(cmp.Compare(s.drawn.Area(), t.drawn.Area()), cmp.Compare(t.low, s.low), cmp.Compare(s.RiseX, t.RiseX), cmp.Compare(s.RiseZ, t.RiseZ)) < 0
}

// collides reports whether two flights lack head room where one is over the other.
func (s *storey) collides(t *storey) bool {
	both := overlay.Intersect(s.drawn, t.drawn)
	apart := span{math.Inf(1), math.Inf(-1)}
	for _, side := range both {
		d := s.At(side.From) - t.At(side.From)
		apart = span{min(apart.low, d), max(apart.high, d)}
	}
	return substantial(both) && apart.gap(span{}) < headRoom
}

// beside reports whether the boxes round two shapes come within a wall of each other.
func beside(a, b overlay.Shape) bool {
	const reach = int32(0.5 / sheet.Unit)
	aLow, aHigh := a.Bounds()
	bLow, bHigh := b.Bounds()
	return aLow.X <= bHigh.X+reach && bLow.X <= aHigh.X+reach && aLow.Z <= bHigh.Z+reach && bLow.Z <= aHigh.Z+reach
}

// straightened drops the corners that other outlines have left along a shape's sides.
func straightened(shape overlay.Shape) overlay.Shape {
	return sheet.OutlineOf(shape).Straightened().Rim()
}

// warnOfDeadEnds names the stairs that are joined to nothing at an end.
func warnOfDeadEnds(source *scene.Source, storeys []*storey) {
	if !slices.ContainsFunc(storeys, func(s *storey) bool { return s.sloping() }) || len(storeys) == 1 {
		return
	}
	for i, outline := range outlines(storeys) {
		for _, p := range storeys[i].pieces {
			if p.kind != floorKind || !p.sloping() {
				continue
			}
			foot, head := storeys[i].joinedAt(p, outline)
			if end := map[bool]string{false: "foot", true: "head"}[foot]; !foot || !head {
				source.Warnf(p.place(), "the %s of %s meets no floor; draw a floor at that height up to it, or under it", end, p.name)
			}
		}
	}
}

// joinedAt reports whether the lower and the upper half of a piece lead to another sheet, or go on in this one.
func (s *storey) joinedAt(p *piece, outline sheet.Outline) (foot, head bool) {
	foot, head = p.low > s.low+flatness, p.high < s.high-flatness
	for _, e := range outline {
		if e.Leads != sheet.Nowhere && beside(overlay.Shape{e.Segment}, p.shape) {
			low := s.At(e.From) < (p.low+p.high)/2
			foot, head = foot || low, head || !low
		}
	}
	return foot, head
}

func outlines(storeys []*storey) []sheet.Outline {
	sheets := make([]sheet.Sheet, len(storeys))
	for i, s := range storeys {
		sheets[i] = s.Sheet
	}
	return sheet.Outlines(sheets, sheet.HighestStep)
}
