package plan

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// storey is all the floor in one plane: a storey, a landing, or a flight of stairs.
type storey struct {
	sheet.Sheet
	span
	pieces []*piece
	ground overlay.Shape // its floors' own outlines, which are exactly those of its areas
	drawn  overlay.Shape // their union, less its obstacles
	floor  overlay.Shape // that, less what others take from it
	near   []*storey     // those that are beside it or on it, and too close in height to pass over it
}

// stack gathers the pieces by their planes, from the lowest, and makes room for the stairs.
func stack(source *scene.Source, pieces []*piece) (storeys []*storey, err error) {
	if err := checkCrossings(source, pieces); err != nil {
		return nil, err
	}
	pieces = withoutMarks(source, pieces)
	for _, p := range pieces {
		if p.kind != floorKind {
			continue
		}
		i := slices.IndexFunc(storeys, func(s *storey) bool { return s.holds(p) })
		if i < 0 && len(storeys) == limit.Planes.Most() {
			return nil, source.Errorf("%v", limit.Planes.Passed("give the floors of a storey one height; for rough ground, use a model"))
		} else if i < 0 {
			i, storeys = len(storeys), append(storeys, &storey{Sheet: sheet.Sheet{Name: p.name, Plane: p.plane}, span: p.span})
		}
		if s := storeys[i]; s.sloping() {
			s.span = span{min(s.low, p.low), max(s.high, p.high)}
		}
		storeys[i].pieces = append(storeys[i].pieces, p)
	}
	weldTogether(pieces)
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
	var floors, dropped []*piece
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

// weldTogether takes no account of heights, so that both sides of a joint bend alike.
func weldTogether(pieces []*piece) {
	shapes, slanted := make([]overlay.Shape, len(pieces)), coarseWeld
	fine := func(x float64) bool { return math.Abs(math.Remainder(x, 0.01)) > 1e-6 }
	for i, p := range pieces {
		if shapes[i] = p.shape; slices.ContainsFunc(p.corners, func(c r3.Vec) bool { return fine(c.X) || fine(c.Z) }) {
			slanted = weld
		}
	}
	for i, shape := range overlay.Weld(shapes, weld/sheet.Unit, slanted/sheet.Unit) {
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
	var obstacles overlay.Shape
	for _, p := range s.pieces {
		if p.kind == obstacleKind {
			obstacles = append(obstacles, p.shape...)
		} else {
			shapes[p.cost], costs, s.ground = append(shapes[p.cost], p.shape...), append(costs, p.cost), append(s.ground, p.shape...)
		}
	}
	slices.Sort(costs)
	for _, cost := range slices.Compact(costs) {
		s.Areas = append(s.Areas, sheet.Area{Shape: shapes[cost], Cost: cost})
	}
	s.Areas = append(s.Areas, sheet.Area{Shape: obstacles})
	s.drawn = straightened(overlay.Subtract(s.ground, obstacles))
}

// straightened drops the corners that other outlines have left along a shape's sides.
func straightened(shape overlay.Shape) overlay.Shape {
	return sheet.OutlineOf(shape).Straightened().Rim()
}
