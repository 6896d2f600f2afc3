package partition

// edge returns the edge from point a to point b, or -1. Neither is a corner of the outer triangle.
func (t *triangulation) edge(a, b int32) int32 {
	for e := t.leaving[a]; ; {
		if t.start[next(e)] == b {
			return e
		}
		if e = t.twin[previous(e)]; e == t.leaving[a] {
			return -1
		}
	}
}

// constrain makes a fixed edge from a to b, by flipping those that cross it (Sloan 1993).
// It fails if a fixed edge or a point is in the way.
func (t *triangulation) constrain(a, b int32) bool {
	if a == b {
		return false
	}
	if t.edge(a, b) < 0 {
		crossing, ok := t.crossing(a, b)
		if !ok {
			return false
		}
		for ; len(crossing) > 0; crossing = crossing[1:] {
			// Flips renumber edges, so they are known by their points, of which the greater is a real one.
			p, q := crossing[0][0], crossing[0][1]
			e := t.edge(max(p, q), min(p, q))
			if t.flippable(e) {
				t.flip(e)
				t.suspect = append(t.suspect, e)
			}
			from, to := Side(t.points[a], t.points[b], t.at(e)), Side(t.points[a], t.points[b], t.at(next(e)))
			if min(from, to) < 0 && max(from, to) > 0 {
				crossing = append(crossing, [2]int32{t.start[e], t.start[next(e)]})
			}
		}
	}
	e := t.edge(a, b)
	t.fixed[e], t.fixed[t.twin[e]] = true, true
	t.relax()
	return true
}

// crossing lists the edges that the line from a to b crosses, as pairs of points.
func (t *triangulation) crossing(a, b int32) (edges [][2]int32, ok bool) {
	side := func(e int32) int64 { return Side(t.points[a], t.points[b], t.at(e)) }
	e := t.leaving[a]
	for side(next(e)) >= 0 || side(previous(e)) <= 0 {
		if e = t.twin[previous(e)]; e == t.leaving[a] {
			return nil, false
		}
	}
	for e = next(e); !t.fixed[e]; {
		edges = append(edges, [2]int32{t.start[e], t.start[next(e)]})
		f := t.twin[e]
		switch apex := previous(f); {
		case t.start[apex] == b:
			return edges, true
		case side(apex) > 0:
			e = next(f)
		case side(apex) < 0:
			e = apex
		default:
			return nil, false
		}
	}
	return nil, false
}
