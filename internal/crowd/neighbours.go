package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

const (
	// A body heeds those in a circle that lies mostly ahead of it, and shrinks in a throng to hold about this many.
	usualNeighbours = 10
	mostNeighbours  = 48
	farthestSight   = 3    // the circle's largest radius, m
	sightAhead      = 0.35 // how far ahead its centre is, in radii

	// Two people whose feet differ in height by less than this are on one floor, m.
	sameLevel = 0.6
)

// neighbour is somebody whom a body heeds.
type neighbour struct {
	*disc
	to   geom.Vec2 // from the body to them
	dist float32
}

// scratch is one worker's memory.
type scratch struct {
	near      []neighbour
	room      [mostNeighbours]neighbour
	obstacles [mostNeighbours]obstacle
}

// look lists those whom a body heeds: near, and behind no wall or floor. Within clear metres it has no wall.
func (c *Crowd) look(w *walker, self *disc, clear float32, s *scratch) []neighbour {
	least := (w.radius + c.widest + 0.1) / (1 - sightAhead) // takes in whoever touches its back
	radius := max(w.sight, least)
	found := c.gather(self, self.pos.Add(w.aim.Scale(sightAhead*radius)), radius, s)
	for found > mostNeighbours && radius > least {
		radius = max(radius*0.6, least)
		found = c.gather(self, self.pos.Add(w.aim.Scale(sightAhead*radius)), radius, s)
	}
	w.sight = min(farthestSight, radius*geom.Sqrt(2*usualNeighbours/float32(usualNeighbours+found)))
	return c.felt(w, self, clear, s)
}

// felt returns those in the scratch who are behind no wall or floor. A closure is no wall.
func (c *Crowd) felt(w *walker, self *disc, clear float32, s *scratch) []neighbour {
	// A real wall between two people puts them at least two insets apart.
	thinnest := 2 * c.mesh.Inset()
	near := s.near[:0]
	for _, n := range s.near {
		n.dist = n.to.Len()
		if n.poly == self.poly || (n.dist < clear+n.clear || n.dist < thinnest) && geom.Abs(n.y-self.y) < sameLevel ||
			geom.Abs(n.y-self.y) < sameLevel+2*n.dist && c.mesh.Open().Sees(w.at, n.point()) {
			near = append(near, n)
		}
	}
	return near
}

// gather fills the scratch with the discs in a circle, as far as they fit, and returns how many there are.
func (c *Crowd) gather(self *disc, centre geom.Vec2, radius float32, s *scratch) (found int) {
	if s.near = s.room[:0]; self.mode == ghost {
		return 0
	}
	c.grid.runs(centre, radius, func(run []disc) {
		for i := range run {
			if d := &run[i]; d.pos.Sub(centre).Len2() < radius*radius && d != self && d.mode != ghost {
				if found < len(s.room) {
					s.room[found] = neighbour{disc: d, to: d.pos.Sub(self.pos)}
				}
				found++
			}
		}
	})
	s.near = s.room[:min(found, len(s.room))]
	return found
}

// Near appends to into the slots of the bodies within radius of p, in plan, that are on its floor:
// about level with it, or up a slope that leads straight there. Walls do not matter.
// The order is arbitrary, but the same on every run.
func (c *Crowd) Near(p navmesh.Point, radius float32, into []int32) []int32 {
	at := p.Pos.Flat()
	near := func(w *walker) bool {
		return w.live && w.at.Pos.Flat().Sub(at).Len2() <= radius*radius &&
			(geom.Abs(w.at.Pos.Y-p.Pos.Y) < 2*sameLevel || c.mesh.Open().Sees(p, w.at))
	}
	reach := radius + c.drift
	c.grid.runs(at, reach, func(run []disc) {
		for i := range run {
			if d := &run[i]; d.slot >= 0 && d.pos.Sub(at).Len2() <= reach*reach {
				if w := &c.walkers[d.slot]; !w.fresh && near(w) {
					into = append(into, d.slot)
				}
			}
		}
	})
	for _, slot := range c.fresh {
		if near(&c.walkers[slot]) {
			into = append(into, slot)
		}
	}
	return into
}
