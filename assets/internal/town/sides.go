package town

import "slices"

// side is one edge of a rectangle, as someone outside sees it.
type side struct {
	left   flat
	out    flat
	length float32
}

// sides returns the south, east, north and west edges.
func (r Rect) sides() [4]side {
	return [4]side{
		{flat{X: r.X0, Z: r.Z1}, south, r.width()}, {flat{X: r.X1, Z: r.Z1}, east, r.depth()},
		{flat{X: r.X1, Z: r.Z0}, north, r.width()}, {flat{X: r.X0, Z: r.Z0}, west, r.depth()},
	}
}

// at returns the point so far along from the left and so far out.
func (s side) at(along, out float32) flat {
	return s.left.Sub(s.out.Perp().Scale(along)).Add(s.out.Scale(out))
}

// mass is something that hides the wall that it stands against, up to its top.
type mass struct {
	Rect
	top  float32
	open bool // its top is a floor, so there may be windows above it
}

// span is a stretch of a side along which one thing lies outside.
type span struct {
	from, to float32
	beside   *mass // the tallest, or nil
}

// spans cuts a side where what lies outside changes. Masses that end below the height base do not count.
func (s side) spans(masses []mass, base float32) (spans []span) {
	const probe = 0.05 // metres outside; also the shortest span
	cuts := []float32{s.length}
	for _, m := range masses {
		for _, corner := range []flat{{X: m.X0, Z: m.Z0}, {X: m.X1, Z: m.Z1}} {
			if along := s.left.Sub(corner).Dot(s.out.Perp()); probe < along && along < s.length-probe {
				cuts = append(cuts, along)
			}
		}
	}
	slices.Sort(cuts)
	var from float32
	for _, to := range cuts {
		if to-from < probe {
			continue
		}
		beside := tallest(masses, s.at((from+to)/2, probe), base)
		if last := len(spans) - 1; last >= 0 && spans[last].beside == beside {
			spans[last].to = to
		} else {
			spans = append(spans, span{from, to, beside})
		}
		from = to
	}
	return spans
}

func tallest(masses []mass, p flat, above float32) (found *mass) {
	for i := range masses {
		if m := &masses[i]; m.Holds(p) && m.top > above {
			found, above = m, m.top
		}
	}
	return found
}

// against returns a pen at the left end of a side, facing out.
func (p pen) against(s side, y float32) pen { return p.standing(s.left.At(y), s.out) }
