package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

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
				taken = append(taken, t.ground...)
			} else if s.sloping() && t.sloping() && t.precedes(s) && s.collides(t) {
				problems = append(problems, s.pieces[0].errorf("overlaps %s with less than %d m between them; move one aside", t.Name, headRoom))
			}
		}
		s.Areas = append(s.Areas, sheet.Area{Shape: taken})
		if s.floor = s.drawn; taken != nil {
			s.floor = straightened(overlay.Subtract(s.drawn, taken))
		}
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
			for end, joined := range []bool{foot, head} {
				if !joined {
					source.Warnf(p.place(), "the %s of %s meets no floor; draw one at that height that reaches it", []string{"foot", "head"}[end], p.name)
				}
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
