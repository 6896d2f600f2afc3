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
	// One who is hindered takes only so many as one, or a door would pass a third as many. It divides FarSteps.
	shortSteps = 4
	// A body returns to full detail so many metres early. That covers a runner's second and its own, and
	// lets it fall into step with its neighbours before anybody sees it.
	approach = 9
	// A watcher who moves further than this in a step, m, may come upon bodies before their turn.
	leap = (approach - 2.0) / FarSteps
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
		// A watcher in a vehicle needs this in every step, so it reads few walkers.
		for slot := from; slot < to; slot++ {
			if w := &c.walkers[slot]; d.at(c.census.squares[slot].centre()) == watched && w.live && w.far {
				c.setTurn(w, 1)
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

// LimitsDetail reports whether any body can be far.
func (c *Crowd) LimitsDetail() bool { return c.detail != nil }

// Far reports whether a body is not at full detail.
func (c *Crowd) Far(slot int32) bool { return c.detail != nil && !c.census.near.has(slot) }

// Stride returns how many steps a body takes as one: at most [FarSteps], and one at full detail.
func (c *Crowd) Stride(slot int32) uint32 {
	if !c.Far(slot) {
		return 1
	}
	return uint32(c.walkers[slot].stride)
}

// review gives a body that has just moved the detail, and the turn, of where it is.
func (c *Crowd) review(w *walker) {
	switch watch := c.detail.at(w.at.Pos.Flat()); {
	case watch == watched, watch == fringe && !w.far:
		if w.far {
			c.setTurn(w, 1)
		}
	case w.hindered():
		c.setTurn(w, shortSteps)
	case !w.far || uint8(c.tick%FarSteps) == w.turn: // at another time, its next step would come early
		c.setTurn(w, FarSteps)
	}
}

// hindered reports whether a body walks in a throng, or is held back.
func (w *walker) hindered() bool {
	const (
		throng = 2   // m: its sight at about one person to a square metre
		crawl  = 0.4 // of its speed
	)
	slow := crawl * w.intent.Speed
	return w.stage == Walking && w.intent.Go && (w.sight < throng || w.vel.Len2() < slow*slow)
}

// setTurn has a body take so many steps as one. Whatever their strides, those in one square all step in its turn.
func (c *Crowd) setTurn(w *walker, stride uint8) {
	from := w.at.Pos.Flat().Sub(c.detail.corner).Scale(1.0 / turnSquare)
	turn := uint8(uint(int(from.X)+3*int(from.Z)) % FarSteps)
	if stride != w.stride || turn != w.turn {
		c.inSets(w, set.remove)
		w.far, w.stride, w.turn = stride > 1, stride, turn
		c.inSets(w, set.add)
	}
}

// inSets adds a body to the sets in which it belongs, or removes it.
func (c *Crowd) inSets(w *walker, change func(set, int32)) {
	if !w.far {
		change(c.census.near, w.slot)
		return
	}
	for turn := w.turn % w.stride; turn < FarSteps; turn += w.stride {
		change(c.detail.turns[turn], w.slot)
	}
}
