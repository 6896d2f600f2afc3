package crowd

import (
	"slices"
	"weak"

	"github.com/throng-crowd/throng/internal/navmesh"
)

// Destination is a goal that many share, such as an exit: a set of points, of which each body heads
// for the nearest. One search serves them all, and it follows the closures of the crowd that made it.
type Destination struct {
	points       []navmesh.Point
	mesh         *navmesh.Mesh  // the crowd's
	open, closed *navmesh.Field // with nothing closed, and as things stand
}

// NewDestinations makes a destination of each set of points. Each searches the whole mesh, on a core of its own.
func (c *Crowd) NewDestinations(points ...[]navmesh.Point) []*Destination {
	made := make([]*Destination, len(points))
	c.pool.For(len(points), 1, func(_, i, _ int) {
		made[i] = &Destination{points: points[i], open: navmesh.NewField(c.mesh.Open(), points[i])}
		made[i].obey(c.mesh)
	})
	for _, d := range made {
		c.destinations = append(c.destinations, weak.Make(d))
	}
	return made
}

func (d *Destination) obey(m *navmesh.Mesh) {
	if d.mesh, d.closed = m, d.open; m != m.Open() {
		d.closed = navmesh.NewField(m, d.points)
	}
}

func (d *Destination) field(from navmesh.Point) *navmesh.Field {
	if d.mesh.Closed(from) {
		return d.open
	}
	return d.closed
}

// Distance returns how far it is on foot, in metres weighed by their cost, if there is a way. It needs no search.
func (d *Destination) Distance(from navmesh.Point) (metres float32, ok bool) {
	return d.field(from).Cost(from)
}

// SetClosed makes the crowd obey an overlay of its mesh, from [navmesh.Mesh.Closing]. Everybody looks for a new route.
func (c *Crowd) SetClosed(overlay *navmesh.Mesh) {
	if overlay.Open() != c.mesh.Open() {
		panic("crowd: SetClosed with an overlay of another mesh")
	}
	c.mesh = overlay
	c.router.obey(overlay)
	c.destinations = slices.DeleteFunc(c.destinations, func(p weak.Pointer[Destination]) bool { return p.Value() == nil })
	c.pool.For(len(c.destinations), 1, func(_, i, _ int) {
		if d := c.destinations[i].Value(); d != nil {
			d.obey(overlay)
		}
	})
	for slot := range c.walkers {
		c.walkers[slot].reconsider()
	}
}

// reconsider makes a body forget the walls and the way that it knew.
func (w *walker) reconsider() {
	w.walls = wallCache{}
	switch w.stage {
	case Walking:
		w.lost, w.best, w.stalled = true, 0, 0
	case Unreachable:
		w.stage = unplanned
	}
}

// Mesh returns the mesh with the closures as they stand.
func (c *Crowd) Mesh() *navmesh.Mesh { return c.mesh }

// meshOf returns the mesh on which a body moves.
func (c *Crowd) meshOf(w *walker) *navmesh.Mesh { return c.mesh.For(w.at) }
