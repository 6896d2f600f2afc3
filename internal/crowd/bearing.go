package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// BearingIn is [Destination.DistanceIn], with the unit direction in which the route starts.
func (d *Destination) BearingIn(v *View, from navmesh.Point) (way geom.Vec2, metres float32, ok bool) {
	return d.field(v, from).Bearing(from)
}
