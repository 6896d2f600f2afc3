package spawnpoint

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/spawn"
)

// Version changes whenever the same input would give other points, or other bytes.
const Version = 4

const (
	usualSpacing  = 2.0 // metres
	finestSpacing = 0.1
	mostPoints    = 125_000   // about, where the bake chooses the spacing
	mostRays      = 1_000_000 // likewise
)

// Input is the level to bake.
type Input struct {
	Scene    *scene.Scene
	Solids   *scene.BVH
	Mesh     *navmesh.Mesh
	Start    navmesh.Point
	Workers  int                   // zero is one a core
	Progress func(done, total int) // may be nil
}

// Bake finds the points. To find none is an error that says why.
func Bake(ctx context.Context, in Input, s Settings) (*Set, error) {
	l := newLevel(in, s)
	grid := spawn.Grid{
		Spacing: s.Spacing, NavmeshDistance: s.NavmeshDistance, TestHeight: s.TestHeight, TestRadius: s.TestRadius,
		LayerDistance: s.LayerDistance, Workers: in.Workers, Progress: in.Progress,
	}
	var err error
	if grid.Bounds, err = l.bounds(s.Bounds); err != nil {
		return nil, err
	}
	struck := l.struck(grid.Bounds)
	if grid.Spacing == 0 {
		grid.Spacing = chooseSpacing(grid.Bounds, float64(in.Mesh.Components()[l.component].Area), struck)
	}
	if err := limit.SpawnHits.Check(struck/(grid.Spacing*grid.Spacing), `raise "spacing" under "spawn_points", or narrow its "bounds"`); err != nil {
		return nil, err
	}
	if s.Bounds != nil || len(s.Exclude) > 0 {
		grid.Exclude = s.RulesOut
	}
	baked, err := spawn.Bake(ctx, l, l, grid)
	if err != nil {
		return nil, err
	}
	if len(baked.Points) == 0 {
		return nil, l.explainNoPoints(in.Start, s)
	}

	set := &Set{Spacing: float32(grid.Spacing), Filled: baked.Filled}
	for _, p := range baked.Points {
		set.Points = append(set.Points, Point{l.point(p.Spot), float32(p.Ground)})
	}
	for _, r := range baked.Rejected {
		set.Rejected = append(set.Rejected, Rejection{geom.Local(r.At, l.origin), r.Why})
	}
	return set, nil
}

// bounds returns the rectangle round the navmesh and its inset, as far as it is within the region.
func (l *level) bounds(within *Region) (orb.Bound, error) {
	box := l.mesh.Bounds()
	b := orb.MultiPoint{box.Min.Flat().Plan(l.origin), box.Max.Flat().Plan(l.origin)}.Bound().Pad(float64(l.mesh.Inset()))
	if within == nil || within.Area.Empty() {
		return b, nil
	}
	limit := within.Area.Bound()
	if !b.Intersects(limit) {
		return b, fmt.Errorf(`"bounds" misses the level, which runs from %.1f to %.1f east and from %.1f to %.1f north (north is -z); move it`,
			b.Min[0], b.Max[0], b.Min[1], b.Max[1])
	}
	for axis := range 2 {
		b.Min[axis], b.Max[axis] = max(b.Min[axis], limit.Min[axis]), min(b.Max[axis], limit.Max[axis])
	}
	return b, nil
}

// struck returns about how much surface rays from above meet within a rectangle, in m².
func (l *level) struck(within orb.Bound) (area float64) {
	for i := range l.scene.Meshes {
		m := &l.scene.Meshes[i]
		for t := 0; t < m.Triangles() && scene.Solid(m); t++ {
			a, b, c := m.Triangle(t)
			up := float64(b.Sub(a).Cross(c.Sub(a)).Y) / 2
			if l.scene.Materials[m.Material].DoubleSided {
				up = math.Abs(up)
			}
			box := orb.MultiPoint{a.Flat().Plan(l.origin), b.Flat().Plan(l.origin), c.Flat().Plan(l.origin)}.Bound()
			wide, deep := min(box.Max[0], within.Max[0])-max(box.Min[0], within.Min[0]), min(box.Max[1], within.Max[1])-max(box.Min[1], within.Min[1])
			if up > 0 && wide > 0 && deep > 0 {
				area += min(up, wide*deep)
			}
		}
	}
	return area
}

// chooseSpacing keeps a huge level's bake within bounds, in steps of half a metre.
func chooseSpacing(b orb.Bound, walkable, struck float64) float64 {
	covered := (b.Max[0] - b.Min[0]) * (b.Max[1] - b.Min[1])
	needed := math.Sqrt(max(min(walkable, covered)/mostPoints, covered/mostRays, struck/float64(limit.SpawnHits.Most()-1)))
	return max(usualSpacing, math.Ceil(2*needed)/2)
}

func (l *level) explainNoPoints(start navmesh.Point, s Settings) error {
	const none = "there is nowhere for people to appear: "
	chest := start.Pos.Add(geom.Vec3{Y: float32(s.TestHeight)})
	switch {
	case l.solids.Inside(chest) && !l.inRoom(chest):
		return errors.New(none + `the start is inside a solid; move "start", or if that is a room whose faces point outwards, turn them round or make its material double-sided`)
	case s.Bounds != nil || len(s.Exclude) > 0:
		return errors.New(none + `"bounds" and "exclude" leave none of the floor that can be reached from the start; widen the one, narrow the other or move "start"`)
	}
	return fmt.Errorf(none+`a ball of radius %g m at a height of %g m touches a solid wherever one can walk from the start; lower "test_radius" or "test_height", or move "start"`,
		s.TestRadius, s.TestHeight)
}
