package voxel

import (
	"slices"

	"github.com/throng-crowd/throng/internal/geom/partition"
)

// chain is a stretch of outline that has the same thing beyond it all along.
// Two regions that adjoin share one, so that they simplify it alike.
type chain struct {
	points []partition.Point // its ends and corners
	kept   []bool            // by point: it is in the simplified outline
	open   bool              // there is floor beyond it
}

// side is a chain as part of one region's outline.
type side struct {
	*chain
	reversed bool
}

// cellEdge is one side of a cell on a region's outline.
type cellEdge struct {
	from      partition.Point
	direction int
	beyond    int32 // a region, eroded, or nextTile − direction
}

const nextTile = -8

// traceContours gives each region its sides, and returns every chain.
func (b *builder) traceContours() []*chain {
	var chains []*chain
	var ring []cellEdge
	for number := range int32(len(b.regions)) {
		for _, i := range b.regions[number].cells {
			for direction, beside := range b.cells[i].links {
				if b.cells[beside].region != number && b.cells[i].traced&(1<<direction) == 0 {
					ring = b.follow(i, direction, ring[:0])
					chains = b.cutRing(number, ring, chains)
				}
			}
		}
	}
	return chains
}

// follow goes round the ring of which the cell's side is part, with the region on its positive side.
func (b *builder) follow(start int32, facing int, ring []cellEdge) []cellEdge {
	cornerX, cornerZ := [4]int{1, 1, 0, 0}, [4]int{0, 1, 1, 0}
	for i, direction := start, facing; ; {
		c := &b.cells[i]
		if beyond := b.cells[c.links[direction]].region; beyond == c.region {
			i, direction = c.links[direction], (direction+3)%4
		} else {
			if beyond == unassigned {
				beyond = nextTile - int32(direction)
			}
			c.traced |= 1 << direction
			from := partition.Point{X: int32(b.x0 + int(c.x) + cornerX[direction]), Z: int32(b.z0 + int(c.z) + cornerZ[direction])}
			ring = append(ring, cellEdge{from, direction, beyond})
			direction = (direction + 1) % 4
		}
		if i == start && direction == facing {
			return ring
		}
	}
}

// cutRing cuts a region's ring into chains, hands them to the regions on both sides, and appends them.
func (b *builder) cutRing(number int32, ring []cellEdge, chains []*chain) []*chain {
	at := func(i int) cellEdge { return ring[i%len(ring)] }
	start := 1
	for start <= len(ring) && at(start).beyond == at(start-1).beyond {
		start++
	}
	if start > len(ring) {
		// The chain will be closed: start it at an extreme corner, which any simplification would keep.
		for i, e := range ring {
			if least := at(start).from; e.from.X < least.X || e.from.X == least.X && e.from.Z < least.Z {
				start = i
			}
		}
	}
	for i, end := start, start+len(ring); i < end; {
		beyond := at(i).beyond
		c := &chain{points: []partition.Point{at(i).from}, open: beyond != eroded}
		for i++; i < end && at(i).beyond == beyond; i++ {
			if at(i).direction != at(i-1).direction {
				c.points = append(c.points, at(i).from)
			}
		}
		if beyond >= 0 && beyond < number {
			continue // that region has handed it over already
		}
		c.points = append(c.points, at(i).from)
		c.kept = make([]bool, len(c.points))
		c.kept[0], c.kept[len(c.kept)-1] = true, true
		chains = append(chains, c)
		b.regions[number].sides = append(b.regions[number].sides, side{c, false})
		if beyond >= 0 {
			b.regions[beyond].sides = append(b.regions[beyond].sides, side{c, true})
		}
	}
	return chains
}

func (c *chain) keepAll() { c.kept = slices.Repeat([]bool{true}, len(c.kept)) }

// chords yields the indices of each two kept points that follow one another.
func (c *chain) chords(yield func(from, to int) bool) {
	for from, to := 0, 1; to < len(c.kept); to++ {
		if c.kept[to] {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// outline returns the region's simplified outline.
func (r *region) outline() []partition.Segment {
	var outline []partition.Segment
	for _, s := range r.sides {
		for from, to := range s.chords {
			if s.reversed {
				from, to = to, from
			}
			outline = append(outline, partition.Segment{From: s.points[from], To: s.points[to], Open: s.open})
		}
	}
	return outline
}
