package spawn

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// Solids is a level's collision geometry. Several goroutines call it at once.
type Solids interface {
	// Hits appends the height of every surface on the vertical line through p, top first.
	Hits(p orb.Point, into []float64) []float64
	// Overlaps reports whether the ball lies inside a solid or touches one.
	Overlaps(centre r3.Vec, radius float64) bool
}

// Surface is a navmesh: where people can stand, as convex polygons. Several goroutines call it at once.
type Surface interface {
	// Polygons returns how many polygons there are.
	Polygons() int
	// Outline appends a polygon's corners, in order round it.
	Outline(polygon int, into []orb.Point) []orb.Point
	// Height returns the height of a polygon at a point within it.
	Height(polygon int, p orb.Point) float64
	// Reachable reports whether a complete path joins the polygon to the start.
	Reachable(polygon int) bool
	// Snap returns the spot nearest to p, unless there is none within the distance.
	Snap(p r3.Vec, within float64) (Spot, bool)
	// Walk reports whether there is a path between the spots of at most that horizontal length.
	Walk(from, to Spot, most float64) bool
}

// Spot is a position on a [Surface].
type Spot struct {
	At      r3.Vec
	Polygon int
}

// Point is a spot at which people may appear.
type Point struct {
	Spot
	Ground float64 // the walkable ground that it stands for, m²
	Zone   int     // the caller's to set, from zero up; see [Spawner.SetZone]
}

// Reason is why a hit did not become a point. Later versions may add reasons after these.
type Reason uint8

// The reasons, in the order in which they are tested.
const (
	OffNavmesh  Reason = iota // not near the walkable surface
	InsideSolid               // in a solid, or touching one, at test height
	Unreachable               // no complete path to the start
	Excluded                  // ruled out by [Grid.Exclude]
	TooClose                  // too close under the last point kept on the same ray
)

// String returns a name such as "off_navmesh".
func (r Reason) String() string {
	names := [...]string{"off_navmesh", "inside_solid", "unreachable", "excluded", "too_close"}
	if int(r) >= len(names) {
		return fmt.Sprintf("Reason(%d)", r)
	}
	return names[r]
}

// Rejection is a hit that did not become a point.
type Rejection struct {
	At  r3.Vec
	Why Reason
}

// Grid says how to look for points. Lengths are in metres.
type Grid struct {
	Bounds          orb.Bound // what the grid covers
	Spacing         float64   // between rays, which stand at its odd half multiples
	NavmeshDistance float64   // how far from the surface a hit may lie
	TestHeight      float64   // of the centre of the ball that must be clear of solids
	TestRadius      float64   // of that ball; keep it below the surface's inset from walls
	LayerDistance   float64   // the least drop between two points on one ray

	Exclude  func(p r3.Vec) bool   // where no point may lie; may be nil; called from several goroutines
	Workers  int                   // goroutines; zero is one a core. The result does not depend on it
	Progress func(done, total int) // may be nil; never called twice at once
}

// Baked is the outcome of [Bake].
type Baked struct {
	Points   []Point
	Filled   int // how many of the points, at the end of the list, fill gaps that the grid left
	Rejected []Rejection
}

// mostRays is the size of the largest grid that [Bake] accepts.
const mostRays = 1 << 24

// Bake casts a ray down from each node of a grid and judges every hit, top first. Then it adds
// points until every reachable spot, if it is within the bounds, not excluded and clear of
// solids, has one within 1.5 spacings on foot. A grid of over 16 million rays is an error.
func Bake(ctx context.Context, solids Solids, surface Surface, grid Grid) (*Baked, error) {
	if !(grid.Spacing > 0) || grid.Bounds.IsEmpty() {
		return nil, errors.New("spawn: a grid needs bounds, and a spacing above zero")
	}
	wide, deep := grid.Bounds.Max[0]-grid.Bounds.Min[0], grid.Bounds.Max[1]-grid.Bounds.Min[1]
	if rays := (wide/grid.Spacing + 2) * (deep/grid.Spacing + 2); !(rays <= mostRays) {
		return nil, fmt.Errorf("a spacing of %g m over %.0f by %.0f m is %.0f rays, and the most is %d; raise the spacing or narrow the bounds",
			grid.Spacing, wide, deep, rays, mostRays)
	}
	b := &baker{Grid: grid, solids: solids, surface: surface, squares: newLattice(grid.Bounds, grid.Spacing)}
	b.total = b.squares.rows + surface.Polygons()
	if err := b.castRays(ctx); err != nil {
		return nil, err
	}
	if err := b.fillGaps(ctx); err != nil {
		return nil, err
	}
	return &b.out, nil
}

type baker struct {
	Grid
	solids  Solids
	surface Surface
	squares lattice // each has a ray at its centre
	out     Baked

	first []int32 // by square: one more than the index of a point in it, or zero
	next  []int32 // by point: likewise, the next in its square

	reporting   sync.Mutex
	done, total int
}

// each calls job for every index below n, on all workers. A job writes only its own results.
func (b *baker) each(ctx context.Context, n int, job func(i int)) error {
	workers := b.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	var next atomic.Int64
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				job(i)
				b.report()
			}
		})
	}
	running.Wait()
	return ctx.Err()
}

func (b *baker) report() {
	if b.Progress == nil {
		return
	}
	b.reporting.Lock()
	defer b.reporting.Unlock()
	b.done++
	if b.done*100/b.total != (b.done-1)*100/b.total {
		b.Progress(b.done, b.total)
	}
}
