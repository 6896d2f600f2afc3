package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// Bearing returns the unit direction in which the way from p starts, and its [Field.Cost]. At a goal the direction is zero.
func (f *Field) Bearing(p Point) (way geom.Vec2, cost float32, ok bool) {
	const passed = 0.05 // metres from a corner, within which the next one counts
	i, cost := f.next(p)
	if i < 0 {
		return way, 0, false
	}
	r := &f.roots[i]
	for r.parent >= 0 && r.at.vec().Sub(p.Pos.Flat()).Len2() < passed*passed {
		r = &f.roots[r.parent]
	}
	return r.at.vec().Sub(p.Pos.Flat()).Unit(), cost, true
}
