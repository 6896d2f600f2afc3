package crowd

import (
	"math"
	"math/bits"

	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// disc is what others see of a body during a step. It fills one line of the processor's cache.
type disc struct {
	anticipate.Other
	y     float32
	clear float32 // no wall is nearer
	poly  int32
	slot  int32 // negative for a guest
}

func (d *disc) point() navmesh.Point { return navmesh.Point{Pos: d.Pos.At(d.y), Poly: d.poly} }

// A cell of the grid is so many metres along X and Z. A body's sight then spans three rows.
const cellWidth, cellDepth = 2, farthestSight

// grid holds discs sorted by cell, row after row, so that those near a point lie in a few runs.
// It wraps round at its edges: its size follows the crowd's, however large the level.
type grid struct {
	shift        int // of a row's number, to its first cell
	maskX, maskZ int
	first        []int32 // by cell, and one more: into discs
	discs        []disc
	xs, zs       []float32 // of the discs, with room for a vector after the last; infinite for a ghost

	level geom.Vec2 // its size
}

// roomForGuests is how many guests fit before the grid has to grow.
const roomForGuests = 64

// reserve makes room for so many discs.
func (g *grid) reserve(discs int) {
	g.fit(discs)
	g.first = make([]int32, (g.maskX+1)*(g.maskZ+1)+1)
	g.discs = dense.Grow[disc](nil, discs)[:0]
	g.xs, g.zs = make([]float32, discs+8), make([]float32, discs+8)
}

// fit chooses the number of cells.
func (g *grid) fit(discs int) {
	most := max(16, 1.5*geom.Sqrt(float32(discs)))
	log := func(cells float32) int { return bits.Len(uint(min(max(cells, 1), most-1))) }
	g.shift = log(g.level.X / cellWidth)
	g.maskX, g.maskZ = 1<<g.shift-1, 1<<log(g.level.Z/cellDepth)-1
}

// The bias makes truncation round down. A level's own coordinates never come near it.
const bias = 1 << 20

func column(x float32) int { return int(float64(x)*(1.0/cellWidth) + bias) }
func row(z float32) int    { return int(float64(z)*(1.0/cellDepth) + bias) }

// square is a cell of a grid of any size: the low 16 bits of its row, and of its column.
type square uint32

func squareOf(p geom.Vec2) square { return square(row(p.Z))<<16 | square(column(p.X))&0xffff }

// centre is right within 65 km of the level's own.
func (s square) centre() geom.Vec2 {
	return geom.Vec2{X: (float32(int16(s)) + 0.5) * cellWidth, Z: (float32(int16(s>>16)) + 0.5) * cellDepth}
}

func (g *grid) cellOf(s square) int32 {
	return int32(int(s>>16)&g.maskZ<<(g.shift&63) | int(s)&g.maskX)
}

// sort replaces each cell in a list with the index at which its disc is to be put.
// It is a counting sort, which keeps the order of those in one cell.
func (g *grid) sort(cells []int32) {
	first := g.first[:(g.maskX+1)*(g.maskZ+1)+1]
	clear(first)
	for _, cell := range cells {
		first[cell]++
	}
	var sum int32
	for i, n := range first {
		sum += n
		first[i] = sum
	}
	for i := len(cells) - 1; i >= 0; i-- {
		next := &first[cells[i]]
		*next--
		cells[i] = *next
	}
	g.discs = g.discs[:len(cells)]
}

// finish follows the putting of the discs, for some of them.
func (g *grid) finish(_, from, to int) {
	for i := from; i < to; i++ {
		d := &g.discs[i]
		if g.xs[i], g.zs[i] = d.Pos.X, d.Pos.Z; d.Mode == anticipate.Ghost {
			g.xs[i] = float32(math.Inf(1))
		}
	}
}

// block is a rectangle of cells that does not wrap round along X.
type block struct{ row, rows, from, to int }

// blocks returns the cells that hold all that is within radius of p, each once. The second block is often empty.
func (g *grid) blocks(p geom.Vec2, radius float32) (block, block) {
	x, z := column(p.X-radius), row(p.Z-radius)
	wide, deep := min(column(p.X+radius)-x, g.maskX)+1, min(row(p.Z+radius)-z, g.maskZ)+1
	x &= g.maskX
	beyond := max(0, x+wide-g.maskX-1)
	return block{z, deep, x, x + wide - beyond}, block{z, deep, 0, beyond}
}

// run returns which discs are in a block's i-th row.
func (g *grid) run(b block, i int) (from, to int32) {
	cells := g.first[(b.row+i)&g.maskZ<<(g.shift&63):]
	return cells[b.from], cells[b.to]
}

// catch is the discs in a circle.
type catch struct {
	centre  geom.Vec2
	radius2 float32
	found   int                   // however many there are
	discs   [mostCaught + 8]int32 // the first of them, and room for a vector after those
}

// mostCaught is a body and its neighbours.
const mostCaught = anticipate.MostNeighbours + 1

// within lists the discs in a circle, ghosts apart, as far as they fit.
func (g *grid) within(centre geom.Vec2, radius float32, c *catch) {
	c.centre, c.radius2, c.found = centre, radius*radius, 0
	b, beyond := g.blocks(centre, radius)
	if g.scan(&b, c); beyond.to > 0 {
		g.scan(&beyond, c)
	}
}

// scanEach adds a block's discs to a catch one by one, as any processor can.
func (g *grid) scanEach(b *block, c *catch) {
	for i := range b.rows {
		for k, to := g.run(*b, i); k < to; k++ {
			if (geom.Vec2{X: g.xs[k], Z: g.zs[k]}).Sub(c.centre).Len2() < c.radius2 {
				c.discs[min(c.found, mostCaught)] = k
				c.found++
			}
		}
	}
}
