package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
)

// cells sums the use of each square of the plan. They come in blocks, so that a step into the
// next square seldom needs a look-up. Only the blocks that somebody enters take memory.
type cells struct {
	plan    *record.Plan
	blocks  map[square]*block // by their first square
	touched []*cell           // in this window
	ticks   int               // of this window so far
	windows int
}

type square struct{ floor, row, column int32 }

const blockSide = 8

type block struct {
	first square
	cells [blockSide * blockSide]cell
}

type cell struct {
	square
	recent uint32 // ticks spent in it by everybody in this window
	ticks  uint64 // and in those before
	visits int
	peak   float64
	block  *block
}

// window is the ticks over which a density is averaged before it counts as a peak.
const window = 5 * perSecond

func newCells(plan *record.Plan) *cells { return &cells{plan: plan, blocks: map[square]*block{}} }

// find returns a square's cell, or nil if nobody has been in its block. It is quick if that is near's, which may be nil.
func (c *cells) find(s square, near *cell) *cell {
	var b *block
	if first := s.firstOfBlock(); near != nil && near.block.first == first {
		b = near.block
	} else if b = c.blocks[first]; b == nil {
		return nil
	}
	return &b.cells[(s.row-b.first.row)*blockSide+s.column-b.first.column]
}

func (s square) firstOfBlock() square {
	return square{s.floor, s.row &^ (blockSide - 1), s.column &^ (blockSide - 1)}
}

func (c *cells) add(s square) *cell {
	b := &block{first: s.firstOfBlock()}
	for i := range int32(len(b.cells)) {
		b.cells[i] = cell{square: square{s.floor, b.first.row + i/blockSide, b.first.column + i%blockSide}, block: b}
	}
	c.blocks[b.first] = b
	return c.find(s, &b.cells[0])
}

func (c *cells) visit(w *walker, at orb.Point, height float64) {
	s := square{int32(c.plan.FloorAt(height)), int32(math.Floor(at[1] / c.plan.Cell)), int32(math.Floor(at[0] / c.plan.Cell))}
	if w.cell == nil || w.cell.square != s {
		if w.cell = c.find(s, w.cell); w.cell == nil {
			w.cell = c.add(s)
		}
		w.cell.visits++
	}
	if w.cell.recent == 0 {
		c.touched = append(c.touched, w.cell)
	}
	w.cell.recent++
}

func (c *cells) endTick() {
	if c.ticks++; c.ticks == window {
		c.endWindow(window)
	}
}

func (c *cells) endWindow(ticks int) {
	for _, middle := range c.touched {
		var sum uint64
		for i := range int32(9) {
			if near := c.find(square{middle.floor, middle.row + i/3 - 1, middle.column + i%3 - 1}, middle); near != nil {
				sum += uint64(near.recent)
			}
		}
		middle.peak = max(middle.peak, float64(sum)/float64(ticks)/(9*c.plan.Cell*c.plan.Cell))
	}
	for _, touched := range c.touched {
		touched.ticks, touched.recent = touched.ticks+uint64(touched.recent), 0
	}
	c.touched, c.ticks = c.touched[:0], 0
	c.windows++
}

// rows gives the cells that were entered by floor, from south to north and from west to east.
func (c *cells) rows(to func(record.Cell)) {
	if c.windows == 0 {
		c.endWindow(c.ticks) // the run was shorter than one
	} else {
		c.endWindow(window)
	}
	var entered []*cell
	for _, b := range c.blocks {
		for i := range b.cells {
			if b.cells[i].visits > 0 {
				entered = append(entered, &b.cells[i])
			}
		}
	}
	slices.SortFunc(entered, func(a, b *cell) int {
		return cmp.Or(cmp.Compare(a.floor, b.floor), cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	})
	for _, cell := range entered {
		to(record.Cell{
			Floor: int(cell.floor), X: (float64(cell.column) + 0.5) * c.plan.Cell, Y: (float64(cell.row) + 0.5) * c.plan.Cell,
			Visits: cell.visits, Time: float64(cell.ticks) / perSecond, Peak: cell.peak,
		})
	}
}
