package crowd

import (
	"github.com/throng-crowd/throng/internal/crowd/anticipate"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	// A body heeds those in a circle that lies mostly ahead of it, and shrinks in a throng to hold about this many.
	usualNeighbours = 10
	farthestSight   = 3    // the circle's largest radius, m
	sightAhead      = 0.35 // how far ahead its centre is, in radii

	// Two people whose feet differ in height by less than this are on one floor, m.
	sameLevel = 0.6
)

// look lists the discs that a body heeds: near, and behind no wall or floor. Within clear metres it has no wall.
func (c *Crowd) look(w *walker, self int32, clear float32, in *catch) []int32 {
	least := (w.radius + c.widest + 0.1) * (1 / (1 - sightAhead)) // takes in whoever touches its back
	radius := geom.Max(w.sight, least)
	for {
		if c.grid.within(w.at.Pos.Flat().Add(w.aim.Scale(sightAhead*radius)), radius, in); in.found <= mostCaught || radius <= least {
			break
		}
		radius = max(radius*0.6, least)
	}
	w.sight = geom.Min(farthestSight, radius*geom.Sqrt(2*usualNeighbours/float32(usualNeighbours+in.found-1)))
	return c.felt(w, self, clear, in)
}

// felt returns the others in a catch who are behind no wall or floor. A closure is no wall.
func (c *Crowd) felt(w *walker, self int32, clear float32, in *catch) []int32 {
	if w.intent.Ghost {
		return nil
	}
	// A real wall between two people puts them at least two insets apart.
	at, thinnest, kept := w.at.Pos.Flat(), 2*c.mesh.Inset(), 0
	for _, i := range in.discs[:min(in.found, mostCaught)] {
		n := &c.grid.discs[i]
		dist2, rise, open := n.Pos.Sub(at).Len2(), n.y-w.at.Pos.Y, clear+n.clear
		// One branch that nearly always goes the same way is far quicker than several that do not.
		plain := (flag(dist2 < open*open)|flag(dist2 < thinnest*thinnest))&flag(rise*rise < sameLevel*sameLevel) | flag(n.poly == w.at.Poly)
		if plain != 0 || geom.Abs(rise) < sameLevel+2*geom.Sqrt(dist2) && c.sees(w, n, dist2) {
			in.discs[kept] = i
			kept += int(flag(i != self))
		}
	}
	return in.discs[:min(kept, anticipate.MostNeighbours)]
}

// glimpses is those whom a body has lately looked at round a corner: one more than the slot, negative if it saw nothing.
type glimpses [4]int32

// sees reports whether no wall hides a neighbour. Unless they are within a stride, the answer holds for a few steps.
func (c *Crowd) sees(w *walker, n *disc, dist2 float32) bool {
	const steps, stride = 4, 1
	if w.glimpsed != uint8((c.tick+w.id)/steps) {
		w.glimpsed, w.glimpses = uint8((c.tick+w.id)/steps), glimpses{}
	}
	if dist2 > stride*stride && n.slot >= 0 {
		for i, known := range w.glimpses {
			if known == 0 {
				known = n.slot + 1
				if !c.open.mesh.Sees(w.at, n.point()) {
					known = -known
				}
				w.glimpses[i] = known
			}
			if known == n.slot+1 || known == -n.slot-1 {
				return known > 0
			}
		}
	}
	return c.open.mesh.Sees(w.at, n.point())
}

// Near appends to into the slots of the bodies within radius of p, in plan, that are on its floor:
// about level with it, or up a slope that leads straight there. Walls do not matter.
// The order is arbitrary, but the same on every run.
func (c *Crowd) Near(p navmesh.Point, radius float32, into []int32) []int32 {
	at := p.Pos.Flat()
	near := func(w *walker) bool {
		return w.live && w.at.Pos.Flat().Sub(at).Len2() <= radius*radius &&
			(geom.Abs(w.at.Pos.Y-p.Pos.Y) < 2*sameLevel || c.open.mesh.Sees(p, w.at))
	}
	reach := min(radius+c.drift, bias/2)
	first, second := c.grid.blocks(at, reach)
	for _, b := range [...]block{first, second} {
		for row := 0; row < b.rows && b.from < b.to; row++ {
			for i, to := c.grid.run(b, row); i < to; i++ {
				if d := &c.grid.discs[i]; d.slot >= 0 && d.Pos.Sub(at).Len2() <= reach*reach {
					if w := &c.walkers[d.slot]; !w.fresh && near(w) {
						into = append(into, d.slot)
					}
				}
			}
		}
	}
	for _, slot := range c.fresh {
		if near(&c.walkers[slot]) {
			into = append(into, slot)
		}
	}
	return into
}
