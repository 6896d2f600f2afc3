package study

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
)

// cells sums the use of each square of the plan. Only those that somebody enters take memory.
type cells struct {
	plan    *record.Plan
	all     map[square]*cell
	touched []*cell // in this window
	ticks   int     // of this window so far
	windows int
}

type square struct{ floor, row, column int32 }

type cell struct {
	square
	visits        int
	ticks, recent uint64 // spent in it by everybody: in all, and in this window
	peak          float64
}

// window is the ticks over which a density is averaged before it counts as a peak.
const window = 5 * perSecond

func newCells(plan *record.Plan) *cells { return &cells{plan: plan, all: map[square]*cell{}} }

func (c *cells) visit(w *walker, at orb.Point, height float64) {
	s := square{int32(c.plan.FloorAt(height)), int32(math.Floor(at[1] / c.plan.Cell)), int32(math.Floor(at[0] / c.plan.Cell))}
	if w.cell == nil || w.cell.square != s {
		if w.cell = c.all[s]; w.cell == nil {
			w.cell = &cell{square: s}
			c.all[s] = w.cell
		}
		w.cell.visits++
	}
	if w.cell.recent == 0 {
		c.touched = append(c.touched, w.cell)
	}
	w.cell.ticks++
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
			if near := c.all[square{middle.floor, middle.row + i/3 - 1, middle.column + i%3 - 1}]; near != nil {
				sum += near.recent
			}
		}
		middle.peak = max(middle.peak, float64(sum)/float64(ticks)/(9*c.plan.Cell*c.plan.Cell))
	}
	for _, touched := range c.touched {
		touched.recent = 0
	}
	c.touched, c.ticks = c.touched[:0], 0
	c.windows++
}

// rows gives the cells by floor, from south to north and from west to east.
func (c *cells) rows(to func(record.Cell)) {
	if c.windows == 0 {
		c.endWindow(c.ticks) // the run was shorter than one
	} else {
		c.endWindow(window)
	}
	for _, s := range slices.SortedFunc(maps.Keys(c.all), func(a, b square) int {
		return cmp.Or(cmp.Compare(a.floor, b.floor), cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	}) {
		cell := c.all[s]
		to(record.Cell{
			Floor: int(s.floor), X: (float64(s.column) + 0.5) * c.plan.Cell, Y: (float64(s.row) + 0.5) * c.plan.Cell,
			Visits: cell.visits, Time: float64(cell.ticks) / perSecond, Peak: cell.peak,
		})
	}
}
