package voxel

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom/partition"
)

// How far, in cells, a simplified outline may stray from the cells'.
const (
	towardsWall  = 0.75 // under one, the least erosion, so the mesh never enters a wall
	intoFloor    = 1.3
	betweenFloor = 1.0
)

// simplify chooses the points to keep, by Douglas and Peucker's method (1973), and then
// puts points back until no outline has been pulled across another (Saalfeld 1999).
func simplify(chains []*chain, regions []region) {
	for i := range regions {
		regions[i].keepPinches()
	}
	for changed := true; changed; {
		for _, c := range chains {
			for from, to := range c.chords {
				c.fit(from, to)
			}
		}
		changed = false
		for i := range regions {
			changed = regions[i].untangle() || changed
		}
	}
}

// keepPinches keeps the points at which the region's outline touches itself.
func (r *region) keepPinches() {
	visits := map[partition.Point]int{} // two for each time that the outline passes
	for _, s := range r.sides {
		for i := range s.points[1:] {
			visits[s.points[i]]++
			visits[s.points[i+1]]++
		}
	}
	for _, s := range r.sides {
		for i, p := range s.points {
			s.kept[i] = s.kept[i] || visits[p] > 2
		}
	}
}

// fit keeps enough points between two for the chain to stay within its tolerances.
func (c *chain) fit(from, to int) {
	if i, excess := c.worst(from, to); excess > 1 {
		c.kept[i] = true
		c.fit(from, i)
		c.fit(i, to)
	}
}

// worst returns the point between two that strays furthest from their chord, as a multiple of what it may.
func (c *chain) worst(from, to int) (index int, excess float64) {
	a, b := c.points[from], c.points[to]
	dx, dz := float64(b.X-a.X), float64(b.Z-a.Z)
	index, excess = none, -1
	for i := from + 1; i < to; i++ {
		x, z := float64(c.points[i].X-a.X), float64(c.points[i].Z-a.Z)
		t := clamp((x*dx+z*dz)/max(1, dx*dx+dz*dz), 0, 1)
		allowed := intoFloor
		if c.open {
			allowed = betweenFloor
		} else if partition.Side(a, b, c.points[i]) > 0 {
			allowed = towardsWall
		}
		if e := math.Hypot(x-t*dx, z-t*dz) / allowed; e > excess {
			index, excess = i, e
		}
	}
	return index, excess
}

// untangle keeps one more point under each chord that has swept over a corner
// of the region or fallen onto another chord. It reports whether there was any.
func (r *region) untangle() (changed bool) {
	outline := r.outline()
	uses := map[[2]partition.Point]int{}
	for _, s := range outline {
		uses[[2]partition.Point{s.From, s.To}]++
		uses[[2]partition.Point{s.To, s.From}]++
	}
	for _, s := range r.sides {
		for from, to := range s.chords {
			stretch := s.points[from : to+1]
			if len(stretch) > 2 && (uses[[2]partition.Point{s.points[from], s.points[to]}] > 1 || sweepsAny(stretch, outline)) {
				i, _ := s.worst(from, to)
				s.kept[i], changed = true, true
			}
		}
	}
	return changed
}

// sweepsAny reports whether a corner of the outline, other than the stretch's own ends,
// lies on the stretch's chord or between the two.
func sweepsAny(stretch []partition.Point, outline []partition.Segment) bool {
	a, b := stretch[0], stretch[len(stretch)-1]
	const near = 2 // cells; more than any tolerance
	for _, s := range outline {
		p := s.From
		if p == a || p == b || p.X < min(a.X, b.X)-near || p.X > max(a.X, b.X)+near || p.Z < min(a.Z, b.Z)-near || p.Z > max(a.Z, b.Z)+near {
			continue
		}
		onChord := partition.Side(a, b, p) == 0 && (p.X-a.X)*(p.X-b.X)+(p.Z-a.Z)*(p.Z-b.Z) <= 0
		if onChord || encloses(stretch, p) {
			return true
		}
	}
	return false
}

// encloses reports whether p is inside a ring, by the even-odd rule.
func encloses(ring []partition.Point, p partition.Point) (inside bool) {
	a := ring[len(ring)-1]
	for _, b := range ring {
		if (a.Z > p.Z) != (b.Z > p.Z) && (partition.Side(a, b, p) > 0) == (b.Z > a.Z) {
			inside = !inside
		}
		a = b
	}
	return inside
}
