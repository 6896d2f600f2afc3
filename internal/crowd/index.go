package crowd

import (
	"math/bits"

	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
)

// census is who takes part in a step, by rising slot, and what the last step made of each for the grid.
type census struct {
	near   set // those at full detail
	living []int32
	stale  bool // the list is

	squares []square // by slot, so that the sort need not read the walkers
	places  []int32  // of the living, and then of the guests: in the grid
	lost    []bool   // of the living: they have just come to need a route
	most    []extremes

	describe, finish func(worker, from, to int)
}

// extremes is the greatest that one worker has seen.
type extremes struct {
	radius, step float32  // m
	_            [56]byte // keeps the next worker's on another line of the cache
}

// Living returns the slots of those at full detail, and of the others whose turn the last step was, in order, and readies the crowd for many calls of [Crowd.Near].
// It must be called alone, and the next call may change the list.
func (c *Crowd) Living() []int32 {
	if len(c.fresh) > mostFresh {
		c.index()
	}
	s := &c.census
	if s.stale {
		s.living, s.stale = s.living[:0], false
		for i, word := range s.near {
			if c.detail != nil {
				word |= c.detail.turns[c.tick%FarSteps][i]
			}
			for ; word != 0; word &= word - 1 {
				s.living = append(s.living, int32(64*i+bits.TrailingZeros64(word)))
			}
		}
	}
	return s.living
}

// reserve makes room for every slot, and so many guests.
func (c *Crowd) reserve(guests int) {
	s, n := &c.census, len(c.walkers)+guests
	s.near.grow(len(c.walkers))
	for i := 0; c.detail != nil && i < FarSteps; i++ {
		c.detail.turns[i].grow(len(c.walkers))
	}
	s.living, s.stale = make([]int32, 0, len(c.walkers)), true
	s.squares = append(s.squares, make([]square, len(c.walkers)-len(s.squares))...)
	s.places, s.lost, s.most = make([]int32, n), make([]bool, n), make([]extremes, c.pool.Workers())
	s.describe, s.finish = c.describe, c.grid.finish
	c.grid.level = c.mesh.Bounds().Size().Flat()
	c.grid.reserve(n)
}

// index builds the grid from the bodies as they stand, and notes who needs a route.
func (c *Crowd) index() {
	for _, slot := range c.fresh {
		c.walkers[slot].fresh = false
	}
	if c.fresh = c.fresh[:0]; c.live+len(c.guests) > len(c.census.places) {
		c.reserve(2 * len(c.guests))
	}
	s, living := &c.census, c.Living()
	n := len(living) + len(c.guests)
	c.grid.fit(n)
	for i, slot := range living {
		s.places[i] = c.grid.cellOf(s.squares[slot])
	}
	for i, g := range c.guests {
		s.places[len(living)+i] = c.grid.cellOf(squareOf(g.At.Pos.Flat()))
	}
	c.grid.sort(s.places[:n])
	clear(s.most)
	c.pool.For(len(living), c.pool.Chunk(n, 128, 2048), s.describe)
	var most extremes
	for i := range s.most {
		most.radius, most.step = max(most.radius, s.most[i].radius), max(most.step, s.most[i].step)
	}
	for i, lost := range s.lost[:len(living)] {
		if lost {
			c.router.queue = append(c.router.queue, living[i])
		}
	}
	for i, g := range c.guests {
		seen := anticipate.Other{Pos: g.At.Pos.Flat(), Vel: g.Vel, Radius: g.Radius, Mode: anticipate.Guest}
		c.grid.discs[s.places[len(living)+i]] = disc{Other: seen, y: g.At.Pos.Y, poly: g.At.Poly, slot: -1}
		most.radius = max(most.radius, g.Radius)
	}
	c.pool.For(n, 2048, s.finish)
	// Sliding along a wall can add to a step as much again.
	c.widest, c.drift = most.radius, 2*most.step
}

// ahead is how many bodies a loop fetches before it comes to them.
const ahead = 6

func (c *Crowd) describe(worker, from, to int) {
	s, most := &c.census, &c.census.most[worker]
	for i := from; i < to; i++ {
		if i+ahead < to {
			dense.Fetch(&c.walkers[s.living[i+ahead]])
			dense.Fetch(&c.grid.discs[s.places[i+ahead]])
		}
		w := &c.walkers[s.living[i]]
		s.lost[i] = w.needsRoute()
		w.show(&c.grid.discs[s.places[i]])
		if w.radius > most.radius {
			most.radius = w.radius
		}
		if w.top, w.dt = w.topSpeed(), c.dt; w.far {
			w.dt *= float32(w.stride)
		}
		if w.top*w.dt > most.step {
			most.step = w.top * w.dt
		}
	}
}

// show fills in what others see of a body.
func (w *walker) show(d *disc) {
	d.Pos, d.Vel, d.Aim, d.Goal, d.Left, d.Radius = w.at.Pos.Flat(), w.vel, geom.Vec2{}, w.end.Pos.Flat(), 0, w.radius
	d.y, d.clear, d.poly, d.slot = w.at.Pos.Y, w.walls.clearAt(w.at.Pos.Flat()), w.at.Poly, w.slot
	switch {
	case w.intent.Ghost:
		d.Mode = anticipate.Ghost
	case w.intent.Pinned:
		d.Mode = anticipate.Pinned
	case w.intent.Go && w.stage == Walking, w.intent.Steer != geom.Vec2{}:
		d.Mode, d.Aim, d.Left = anticipate.Going, w.aim, w.left()
	case w.stage == Arrived:
		d.Mode = anticipate.Settled
	default:
		d.Mode = anticipate.Standing
	}
}
