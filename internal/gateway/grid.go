package gateway

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

const (
	gridCell = 16  // metres
	gridSide = 256 // cells; the grid repeats beyond, which only adds candidates
)

// grid finds the people round a point.
type grid struct {
	people []sim.Person
	heads  []int32  // for each cell, one more than the index of the last person in it
	next   []int32  // for each person, the same for the one before
	marks  []uint64 // a bit for each person, which sorts them for nothing; all clear between uses
	found  []int32
}

func cellOf(x float32) int { return geom.Floor(x / gridCell) }

func cellIndex(x, z int) int { return z&(gridSide-1)*gridSide + x&(gridSide-1) }

func (g *grid) fill(people []sim.Person) {
	g.people = people
	g.heads, g.next, g.marks = sized(g.heads, gridSide*gridSide), sized(g.next, len(people)), sized(g.marks, (len(people)+63)/64)
	clear(g.heads)
	for i := range people {
		p := &people[i]
		head := &g.heads[cellIndex(cellOf(p.Pos.X+p.Offset.X), cellOf(p.Pos.Z+p.Offset.Z))]
		g.next[i], *head = *head, int32(i+1)
	}
}

func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// around returns, in order, the indices of everyone whom the client might see, and of some farther off.
// The result is valid until the next call.
func (g *grid) around(at outlook) []int32 {
	g.found = g.found[:0]
	if !at.placed {
		return g.found
	}
	reach := at.reach + linger
	west, north := cellOf(at.centre.X-reach), cellOf(at.centre.Z-reach)
	east, south := min(cellOf(at.centre.X+reach), west+gridSide-1), min(cellOf(at.centre.Z+reach), north+gridSide-1)
	for z := north; z <= south; z++ {
		for x := west; x <= east; x++ {
			for n := g.heads[cellIndex(x, z)]; n != 0; n = g.next[n-1] {
				g.mark(int(n - 1))
			}
		}
	}
	if i, ok := slices.BinarySearchFunc(g.people, at.self.ID, byID); ok {
		g.mark(i)
	}
	for i, word := range g.marks {
		for ; word != 0; word &= word - 1 {
			g.found = append(g.found, int32(i*64+bits.TrailingZeros64(word)))
		}
		g.marks[i] = 0
	}
	return g.found
}

func (g *grid) mark(i int) { g.marks[i/64] |= 1 << (i % 64) }

func byID(p sim.Person, id uint32) int { return cmp.Compare(p.ID, id) }
