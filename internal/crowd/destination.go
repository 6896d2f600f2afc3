package crowd

import (
	"weak"

	"github.com/throng-crowd/throng/internal/navmesh"
)

// Destination is a goal that many share, such as an exit: a set of points, of which each body heads
// for the nearest. One search of the whole mesh serves all who have one [View]. It keeps some
// 400 bytes a polygon, so for hundreds of goals on a large level use [Trail]s.
type Destination struct {
	crowd  *Crowd
	points []navmesh.Point
	self   weak.Pointer[Destination]
	open   *navmesh.Field // with nothing closed
}

// NewDestinations makes a destination of each set of points. Each searches the whole mesh, on a core of its own.
func (c *Crowd) NewDestinations(points ...[]navmesh.Point) []*Destination {
	c.tidy()
	made := make([]*Destination, len(points))
	c.pool.For(len(points), 1, func(_, i, _ int) {
		d := &Destination{crowd: c, points: points[i], open: navmesh.SharedField(c.open.mesh, points[i])}
		made[i], d.self = d, weak.Make(d)
	})
	return made
}

func (d *Destination) field(v *View, from navmesh.Point) *navmesh.Field {
	if v = d.crowd.from(v, from); v == d.crowd.open {
		return d.open
	}
	s := searchFor(v, d.self)
	s.once.Do(func() { s.field = navmesh.SharedField(v.mesh, d.points) })
	return s.field
}

// DistanceIn returns how far it is on foot, in metres weighed by their cost, if there is a way in a view; nil is as things stand.
// Only the first to ask in each view waits for a search.
func (d *Destination) DistanceIn(v *View, from navmesh.Point) (metres float32, ok bool) {
	return d.field(v, from).Cost(from)
}
