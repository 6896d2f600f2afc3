//go:build unix

package growth

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"syscall"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/export"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
	"github.com/throng-crowd/throng/internal/world"
)

// jobs each make a file of the usual size, or of so many times that.
var jobs = []struct {
	name  string
	make  func(times int) []byte
	steps func(b *testing.B, file string) []step
}{
	{"triangles.glb", glb(terrain), baking},
	{"triangles.obj", wavefront(terrain), reading},
	{"area.glb", glb(blocks), baking},
	{"storeys.glb", glb(tower), baking},
	{"foliage.glb", glb(foliage), baking},
	{"props.glb", glb(props), baking},
	{"buildings.osm", streetsAsXML, baking},
	{"buildings.osm.pbf", streetsAsPBF, reading},
	{"buildings.geojson", streetsAsGeoJSON, reading},
	{"corners.wkt", hall, baking},
	{"rooms.geojson", rooms, baking},
	{"character.glb", glb(body), loading},
}

// BenchmarkGrowth reports, for each step, its CPU time and its peak of memory at ten times the usual size, over those at the usual size.
func BenchmarkGrowth(b *testing.B) {
	for _, job := range jobs {
		b.Run(job.name, func(b *testing.B) {
			file := filepath.Join(b.TempDir(), job.name)
			run := func(times int) (costs []cost) {
				if err := os.WriteFile(file, job.make(times), 0o600); err != nil {
					b.Fatal(err)
				}
				idle := heapAtRest()
				for _, s := range job.steps(b, file) {
					costs = append(costs, s.measure(b, idle))
				}
				return costs
			}
			for b.Loop() {
				run(1) // warms the heap
				usual, tenfold := run(1), run(10)
				for i, c := range tenfold {
					b.ReportMetric(c.seconds/usual[i].seconds, c.step+"-cpu")
					b.ReportMetric(c.bytes/usual[i].bytes, c.step+"-memory")
					b.Logf("%s: %.3f s and %.0f MB, then %.3f s and %.0f MB", c.step, usual[i].seconds, usual[i].bytes/1e6, c.seconds, c.bytes/1e6)
				}
			}
		})
	}
}

type step struct {
	name string
	run  func() error
}

func reading(b *testing.B, file string) []step { return baking(b, file)[:1] }

func baking(b *testing.B, file string) []step {
	w, err := world.Load(file, world.Options{Light: "draft"})
	if err != nil {
		b.Fatal(err)
	}
	var level *scene.Scene
	var baked *bake.Level
	until := func(stage bake.Stage) func() error {
		return func() (err error) {
			baked, err = bake.FromScene(b.Context(), w, level, bake.Options{Until: stage, Previous: baked, Workers: 1})
			return err
		}
	}
	read := func() (err error) {
		level, err = scenefile.Load(w.Level, w.Scene)
		return err
	}
	report := func() error {
		_, err := export.Reports(baked, filepath.Dir(file))
		return err
	}
	return []step{{"read", read}, {"navmesh", until(bake.Navmesh)}, {"points", until(bake.SpawnPoints)}, {"light", until(bake.Light)}, {"files", report}}
}

func loading(_ *testing.B, file string) []step {
	return []step{{"read", func() error {
		_, err := character.Load(files.Disk(file), character.Settings{})
		return err
	}}}
}

type cost struct {
	step           string
	seconds, bytes float64
}

// measure samples the heap every millisecond, and counts what earlier steps have left in it.
func (s step) measure(b *testing.B, idle float64) cost {
	peak, began, done := heapAtRest(), cpuSeconds(b), make(chan error)
	go func() { done <- s.run() }()
	for tick := time.Tick(time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, heap())
		case err := <-done:
			if err != nil {
				b.Fatal(err)
			}
			return cost{s.name, cpuSeconds(b) - began, max(peak, heap()) - idle}
		}
	}
}

func heapAtRest() float64 {
	runtime.GC()
	return heap()
}

func heap() float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}

func cpuSeconds(b *testing.B) float64 {
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
}
