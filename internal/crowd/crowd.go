// Package crowd moves bodies over a navmesh, round one another and round the players.
//
// Put a body in a slot with [Crowd.Add], say what it wants through [Crowd.Intent], and call
// [Crowd.Step]. The crowd finds the routes by itself; [Crowd.Status] tells how each is getting on.
//
// A step first copies what others can see of each body into a grid. Every body then reads only
// that copy and writes only itself, so the result is the same on any number of threads.
package crowd

import (
	"slices"
	"weak"

	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/parallel"
)

// Crowd is the bodies on one mesh. Between steps, any number of goroutines may read it, and
// write the intents of different slots; everything else must be called alone.
type Crowd struct {
	mesh     *navmesh.Mesh // with the closures as they stand
	pool     *parallel.Pool
	model    model
	settings Settings

	walkers []walker // by slot
	paths   []path   // by slot; apart, since a step seldom needs them
	live    int
	guests  []Guest
	router  router

	open, real *View // with nothing closed, and as things stand
	views      map[string]weak.Pointer[View]

	census census
	detail *detail  // nil if everybody is at full detail
	ended  []Status // by slot: see [Crowd.Ended]
	grid   grid
	fresh  []int32 // slots filled since the grid was built
	drift  float32 // the furthest that anyone can be from where the grid has them
	widest float32 // the largest radius in the grid

	tick uint32
	dt   float32
	turn geom.Vec2 // the cosine and sine of the most that a body turns in a step
}

// Body is how somebody enters the crowd.
type Body struct {
	ID      uint32
	At      navmesh.Point
	Vel     geom.Vec2
	Heading float32
	Radius  float32 // metres
}

// Guest is a body that something else moves: a player. Others avoid it, and cannot push it.
type Guest struct {
	At     navmesh.Point
	Vel    geom.Vec2
	Radius float32
}

// walker is all that the crowd knows of one body. In this order, its fields fill five lines of the processor's cache.
type walker struct {
	at     navmesh.Point
	vel    geom.Vec2
	rise   float32   // m/s upwards, smoothed
	grade  float32   // metres of rise a metre walked, smoothed
	facing geom.Vec2 // unit
	radius float32
	id     uint32
	slot   int32
	dt     float32 // of this step
	top    float32 // bounds its speed in it

	live, fresh bool
	far         bool  // from every watcher
	turn        uint8 // in which it then steps

	intent Intent
	view   *View
	plan
	manner   anticipate.Manner
	sight    float32 // the radius that last held about the right number of neighbours
	walls    wallCache
	glimpses glimpses
	glimpsed uint8 // counts the spells for which its glimpses hold
	queued   bool  // the slot is in the router's queue, whoever holds it by now
	stride   uint8 // if it is far, how many steps it takes as one
}

// New returns an empty crowd with that many slots. The pool may be nil.
func New(m *navmesh.Mesh, s Settings, capacity int, pool *parallel.Pool) *Crowd {
	if s == (Settings{}) {
		s.SetDefaults()
	}
	c := &Crowd{settings: s, mesh: m, pool: pool}
	c.open, c.views = newView(m.Open()), map[string]weak.Pointer[View]{}
	c.SetClosed(m)
	if s.FullDetail > 0 {
		c.detail = newDetail(c)
	}
	c.model = s.model(c)
	c.router.start(c)
	c.Grow(capacity)
	return c
}

// Grow raises the number of slots to at least capacity. Pointers from [Crowd.Intent] go stale.
func (c *Crowd) Grow(capacity int) {
	c.walkers, c.ended, c.paths = dense.Grow(c.walkers, capacity), dense.Grow(c.ended, capacity), dense.Grow(c.paths, capacity)
	c.router.queue = slices.Grow(c.router.queue, len(c.walkers)-len(c.router.queue))
	c.fresh = slices.Grow(c.fresh, mostFresh+len(c.walkers)/8)
	c.reserve(roomForGuests)
	c.index()
}

// Slots returns the number of slots, full or empty.
func (c *Crowd) Slots() int { return len(c.walkers) }

// Len returns the number of bodies.
func (c *Crowd) Len() int { return c.live }

// mostFresh bounds the list that [Crowd.Near] must search without the grid, except while a multitude enters.
const mostFresh = 256

// Add puts a body, which wants nothing yet, in an empty slot.
func (c *Crowd) Add(slot int32, b Body) {
	w := &c.walkers[slot]
	if w.live {
		panic("crowd: Add to a slot that is in use")
	}
	if len(c.fresh) >= max(mostFresh, c.live/8) {
		c.index()
	}
	if !w.fresh {
		c.fresh = append(c.fresh, slot)
	}
	*w = walker{
		at: b.At, vel: b.Vel, facing: geom.Facing(b.Heading), radius: b.Radius, id: b.ID, slot: slot,
		live: true, fresh: true, queued: w.queued, sight: farthestSight,
	}
	c.live++
	c.census.near.add(slot)
	c.census.squares[slot] = squareOf(b.At.Pos.Flat())
	c.census.stale, c.ended[slot] = true, Idle
}

// Remove empties a slot.
func (c *Crowd) Remove(slot int32) {
	if !c.walkers[slot].live {
		panic("crowd: Remove from a slot that is empty")
	}
	w := &c.walkers[slot]
	w.live, w.intent, w.to, w.view = false, Intent{}, nil, nil // an empty slot keeps no search in memory
	c.live--
	c.inSets(w, set.remove)
	c.census.stale = true
}

// SetRadius changes the room that a body takes.
func (c *Crowd) SetRadius(slot int32, radius float32) { c.walkers[slot].radius = radius }

// SetGuests replaces the guests with a copy of these.
func (c *Crowd) SetGuests(guests []Guest) { c.guests = append(c.guests[:0], guests...) }

// Fetch is for a body that will be asked about in a moment; see [dense.Fetch].
func (c *Crowd) Fetch(slot int32) { dense.Fetch(&c.walkers[slot]) }

// At returns where a body is.
func (c *Crowd) At(slot int32) navmesh.Point { return c.walkers[slot].at }

// Vel returns a body's velocity. Its Y is smoothed over the steps of a stair.
func (c *Crowd) Vel(slot int32) geom.Vec3 { return c.walkers[slot].vel.At(c.walkers[slot].rise) }

// Heading returns the way that a body faces; see [geom.Vec2.Heading].
func (c *Crowd) Heading(slot int32) float32 { return c.walkers[slot].facing.Heading() }

// Facing returns the way that a body faces, as a unit vector.
func (c *Crowd) Facing(slot int32) geom.Vec2 { return c.walkers[slot].facing }

// Radius returns the room that a body takes.
func (c *Crowd) Radius(slot int32) float32 { return c.walkers[slot].radius }

// Step moves everybody by dt seconds, which should be at most a tenth.
func (c *Crowd) Step(dt float32) {
	if dt != c.dt {
		turn := geom.Facing(min(turnRate*dt, 1.5))
		c.dt, c.turn = dt, geom.Vec2{X: turn.Z, Z: turn.X}
	}
	c.tick++
	c.census.stale = c.census.stale || c.detail != nil
	c.index()
	c.router.run()
	c.model.step()
}
