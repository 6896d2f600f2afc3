package crowd

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// wallCache is the walls near where a body last looked for them.
type wallCache struct {
	from    geom.Vec2
	y       float32
	covered float32   // every wall this near to from is listed
	felt    geom.Vec2 // where it last measured the distance to them
	clear   float32   // and that distance
	count   int32
	walls   [4]navmesh.Wall
}

// wallSight is how far a body looks for walls, in metres.
const wallSight = 3

// rim is how a body lies to the edge of the mesh.
type rim struct {
	clear float32   // no wall is nearer, m
	away  geom.Vec2 // unit, from the nearest wall; zero if none is known
	push  geom.Vec2 // the move that would take a body wider than the mesh's inset out of the real walls, m
}

// along takes from a velocity what would carry a body into the nearest wall within dt seconds.
func (r rim) along(velocity geom.Vec2, dt float32) geom.Vec2 {
	return velocity.Sub(r.away.Scale(min(0, velocity.Dot(r.away)+r.clear/dt)))
}

// cramped reports whether a body has walls on both sides within so many metres.
func (c *Crowd) cramped(w *walker, within float32) bool {
	side := w.aim.Perp().Scale(within)
	_, right := c.meshOf(w).Ray(w.at, w.at.Pos.Flat().Add(side))
	_, left := c.meshOf(w).Ray(w.at, w.at.Pos.Flat().Sub(side))
	return !right && !left
}

func (c *Crowd) feelWalls(w *walker) rim {
	at, cache := w.at.Pos.Flat(), &w.walls
	bulge := max(0, w.radius-c.mesh.Inset())
	r := rim{clear: cache.covered - at.Dist(cache.from)}
	if r.clear < bulge+0.1 && (r.clear < cache.covered || cache.covered == 0) || geom.Abs(w.at.Pos.Y-cache.y) > 0.3 {
		walls, covered := c.meshOf(w).Walls(w.at, wallSight+bulge, cache.walls[:0])
		cache.from, cache.covered, cache.count = at, covered, int32(len(walls))
		cache.y, r.clear = w.at.Pos.Y, covered
	}
	for _, wall := range cache.walls[:cache.count] {
		off := at.Sub(at.OnSegment(wall.From, wall.To))
		d2, reach := off.Len2(), max(r.clear, bulge)
		if d2 >= reach*reach || d2 == 0 || wall.To.Sub(wall.From).Cross(off) < 0 {
			continue
		}
		d := geom.Sqrt(d2)
		away := off.Scale(1 / d)
		if d < r.clear {
			r.clear, r.away = d, away
		}
		if short := bulge - d - max(0, r.push.Dot(away)); short > 0 {
			r.push = r.push.Add(away.Scale(short))
		}
	}
	cache.felt, cache.clear = at, r.clear
	return r
}

// clearAt returns a distance from p within which there is no wall.
func (c *wallCache) clearAt(p geom.Vec2) float32 {
	return max(0, c.clear-geom.Abs(p.X-c.felt.X)-geom.Abs(p.Z-c.felt.Z))
}
