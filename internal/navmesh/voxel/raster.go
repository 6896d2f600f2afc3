package voxel

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
)

// span is a solid stretch of one column.
type span struct {
	low, high float32
	stand     float32 // the top of its highest walkable face, or nowhere
	surface   float32 // that face's height at the middle of the column
	cost      float32 // and its cost
	barred    float32 // the top of its highest face that is marked as not walkable, or nowhere
	next      int32   // the span above, or none
}

const (
	none    = -1
	nowhere = -math.MaxFloat32
	// touching is the difference in height, in metres, below which faces count as lying on one another.
	touching = 0.002
	// hair is the width, in cells, of an overlap that is only rounding.
	hair = 1e-3
)

type point struct{ x, y, z float64 }

func pointOf(p geom.Vec3) point   { return point{float64(p.X), float64(p.Y), float64(p.Z)} }
func (a point) sub(b point) point { return point{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a point) length() float64   { return math.Sqrt(a.x*a.x + a.y*a.y + a.z*a.z) }

func (a point) lerp(b point, t float64) point {
	return point{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t, a.z + (b.z-a.z)*t}
}

func (b *builder) clear() {
	b.spans = slices.Grow(b.spans[:0], 2*b.width*b.width)
	b.heads = filled(b.heads, b.width*b.width, none)
	b.hints = filled(b.hints, b.width*b.width, none)
	b.layers, b.deepest = filled(b.layers, b.width*b.width, 0), 0
}

// filled returns n copies of a value, in the slice's memory if that is large enough.
func filled(s []int32, n int, value int32) []int32 {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}

// rasterise adds a span to each column that the triangle passes through. It works in
// the whole lattice's coordinates, so that a column comes out the same in every tile.
func (b *builder) rasterise(t triangle) {
	length := t.normal.length()
	if length == 0 {
		return
	}
	var corners [3]point
	for i, c := range t.corners {
		// A wall that lies between two columns belongs to the one behind it.
		corners[i] = point{float64(c.X)/b.cell - hair*t.normal.x/length, float64(c.Y), float64(c.Z)/b.cell - hair*t.normal.z/length}
	}
	slopeX, slopeZ := -t.normal.x/t.normal.y*b.cell, -t.normal.z/t.normal.y*b.cell
	relief := (math.Abs(slopeX) + math.Abs(slopeZ)) / 2
	z0, z1 := b.covered(min(corners[0].z, corners[1].z, corners[2].z), max(corners[0].z, corners[1].z, corners[2].z), b.z0)
	var room [2][6]point
	for z := z0; z <= z1; z++ {
		strip := clip(clip(corners[:], float64(z), 1, room[0][:0]), float64(z+1), -1, room[1][:0])
		if len(strip) == 0 {
			continue
		}
		low, high := strip[0], strip[0]
		for _, p := range strip[1:] {
			low.x, low.y, high.x, high.y = min(low.x, p.x), min(low.y, p.y), max(high.x, p.x), max(high.y, p.y)
		}
		x0, x1 := b.covered(low.x, high.x, b.x0)
		for x := x0; x <= x1; x++ {
			s := span{stand: nowhere, barred: nowhere}
			if t.walkable {
				middle := corners[0].y + slopeX*(float64(x)+0.5-corners[0].x) + slopeZ*(float64(z)+0.5-corners[0].z)
				s.low, s.high = float32(clamp(middle-relief, low.y, high.y)), float32(clamp(middle+relief, low.y, high.y))
				s.stand, s.surface, s.cost = s.high, float32(middle), t.cost
			} else if s.low, s.high = heights(strip, float64(x)); t.barred {
				s.barred = s.high
			}
			b.add((z-b.z0)*b.width+x-b.x0, s)
		}
	}
}

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// covered returns the first and last of the tile's columns, which start at origin, that an interval runs through.
func (b *builder) covered(low, high float64, origin int) (first, last int) {
	if high-low > 4*hair {
		low, high = low+2*hair, high-2*hair
	}
	from, to := float64(origin), float64(origin+b.width-1)
	return int(clamp(math.Floor(low), from, to+1)), int(clamp(math.Floor(high), from-1, to))
}

// clip appends the part of a convex polygon in which sign × (z − limit) is not negative.
func clip(polygon []point, limit, sign float64, into []point) []point {
	for i, q := range polygon {
		p := polygon[(i+len(polygon)-1)%len(polygon)]
		from, to := sign*(p.z-limit), sign*(q.z-limit)
		if from*to < 0 {
			into = append(into, p.lerp(q, from/(from-to)))
		}
		if to >= 0 {
			into = append(into, q)
		}
	}
	return into
}

// heights returns the least and greatest height of a convex polygon between x and x + 1.
func heights(polygon []point, x float64) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	include := func(y float64) { low, high = min(low, float32(y)), max(high, float32(y)) }
	p := polygon[len(polygon)-1]
	for _, q := range polygon {
		if q.x >= x && q.x <= x+1 {
			include(q.y)
		}
		for _, side := range [2]float64{x, x + 1} {
			if (p.x < side) != (q.x < side) {
				include(p.y + (q.y-p.y)*(side-p.x)/(q.x-p.x))
			}
		}
		p = q
	}
	return low, high
}

// add puts a span into a column, merged with those that it touches.
func (b *builder) add(column int, s span) {
	below, at, free := int32(none), b.heads[column], int32(none)
	if hint := b.hints[column]; hint != none && b.spans[hint].high < s.low-touching {
		below, at = hint, b.spans[hint].next
	}
	for at != none && b.spans[at].low <= s.high+touching {
		old := &b.spans[at]
		if old.high < s.low-touching {
			below = at
		} else {
			s.absorb(old)
			free = at
			b.layers[column]--
		}
		at = old.next
	}
	b.hints[column] = below
	b.layers[column]++
	b.deepest = max(b.deepest, b.layers[column])
	if s.next = at; free == none {
		free = int32(len(b.spans))
		b.spans = append(b.spans, s)
	} else {
		b.spans[free] = s
	}
	if below == none {
		b.heads[column] = free
	} else {
		b.spans[below].next = free
	}
}

func (s *span) absorb(other *span) {
	s.low, s.high, s.barred = min(s.low, other.low), max(s.high, other.high), max(s.barred, other.barred)
	// Of faces that lie on one another, the one with a cost of its own was put there to say so.
	if other.stand > s.stand+touching || other.stand >= s.stand-touching && (s.cost == 1 || other.cost != 1 && other.cost > s.cost) {
		s.surface, s.cost = other.surface, other.cost
	}
	s.stand = max(s.stand, other.stand)
}

// climbTo moves a cursor up its column, past the spans whose open space ends below a height, and returns it.
// Cursors keep the work on a column in step with its spans, where a tower would make it their square.
func (b *builder) climbTo(cursor *int32, height float32) int32 {
	for *cursor != none && b.ceiling(&b.spans[*cursor]) < height {
		*cursor = b.spans[*cursor].next
	}
	return *cursor
}
