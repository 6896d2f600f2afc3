package spawnpoint

import (
	"sync"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/spawn"
)

// level is a [spawn.Solids] and a [spawn.Surface] in the level's own coordinates, so that
// the grid stays where it is when an edit moves the level's centre.
type level struct {
	scene      *scene.Scene
	origin     r3.Vec
	box        geom.Box // round the scene
	solids     *scene.BVH
	mesh       *navmesh.Mesh
	component  int32 // the start's
	testHeight float32
	searchers  sync.Pool
}

func newLevel(in Input, s Settings) *level {
	l := &level{
		scene: in.Scene, origin: in.Scene.Origin, box: in.Scene.Bounds(), solids: in.Solids,
		mesh: in.Mesh, component: in.Mesh.Component(in.Start), testHeight: float32(s.TestHeight),
	}
	l.searchers.New = func() any { return navmesh.NewSearcher(in.Mesh) }
	return l
}

func (l *level) point(s spawn.Spot) navmesh.Point {
	return navmesh.Point{Pos: geom.Local(s.At, l.origin), Poly: int32(s.Polygon)}
}

// Hits leaves out undersides, and the tops of a plan's walls, which its author never drew. The back of a
// two-sided face may be a floor, unless it is the bottom of a slab too thin to stand in.
func (l *level) Hits(p orb.Point, into []float64) []float64 {
	var room [16]scene.Hit
	entered := scene.Hit{Mesh: -1} // the last front face
	for _, hit := range l.solids.CastAll(geom.FromPlan(p, l.origin).At(l.box.Max.Y+1), geom.Vec3{Y: -1}, l.box.Size().Y+2, room[:0]) {
		if l.scene.Sheets != nil && l.scene.Meshes[hit.Mesh].Unwalkable {
			continue
		}
		if !hit.Back {
			entered = hit
		} else if !l.twoSided(hit) || hit.Mesh == entered.Mesh && entered.At.Y-hit.At.Y < l.testHeight {
			continue
		}
		into = append(into, hit.At.World(l.origin).Y)
	}
	return into
}

func (l *level) twoSided(hit scene.Hit) bool {
	return l.scene.Materials[l.scene.Meshes[hit.Mesh].Material].DoubleSided
}

func (l *level) Overlaps(centre r3.Vec, radius float64) bool {
	p := geom.Local(centre, l.origin)
	return l.solids.Touches(p, float32(radius)) || l.solids.Inside(p) && !l.inRoom(p)
}

// inRoom reports whether what looks like a solid round a test ball is a room: its faces are
// drawn from within, and people can walk in. A house is often one shell of two-sided faces.
func (l *level) inRoom(centre geom.Vec3) bool {
	feet := centre.Sub(geom.Vec3{Y: l.testHeight})
	_, reached := l.mesh.NearestIn(l.component, feet, navmesh.Reach{Across: 0.01, Vertical: 0.3})
	ceiling, covered := l.solids.Cast(centre, geom.Vec3{Y: 1}, l.box.Size().Y+1)
	return reached && covered && l.twoSided(ceiling)
}

func (l *level) Polygons() int { return l.mesh.Polys() }

func (l *level) Outline(polygon int, into []orb.Point) []orb.Point {
	for _, corner := range l.mesh.Poly(int32(polygon)).Corners {
		into = append(into, corner.Plan(l.origin))
	}
	return into
}

func (l *level) Height(polygon int, p orb.Point) float64 {
	return float64(l.mesh.Height(int32(polygon), geom.FromPlan(p, l.origin))) + l.origin.Y
}

func (l *level) Reachable(polygon int) bool {
	return l.mesh.Poly(int32(polygon)).Component == l.component
}

func (l *level) Snap(p r3.Vec, within float64) (spawn.Spot, bool) {
	at, ok := l.mesh.Nearest(geom.Local(p, l.origin), navmesh.Reach{Across: float32(within), Vertical: float32(within)})
	spot := spawn.Spot{At: at.Pos.World(l.origin), Polygon: int(at.Poly)}
	return spot, ok && r3.Norm(r3.Sub(spot.At, p)) <= within
}

func (l *level) Walk(from, to spawn.Spot, most float64) bool {
	searcher := l.searchers.Get().(*navmesh.Searcher)
	defer l.searchers.Put(searcher)
	return searcher.Within(l.point(from), l.point(to), float32(most))
}
