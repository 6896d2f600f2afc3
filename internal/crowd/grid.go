package crowd

import (
	"math/bits"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// disc is what others see of a body during a step.
type disc struct {
	pos, vel geom.Vec2
	aim      geom.Vec2 // the unit direction that it wants, if it is going
	goal     geom.Vec2 // where it is going, or has settled
	y        float32
	left     float32 // metres to walk, if it is going
	clear    float32 // no wall is nearer
	radius   float32
	poly     int32
	slot     int32 // negative for a guest
	index    int32 // in the grid
	mode     mode
}

type mode uint8

const (
	going    mode = iota
	standing      // and may be pushed
	settled       // standing, at the goal that it last had
	pinned
	guest
	ghost
)

func (d *disc) point() navmesh.Point { return navmesh.Point{Pos: d.pos.At(d.y), Poly: d.poly} }

func (w *walker) disc(slot int32) disc {
	d := disc{pos: w.at.Pos.Flat(), vel: w.vel, goal: w.end.Pos.Flat(), y: w.at.Pos.Y, radius: w.radius, poly: w.at.Poly, slot: slot}
	d.clear = w.walls.clearAt(d.pos)
	switch {
	case w.intent.Ghost:
		d.mode = ghost
	case w.intent.Pinned:
		d.mode = pinned
	case w.intent.Go && w.stage == Walking, w.intent.Steer != geom.Vec2{}:
		d.aim, d.left = w.aim, w.left()
	case w.stage == Arrived:
		d.mode = settled
	default:
		d.mode = standing
	}
	return d
}

// cell is the side of a square of the grid, in metres.
const cell = 2

// grid holds discs sorted by square, row after row, so that those near a point lie in a few runs.
// It wraps round at its edges: its size follows the crowd's, however large the level.
type grid struct {
	shift        int // of a row's number, to its first square
	maskX, maskZ int
	first        []int32 // by square, and one more: into discs
	discs        []disc
	unsorted     []disc
}

// roomForGuests is how many guests fit before the grid has to grow.
const roomForGuests = 64

func (g *grid) resize(level geom.Box, capacity int) {
	most := max(32, 2*geom.Sqrt(float32(capacity)))
	log := func(metres float32) int { return bits.Len(uint(min(max(metres/cell, 1), most-1))) }
	g.shift = log(level.Size().X)
	g.maskX, g.maskZ = 1<<g.shift-1, 1<<log(level.Size().Z)-1
	g.first = make([]int32, (g.maskX+1)*(g.maskZ+1)+1)
	g.discs = slices.Grow(g.discs[:0], capacity+roomForGuests)
	g.unsorted = slices.Grow(g.unsorted[:0], capacity+roomForGuests)
}

func (g *grid) clear() {
	clear(g.first)
	g.unsorted = g.unsorted[:0]
}

func square(metres float32) int { return geom.Floor(metres * (1.0 / cell)) }

func (g *grid) squareOf(p geom.Vec2) int { return square(p.Z)&g.maskZ<<g.shift | square(p.X)&g.maskX }

func (g *grid) add(d disc) {
	g.unsorted = append(g.unsorted, d)
	g.first[g.squareOf(d.pos)]++
}

// sort is a counting sort, which keeps the order of those in one square.
func (g *grid) sort() {
	var sum int32
	for i, n := range g.first {
		sum += n
		g.first[i] = sum
	}
	g.discs = slices.Grow(g.discs[:0], len(g.unsorted))[:len(g.unsorted)]
	for i := len(g.unsorted) - 1; i >= 0; i-- {
		at := &g.first[g.squareOf(g.unsorted[i].pos)]
		*at--
		g.unsorted[i].index = *at
		g.discs[*at] = g.unsorted[i]
	}
}

// runs visits runs of discs that hold, once each, all that are within radius of p, and some others.
func (g *grid) runs(p geom.Vec2, radius float32, visit func([]disc)) {
	x, z := square(p.X-radius), square(p.Z-radius)
	wide, deep := min(square(p.X+radius)-x, g.maskX)+1, min(square(p.Z+radius)-z, g.maskZ)+1
	x &= g.maskX
	beyond := max(0, x+wide-g.maskX-1)
	for ; deep > 0; z, deep = z+1, deep-1 {
		row := g.first[z&g.maskZ<<g.shift:]
		if from, to := row[x], row[x+wide-beyond]; from < to {
			visit(g.discs[from:to])
		}
		if beyond > 0 {
			visit(g.discs[row[0]:row[beyond]])
		}
	}
}
