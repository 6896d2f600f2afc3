package crowd

import (
	"sync/atomic"

	"github.com/throng-crowd/throng/internal/geom"
)

// FarSteps is how many steps a body that is far from every watcher takes as one.
const FarSteps = 20

const (
	// Those in one square of this side, in metres, take their long step together, and so avoid one another in it.
	turnSquare = 48
	// A body returns to full detail so many metres early. That covers a runner's second and its own, and
	// lets it fall into step with its neighbours before anybody sees it.
	approach = 9
	// A watcher who moves further than this in a step, m, may have come upon bodies that are far.
	leap = 0.5
)

// detail says who is at full detail. Everybody else is in one of the turns, which take it in turn to step.
type detail struct {
	turns    [FarSteps]set
	watchers []geom.Vec2

	// A map of the level, in squares.
	corner     geom.Vec2
	side       float32
	wide, deep int
	squares    []watch
	recall     func(worker, from, to int)
}

// watch is how near a square is to a watcher.
type watch uint8

const (
	unwatched watch = iota
	fringe          // whoever is here stays as they are
	watched
)

// set has a bit for each slot. Workers may change the bits of different slots at once.
type set []uint64

func (s set) has(slot int32) bool { return atomic.LoadUint64(&s[slot>>6])>>(slot&63)&1 != 0 }
func (s set) add(slot int32)      { atomic.OrUint64(&s[slot>>6], 1<<(slot&63)) }
func (s set) remove(slot int32)   { atomic.AndUint64(&s[slot>>6], ^(1 << (slot & 63))) }

func (s *set) grow(slots int) { *s = append(*s, make(set, (slots+63)/64-len(*s))...) }

func newDetail(c *Crowd) *detail {
	const mostSquares = 1024 // along a side
	size := c.mesh.Bounds().Size()
	d := &detail{corner: c.mesh.Bounds().Min.Flat(), side: max(4, size.X/mostSquares, size.Z/mostSquares)}
	d.wide, d.deep = int(size.X/d.side)+1, int(size.Z/d.side)+1
	d.squares = make([]watch, d.wide*d.deep)
	d.recall = func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			if w := &c.walkers[slot]; w.live && w.far && d.at(w.at.Pos.Flat()) == watched {
				c.setTurn(w, false)
			}
		}
	}
	return d
}

func (d *detail) square(p geom.Vec2) (x, z int) {
	return min(max(int((p.X-d.corner.X)/d.side), 0), d.wide-1), min(max(int((p.Z-d.corner.Z)/d.side), 0), d.deep-1)
}

func (d *detail) at(p geom.Vec2) watch {
	x, z := d.square(p)
	return d.squares[z*d.wide+x]
}

// SetWatchers says round whom there is full detail, if the settings limit that. Call it before every step.
func (c *Crowd) SetWatchers(watchers []geom.Vec2) {
	d := c.detail
	if d == nil {
		return
	}
	clear(d.squares)
	sudden := false
	for i, p := range watchers {
		d.stamp(p, float32(c.settings.FullDetail)+approach+0.71*d.side)
		sudden = sudden || i >= len(d.watchers) || p.Dist(d.watchers[i]) > leap
	}
	if d.watchers = append(d.watchers[:0], watchers...); sudden {
		c.pool.For(len(c.walkers), 4096, d.recall)
		c.census.stale = true
	}
}

func (d *detail) stamp(p geom.Vec2, radius float32) {
	outer := radius + d.side/2
	left, top := d.square(p.Sub(geom.Vec2{X: outer, Z: outer}))
	right, bottom := d.square(p.Add(geom.Vec2{X: outer, Z: outer}))
	for z := top; z <= bottom; z++ {
		for x := left; x <= right; x++ {
			centre, square := d.corner.Add(geom.Vec2{X: float32(x) + 0.5, Z: float32(z) + 0.5}.Scale(d.side)), &d.squares[z*d.wide+x]
			if dist2 := centre.Sub(p).Len2(); dist2 <= radius*radius {
				*square = watched
			} else if dist2 <= outer*outer {
				*square = max(*square, fringe)
			}
		}
	}
}

// Far reports whether a body is not at full detail.
func (c *Crowd) Far(slot int32) bool { return c.detail != nil && !c.census.near.has(slot) }

// review gives a body that has just moved the detail, and the turn, of where it is.
func (c *Crowd) review(w *walker) {
	switch watch := c.detail.at(w.at.Pos.Flat()); {
	case watch == unwatched, watch == fringe && w.far:
		c.setTurn(w, true)
	case w.far:
		c.setTurn(w, false)
	}
}

func (c *Crowd) setTurn(w *walker, far bool) {
	from := w.at.Pos.Flat().Sub(c.detail.corner).Scale(1.0 / turnSquare)
	turn := uint8(uint(int(from.X)+3*int(from.Z)) % FarSteps)
	if far != w.far || turn != w.turn {
		c.setOf(w).remove(w.slot)
		w.far, w.turn = far, turn
		c.setOf(w).add(w.slot)
	}
}

// setOf returns the set in which a body belongs.
func (c *Crowd) setOf(w *walker) set {
	if w.far {
		return c.detail.turns[w.turn]
	}
	return c.census.near
}
