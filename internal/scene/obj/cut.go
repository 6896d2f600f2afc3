package obj

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"
)

// cutter triangulates faces by clipping ears. A face may be concave, bent, or joined to a hole by a doubled edge.
type cutter struct {
	flat           []r2.Vec // the corners, running anticlockwise
	before, after  []int    // the ring of corners that are left; −1 for one that is gone
	dents, corners []int    // the corners that are not convex; the result
}

// cut returns three of the outline's corners for each triangle, wound as it is. The next call overwrites them.
func (c *cutter) cut(outline []r3.Vec) []int {
	c.corners = c.corners[:0]
	if len(outline) == 3 {
		return append(c.corners, 0, 1, 2)
	}
	c.flatten(outline)
	const mostForced = 8       // after which an outline that crosses itself is just fanned
	const backtrackAbove = 256 // corners
	at, failures, forced := 1, 0, 0
	for left := len(outline); left > 2; {
		stuck := failures > left
		if stuck {
			at, forced = c.leastHarmful(at), forced+1
		}
		next := c.after[at]
		if stuck || forced > mostForced || left == 3 || c.isEar(at) {
			c.clip(at)
			if left, failures = left-1, 0; left > backtrackAbove {
				next = c.before[next] // a long winding outline may have no other ear all the way round
			}
		} else {
			failures++
		}
		at = next
	}
	return c.corners
}

// flatten views the outline along the greatest component of its normal.
func (c *cutter) flatten(outline []r3.Vec) {
	var normal r3.Vec
	for i := 2; i < len(outline); i++ {
		normal = r3.Add(normal, r3.Cross(r3.Sub(outline[i-1], outline[0]), r3.Sub(outline[i], outline[0])))
	}
	c.flat, c.before, c.after, c.dents = c.flat[:0], c.before[:0], c.after[:0], c.dents[:0]
	x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z)
	for i, p := range outline {
		flat, side := r2.Vec{X: p.X, Y: p.Y}, normal.Z
		if x > z && x >= y {
			flat, side = r2.Vec{X: p.Y, Y: p.Z}, normal.X
		} else if y > z {
			flat, side = r2.Vec{X: p.Z, Y: p.X}, normal.Y
		}
		if side < 0 {
			flat.X = -flat.X
		}
		c.flat = append(c.flat, flat)
		c.before, c.after = append(c.before, (i+len(outline)-1)%len(outline)), append(c.after, (i+1)%len(outline))
	}
	c.snap()
	for i := range outline {
		if c.bend(i) <= 0 {
			c.dents = append(c.dents, i)
		}
	}
}

// snap moves the corners to whole numbers small enough for [turn] to be exact. Rounding would
// otherwise give contrary answers about corners that are nearly in line.
func (c *cutter) snap() {
	const bits = 24
	first, reach := c.flat[0], 0.0
	for _, p := range c.flat {
		reach = max(reach, math.Abs(p.X-first.X), math.Abs(p.Y-first.Y))
	}
	_, exponent := math.Frexp(reach)
	for i, p := range c.flat {
		c.flat[i] = r2.Vec{X: math.Round(math.Ldexp(p.X-first.X, bits-exponent)), Y: math.Round(math.Ldexp(p.Y-first.Y, bits-exponent))}
	}
}

func turn(a, b, c r2.Vec) float64 { return r2.Cross(r2.Sub(b, a), r2.Sub(c, a)) }

func (c *cutter) bend(at int) float64 {
	return turn(c.flat[c.before[at]], c.flat[at], c.flat[c.after[at]])
}

func (c *cutter) isEar(at int) bool {
	p, q, r := c.flat[c.before[at]], c.flat[at], c.flat[c.after[at]]
	if bend := turn(p, q, r); bend <= 0 {
		return bend == 0 && r2.Dot(r2.Sub(q, p), r2.Sub(r, q)) <= 0 // a repeated corner, or a spike of no width
	}
	within := func(v r2.Vec) bool { return turn(p, q, v) > 0 && turn(q, r, v) > 0 }
	for _, dent := range c.dents {
		v := c.flat[dent]
		switch {
		case c.after[dent] < 0 || dent == at || v == p || v == r:
		case v == q: // the outline touches itself here, and its other pass may lead into the ear
			if within(c.flat[c.before[dent]]) || within(c.flat[c.after[dent]]) {
				return false
			}
		case turn(p, q, v) >= 0 && turn(q, r, v) >= 0 && turn(r, p, v) >= 0:
			return false
		}
	}
	return true
}

// leastHarmful picks the corner to clip when none is an ear: the one that encloses least.
func (c *cutter) leastHarmful(from int) int {
	best := from
	for at := c.after[from]; at != from; at = c.after[at] {
		if math.Abs(c.bend(at)) < math.Abs(c.bend(best)) {
			best = at
		}
	}
	return best
}

func (c *cutter) clip(at int) {
	before, after := c.before[at], c.after[at]
	c.corners = append(c.corners, before, at, after)
	c.after[before], c.before[after], c.after[at] = after, before, -1
	for _, neighbour := range [2]int{before, after} {
		if c.bend(neighbour) <= 0 && !slices.Contains(c.dents, neighbour) {
			c.dents = append(c.dents, neighbour)
		}
	}
}
