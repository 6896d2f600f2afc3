package crowd

import (
	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/dense"
	"github.com/throng-crowd/throng/internal/geom"
)

// anticipator is one worker of the default model. It asks the mesh and the grid all that package
// anticipate needs to know of some bodies, has their velocities worked out together, and moves them.
type anticipator struct {
	*Crowd
	anticipate.Batch
	movers  [anticipate.BatchSize]*walker
	catch   catch
	farOnly bool
	walled  [anticipate.BatchSize][anticipate.MostNeighbours]anticipate.Other // see roomBeside
}

func newAnticipate(c *Crowd) model { return anticipateFor(c, false) }

// anticipateFor returns the model for everybody, or only for those who are far from every watcher.
func anticipateFor(c *Crowd, farOnly bool) model {
	workers := make([]anticipator, c.pool.Workers())
	for i := range workers {
		workers[i].Crowd, workers[i].farOnly = c, farOnly
	}
	return &stepper{c, func(worker, from, to int) { workers[worker].move(from, to) }}
}

func (a *anticipator) move(from, to int) {
	discs, n := a.grid.discs, 0
	for i := from; i < to; i++ {
		if i+ahead < len(discs) {
			a.fetchForStep(max(0, discs[i+ahead].slot))
		}
		if slot := discs[i].slot; slot >= 0 && (!a.farOnly || a.walkers[slot].dt != a.dt) && a.prepare(n, slot, int32(i)) {
			n++
		}
		if n == len(a.movers) || i+1 == to {
			a.finish(n)
			n = 0
		}
	}
}

func (c *Crowd) fetchForStep(slot int32) {
	if c.Fetch(slot); c.Far(slot) { // so long a step nearly always needs these too
		dense.Fetch(&c.paths[slot])
		dense.Fetch(&c.census.squares[slot])
	}
}

// prepare fills a place in the batch, if the body can move at all.
func (a *anticipator) prepare(place int, slot, disc int32) bool {
	w, b := &a.walkers[slot], &a.Bodies[place]
	speed := a.wish(w, slot)
	if w.intent.Pinned {
		a.advance(w, geom.Vec2{})
		return false
	}
	a.feelWalls(w, &b.Rim)
	near := a.look(w, disc, b.Clear, &a.catch)
	b.Touching, b.Close = a.list(place, w, speed, near)
	a.movers[place], a.Counts[place] = w, int32(len(near))
	b.Vel, b.Manner, b.Walking, b.Stalled = w.vel, w.manner, flag(w.stage == Walking), w.stalled
	b.Pos, b.Aim, b.Target, b.Goal = w.at.Pos.Flat(), w.aim, w.target, w.end.Pos.Flat()
	b.Speed, b.Liking, b.Rest, b.Bend, b.Radius = speed, w.intent.Speed, w.rest, float32(w.bend), w.radius
	b.Walled, b.Apart, b.Dt = anticipate.Roomy, w.apart(), w.dt
	if b.Close > 0 && b.Clear < w.radius && a.cramped(w, w.radius, b.Away) {
		b.Walled = anticipate.SingleFile
	} else if w.manner.Impatience >= 1 && b.Clear < 2*w.radius && a.cramped(w, 2*w.radius, b.Away) {
		b.Walled = anticipate.Cramped
	}
	return true
}

// list puts a body's neighbours in the batch, those who touch it first, and then those who are close.
func (a *anticipator) list(place int, w *walker, speed float32, near []int32) (touching, closeBy int32) {
	list, at := &a.Batch.Near[place], w.at.Pos.Flat()
	closeness := anticipate.Closeness(w.radius+a.widest, speed)
	for k, i := range near {
		n := &a.grid.discs[i]
		other := &n.Other
		if n.Mode != anticipate.Going && n.clear < w.radius+n.Radius {
			other = &a.walled[place][k]
			*other = n.Other
			other.Room = a.roomBeside(w, n)
		}
		// The first of each later class makes way. Done by arithmetic, since no branch here could be foreseen.
		dist2, touch := n.Pos.Sub(at).Len2(), w.radius+n.Radius+anticipate.Touching
		touches, isClose := int32(flag(dist2 < touch*touch)), int32(flag(dist2 <= closeness*closeness))
		second := int32(k) + isClose*(closeBy-int32(k))
		first := second + touches*(touching-second)
		list[k] = list[second]
		list[second] = list[first]
		list[first] = other
		touching, closeBy = touching+touches, closeBy+isClose
	}
	return touching, closeBy
}

func (a *anticipator) finish(n int) {
	a.Batch.Step(n)
	for i, w := range a.movers[:n] {
		b := &a.Bodies[i]
		if w.manner = b.Manner; b.Walking == 0 && w.stage == Walking {
			w.arrive(true)
		}
		a.advance(w, b.Vel)
	}
}

func flag(set bool) (f anticipate.Flag) {
	if set {
		f = 1
	}
	return f
}

// roomBeside returns the side on which a body can pass somebody who stands, if there is just one: 1 right, −1 left.
func (c *Crowd) roomBeside(w *walker, n *disc) float32 {
	if n.Pos.Sub(w.at.Pos.Flat()).Dot(w.aim) <= 0 {
		return 0
	}
	side := w.aim.Perp().Scale(w.radius + n.Radius)
	_, right := c.mesh.Ray(n.point(), n.Pos.Add(side))
	_, left := c.mesh.Ray(n.point(), n.Pos.Sub(side))
	return float32(flag(right) - flag(left))
}

// apart returns the unit vector to anybody who stands on the very same spot. Nearly everybody has their own.
func (w *walker) apart() geom.Vec2 { return compass[w.id%uint32(len(compass))] }

var compass = func() (points [128]geom.Vec2) {
	const goldenAngle = 2.39996
	for i := range points {
		points[i] = geom.Facing(float32(i) * goldenAngle)
	}
	return points
}()
