package crowd

import (
	"github.com/throng-crowd/throng/internal/crowd/anticipate"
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
	walls   [4][2]int32 // their ends, as corners of the mesh
}

// wallSight is how far a body looks for walls, in metres.
const wallSight = 3

// cramped reports whether a body has walls on both sides within so many metres. Away leads from the nearest.
func (c *Crowd) cramped(w *walker, within float32, away geom.Vec2) bool {
	side := w.aim.Perp().Scale(within)
	if side.Dot(away) < 0 {
		side = side.Scale(-1)
	}
	if _, open := c.meshOf(w).Ray(w.at, w.at.Pos.Flat().Add(side)); open {
		return false
	}
	_, open := c.meshOf(w).Ray(w.at, w.at.Pos.Flat().Sub(side))
	return !open
}

func (c *Crowd) feelWalls(w *walker, r *anticipate.Rim) {
	at, cache := w.at.Pos.Flat(), &w.walls
	bulge := geom.Max(0, w.radius-c.mesh.Inset())
	*r = anticipate.Rim{Clear: cache.covered - at.Dist(cache.from)}
	if r.Clear < bulge+0.1 && (r.Clear < cache.covered || cache.covered == 0) || geom.Abs(w.at.Pos.Y-cache.y) > 0.3 {
		var room [len(cache.walls)]navmesh.Wall
		walls, covered := c.meshOf(w).Walls(w.at, wallSight+bulge, room[:0])
		for i := range walls {
			cache.walls[i] = walls[i].Ends
		}
		cache.from, cache.covered, cache.count = at, covered, int32(len(walls))
		cache.y, r.Clear = w.at.Pos.Y, covered
	}
	for _, ends := range cache.walls[:cache.count] {
		wall := c.mesh.Wall(ends)
		along := wall.To.Sub(wall.From)
		off := at.Sub(wall.From.Add(along.Scale(min(max(at.Sub(wall.From).Dot(along)/along.Len2(), 0), 1))))
		d2, reach := off.Len2(), max(r.Clear, bulge)
		if d2 >= reach*reach || d2 == 0 || along.Cross(off) < 0 {
			continue
		}
		d := geom.Sqrt(d2)
		away := off.Scale(1 / d)
		if d < r.Clear {
			r.Clear, r.Away = d, away
		}
		if short := bulge - d - geom.Max(0, r.Push.Dot(away)); short > 0 {
			r.Push = r.Push.Add(away.Scale(short))
		}
	}
	cache.felt, cache.clear = at, r.Clear
}

// clearAt returns a distance from p within which there is no wall.
func (c *wallCache) clearAt(p geom.Vec2) float32 {
	return max(0, c.clear-geom.Abs(p.X-c.felt.X)-geom.Abs(p.Z-c.felt.Z))
}
