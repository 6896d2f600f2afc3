//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/server"
)

// townCell is the voxel, in metres, at which both sides bake the grid town.
const townCell = 0.25

// town is a world on disk: a grid town with a hundred wanderers to each block, or as near as a square allows.
// Its folder is kept, since the largest takes a minute to bake.
type town struct {
	folder string
	blocks int // along a side
}

func newTown(people int, fullDetail float64) town {
	blocks := max(1, int(math.Sqrt(float64(people)/100)))
	t := town{filepath.Join("bin", "towns", fmt.Sprint(blocks)), blocks}
	check(os.MkdirAll(t.folder, 0o755))
	check(atomicfile.Write(filepath.Join(t.folder, "town.glb"), func(to io.Writer) error { return gltf.Write(to, shape.Blocks(t.blocks)) }))
	corner := 3 - 20*t.blocks
	check(atomicfile.WriteBytes(filepath.Join(t.folder, "world.json"), fmt.Appendf(nil, `{
		"scene": {"file": "town.glb"}, "start": [%d, 0, %[1]d], "navmesh": {"cell": %g}, "light": {"quality": "off"},
		"spawn_points": {"spacing": 20},
		"movement": {"full_detail": %g},
		"npcs": {"walker": {"radius": 0.25, "speed": 1.34, "behavior": "roam"}},
		"behaviors": {"roam": {"states": {"walk": {"do": "wander", "leg": 60, "pause_chance": 0}}}},
		"populations": {"all": {"kind": "placed", "count": %d}}
	}`, corner+40*(t.blocks/2), townCell, fullDetail, people)))
	return t
}

func (t town) bake() (*world.World, *bake.Level) {
	w := must(world.Load(t.folder, world.Options{}))
	level := must(bake.Open(context.Background(), w, bake.Options{Until: bake.Navmesh}))
	level.Mesh.Prepare()
	return w, level
}

func (t town) serve() *server.Server {
	return must(server.New(context.Background(), server.Options{World: t.folder, NoWatch: true, Logger: slog.New(slog.DiscardHandler)}))
}

// running is a town that steps as a server's does, with no clients.
type running struct {
	*sim.Sim
	frame *sim.Frame
	ticks times
}

// start places the people, and lets them walk for some ticks.
func start(w *world.World, level *bake.Level, workers, warm int) *running {
	r := &running{Sim: must(sim.New(w, level, sim.Options{Workers: workers}))}
	r.run(warm)
	r.ticks = nil
	return r
}

func (r *running) run(ticks int) {
	for range ticks {
		r.ticks.take(func() { r.frame = r.Step(sim.Inputs{}) })
	}
}

// cost returns the mean microseconds of a tick for each person.
func (r *running) cost() float64 { return r.ticks.mean() * 1e6 / float64(r.frame.Live) }

// times is how many seconds each piece of work took.
type times []float64

func (t *times) take(work func()) {
	began := time.Now()
	work()
	*t = append(*t, time.Since(began).Seconds())
}

func (t times) mean() (seconds float64) {
	for _, each := range t {
		seconds += each / float64(len(t))
	}
	return seconds
}

// within returns the time that this share of them took at most.
func (t times) within(share float64) float64 {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(share*float64(len(t))))-1]
}
