package partition

import "math"

// triangulation is triangles of three consecutive edges each, with their inside on the positive side.
type triangulation struct {
	points  []Point
	leaving []int32 // by point: some edge that starts there
	start   []int32 // by edge: its first point
	twin    []int32 // by edge: the opposite one, or -1
	fixed   []bool  // by edge: it must stay
	suspect []int32 // edges that may no longer be Delaunay
}

func next(e int32) int32     { return e - e%3 + (e+1)%3 }
func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

func (t *triangulation) at(e int32) Point { return t.points[t.start[e]] }

// triangulate returns the Delaunay triangulation of the outline's corners,
// inside one large triangle, and each segment's two points.
func triangulate(outline []Segment) (t *triangulation, ends [][2]int32) {
	low, high := outline[0].From, outline[0].From
	for _, s := range outline {
		low = Point{min(low.X, s.From.X, s.To.X), min(low.Z, s.From.Z, s.To.Z)}
		high = Point{max(high.X, s.From.X, s.To.X), max(high.Z, s.From.Z, s.To.Z)}
	}
	size := max(high.X-low.X, high.Z-low.Z) + 1
	x, z := low.X-size, low.Z-size
	t = &triangulation{points: []Point{{x, z}, {x + 5*size, z}, {x, z + 5*size}}, leaving: make([]int32, 3)}
	t.set(t.grow(), 0, 1, 2)
	numbers := make(map[Point]int32, len(outline))
	number := func(p Point) int32 {
		if _, ok := numbers[p]; !ok {
			numbers[p] = t.insert(p)
		}
		return numbers[p]
	}
	for _, s := range outline {
		ends = append(ends, [2]int32{number(s.From), number(s.To)})
	}
	return t, ends
}

// grow adds a triangle and returns its first edge.
func (t *triangulation) grow() int32 {
	t.start, t.twin, t.fixed = append(t.start, 0, 0, 0), append(t.twin, -1, -1, -1), append(t.fixed, false, false, false)
	return int32(len(t.start) - 3)
}

// set gives the triangle of e its corners, starting at e.
func (t *triangulation) set(e, a, b, c int32) {
	t.start[e], t.start[next(e)], t.start[previous(e)] = a, b, c
	t.leaving[a], t.leaving[b], t.leaving[c] = e, next(e), previous(e)
}

// link makes e the twin of f, and fixed if that is.
func (t *triangulation) link(e, f int32) {
	t.twin[e], t.fixed[e] = f, false
	if f >= 0 {
		t.twin[f], t.fixed[e] = e, t.fixed[f]
	}
}

// insert adds a point that is not there yet, and returns its number.
func (t *triangulation) insert(p Point) int32 {
	e := t.locate(p)
	v := int32(len(t.points))
	t.points, t.leaving = append(t.points, p), append(t.leaving, 0)
	a, b, c := t.start[e], t.start[next(e)], t.start[previous(e)]
	beyondBC, beyondCA := t.twin[next(e)], t.twin[previous(e)]
	f, g := t.grow(), t.grow()
	t.set(e, a, b, v)
	t.set(f, b, c, v)
	t.set(g, c, a, v)
	t.link(f, beyondBC)
	t.link(g, beyondCA)
	t.link(next(e), previous(f))
	t.link(next(f), previous(g))
	t.link(next(g), previous(e))
	t.suspect = append(t.suspect, f, g, e)
	if Side(t.points[a], t.points[b], p) == 0 {
		// The point is on the edge, which left a triangle with no area.
		t.flip(e)
	}
	t.relax()
	return v
}

// locate walks to the triangle that holds p, and returns the edge that p lies on, or else any.
func (t *triangulation) locate(p Point) int32 {
	e := t.leaving[len(t.leaving)-1]
	// Varying the edge that is tried first ends the circling that a nearly Delaunay mesh allows.
	for turn := uint32(1); ; turn = turn*1664525 + 1013904223 {
		e = e - e%3 + int32(turn>>16)%3
		on, beyond := e, int32(-1)
		for _, f := range [3]int32{e, next(e), previous(e)} {
			if side := Side(t.at(f), t.at(next(f)), p); side < 0 {
				beyond = t.twin[f]
			} else if side == 0 {
				on = f
			}
		}
		if beyond < 0 {
			return on
		}
		e = beyond
	}
}

// flip turns e into the other diagonal of its two triangles.
func (t *triangulation) flip(e int32) {
	f := t.twin[e]
	a, b, c, d := t.start[e], t.start[f], t.start[previous(e)], t.start[previous(f)]
	bc, ca, ad, db := t.twin[next(e)], t.twin[previous(e)], t.twin[next(f)], t.twin[previous(f)]
	t.set(e, d, c, a)
	t.set(f, c, d, b)
	t.link(next(e), ca)
	t.link(previous(e), ad)
	t.link(next(f), db)
	t.link(previous(f), bc)
	t.suspect = append(t.suspect, next(e), previous(e), next(f), previous(f))
}

// flippable reports whether the two triangles of e make a strictly convex quadrilateral.
func (t *triangulation) flippable(e int32) bool {
	c, d := t.at(previous(e)), t.at(previous(t.twin[e]))
	return Side(d, c, t.at(e)) > 0 && Side(c, d, t.at(next(e))) > 0
}

// relax flips suspect edges until each is Delaunay or fixed (Lawson 1977).
func (t *triangulation) relax() {
	for len(t.suspect) > 0 {
		e := t.suspect[len(t.suspect)-1]
		t.suspect = t.suspect[:len(t.suspect)-1]
		if !t.fixed[e] && t.twin[e] >= 0 && inCircle(t.at(e), t.at(next(e)), t.at(previous(e)), t.at(previous(t.twin[e]))) {
			t.flip(e)
		}
	}
}

// inCircle reports whether d is inside the circle through a, b and c, beyond any doubt from rounding.
func inCircle(a, b, c, d Point) bool {
	term := func(p, q, r Point) float64 {
		x, z := float64(p.X-d.X), float64(p.Z-d.Z)
		return (x*x + z*z) * float64(Side(d, q, r))
	}
	u, v, w := term(a, b, c), term(b, c, a), term(c, a, b)
	return u+v+w > 1e-12*(math.Abs(u)+math.Abs(v)+math.Abs(w))
}
