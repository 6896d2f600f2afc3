// Package voxel builds a navmesh from any triangle soup, by the method of Mikko Mononen's Recast.
//
// Each tile goes through these stages, a file each:
//
//	raster    triangles become solid spans in the columns of a grid
//	field     the tops of spans that can be stood on become cells, linked where one can step
//	erode     cells near a wall or a drop are given up
//	region    the rest are gathered into regions of one cost that do not pass over themselves
//	contour   the regions' outlines are traced, and simplified
//	surface   each region gets its true heights
//
// and then each region is cut into convex polygons. A tile works on a margin of its neighbours'
// columns too, and reaches the same result there as they do, so tiles fit without knowing each other.
//
// Unless the cell is given, tiles are divided where that pays: on a huge level those with walls,
// and on any level those in which erosion has closed a narrow gap, such as a door.
package voxel

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/throng-crowd/throng/internal/geom/partition"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/scene"
)

// Version changes whenever the same level and settings would give another mesh.
const Version = 3

// Options say how to run a build. They do not affect its result.
type Options struct {
	Workers  int                   // zero is one a core
	Progress func(done, total int) // of tiles; called by one goroutine at a time; may be nil
}

// ErrNoFloor means that the level has nowhere to stand.
var ErrNoFloor = errors.New("the level has no floor to walk on")

// Build returns the navmesh of a level's solid meshes.
func Build(ctx context.Context, level *scene.Scene, settings navmesh.Settings, options Options) (*navmesh.Mesh, error) {
	soup, err := newSoup(level, settings)
	if err != nil {
		return nil, err
	}
	c := crew{soup: soup, pool: parallel.NewPool(options.Workers), progress: options.Progress}
	defer c.pool.Close()
	walled, tiles := soup.refine(soup.tiles, soup.usual, func(t *tile) int { return t.walls })
	tiles = append(tiles, walled...)
	if err := c.build(ctx, tiles); err != nil {
		return nil, err
	}
	narrow, tiles := soup.refine(tiles, soup.fine, func(t *tile) int { return t.narrows })
	if err := c.build(ctx, narrow); err != nil {
		return nil, err
	}
	mesh := soup.assemble(append(tiles, narrow...), settings)
	if mesh.Polys() == 0 {
		return nil, fmt.Errorf(`%w: nothing is %.2g m wide with %.2g m of head room; check "scale" in "scene", or lower "radius" or "height" in "navmesh"`,
			ErrNoFloor, float64(2*soup.radius+3)*soup.cell, settings.Height)
	}
	return mesh, nil
}

// crew builds tiles on all cores.
type crew struct {
	soup     *soup
	pool     *parallel.Pool
	progress func(done, total int)

	counting    sync.Mutex
	done, total int
}

func (c *crew) build(ctx context.Context, tiles []*tile) error {
	c.total += len(tiles)
	builders := make([]builder, c.pool.Workers())
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c.pool.For(len(tiles), 1, func(worker, i, _ int) {
		if ctx.Err() != nil {
			return
		}
		var err error
		if tiles[i].built, err = builders[worker].build(c.soup, tiles[i]); err != nil {
			stop(err)
		}
		if c.progress != nil {
			c.counting.Lock()
			defer c.counting.Unlock()
			c.done++
			c.progress(c.done, c.total)
		}
	})
	return context.Cause(ctx)
}

// builder makes one tile after another, in the same memory.
type builder struct {
	*grid
	x0, z0 int // the lattice position of the first column, which is in the margin

	heads   []int32 // by column: its lowest span
	hints   []int32 // by column: the span under the last that was added, from which to search for the next
	layers  []int32 // by column: how many spans it has
	deepest int32   // the most that any has had
	spans   []span
	first   []int32 // by column, and one more: its lowest cell
	cells   []cell

	regions []region
	members []int32 // cells, one region after another
	claims  []int32 // by column: the cell of the latest region to have one there

	waiting, later []int32
}

func (b *builder) build(soup *soup, t *tile) (navmesh.Tile, error) {
	b.grid, b.x0, b.z0 = t.grid, t.x*tileCells-t.margin, t.z*tileCells-t.margin
	if built, ok := b.plain(soup, t); ok {
		return built, nil
	}
	b.clear()
	for _, ref := range t.triangles {
		if b.rasterise(soup.triangle(ref)); int(b.deepest) > limit.Layers.Most() {
			return navmesh.Tile{}, limit.Layers.Passed(thinner)
		}
	}
	b.fillCracks()
	b.findCells()
	b.link()
	b.erode()
	if soup.fine != nil && t.nodes == finest {
		t.narrows = b.countNarrows()
	}
	b.findRegions()
	chains := b.traceContours()
	simplify(chains, b.regions)
	built, err := b.polygons()
	if err != nil {
		// Outlines that follow the cells cannot be tangled.
		for _, c := range chains {
			c.keepAll()
		}
		built, err = b.polygons()
	}
	if err != nil {
		return built, fmt.Errorf(`cannot build the navmesh's tile %d, %d: %w; try another "cell" in "navmesh"`, t.x, t.z, err)
	}
	return built, nil
}

func (b *builder) polygons() (navmesh.Tile, error) {
	var built navmesh.Tile
	for i := range b.regions {
		r := &b.regions[i]
		if b.isSpeck(r) {
			continue
		}
		outlines, err := partition.Convex(r.outline())
		if err != nil {
			return built, err
		}
		for _, corners := range outlines {
			built.Polygons = append(built.Polygons, navmesh.Polygon{Corners: corners, Cost: r.cost, Surface: len(built.Surfaces)})
		}
		built.Surfaces = append(built.Surfaces, b.surface(r))
	}
	return built, nil
}
