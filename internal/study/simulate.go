package study

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

// Study is runs to make into a folder: every case with every seed.
type Study struct {
	Dir     string
	Cases   []Case
	Seeds   []uint64 // none is each world's own
	For     float64  // the most seconds that a run lasts; zero is each world's [limitOf]
	FPS     float64  // of the trajectories; zero for none
	Program string   // the version to record; the runs of any other are made again
	Threads int      // zero is one a core; it does not affect the result

	// Progress is told, by one goroutine at a time, how many of the runs are done. Those under way count in part.
	Progress func(done float64, runs int)
}

// Case is one variant of a world, and its level.
type Case struct {
	World *world.World
	Level *bake.Level
}

// Outcome is one run of a study.
type Outcome struct {
	Folder string `json:"folder"`
	Kept   bool   `json:"skipped"` // it was there already
	*record.Summary
}

// job is a run that is to be made.
type job struct {
	Case
	*Outcome
	workers int
}

// Simulate makes those of a study's runs that are not there already, several at once, and returns
// them all, by case and then by seed. After an error, the runs that were finished stay.
func Simulate(ctx context.Context, s Study) ([]*Outcome, error) {
	outcomes, jobs := s.survey()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	queue, threads := make(chan job, len(jobs)), cmp.Or(s.Threads, runtime.GOMAXPROCS(0))
	for i, j := range jobs {
		j.workers = threads / min(threads, len(jobs)-i/threads*threads) // the runs of the last round share all the cores
		queue <- j
	}
	close(queue)
	lanes, meter := min(threads, len(jobs)), meter{runs: len(jobs), tell: s.Progress}
	var all sync.WaitGroup
	for range lanes {
		all.Go(func() {
			for j := range queue {
				if ctx.Err() != nil {
					return
				}
				if err := s.make(ctx, j, &meter); err != nil {
					fail(err)
				}
			}
		})
	}
	all.Wait()
	return outcomes, context.Cause(ctx)
}

// survey lists the study's runs, and those of them that must be made.
func (s *Study) survey() (outcomes []*Outcome, jobs []job) {
	for _, c := range s.Cases {
		inputs, seeds := inputsOf(c.World, c.Level, cmp.Or(s.For, limitOf(c.World))), s.Seeds
		if len(seeds) == 0 {
			seeds = []uint64{c.World.Seed}
		}
		for _, seed := range seeds {
			want := &record.Summary{Program: s.Program, Inputs: inputs, World: c.World.Name, Variant: variantOf(c.World), Seed: seed, FPS: s.FPS}
			o := &Outcome{Folder: folderOf(s.Dir, want.Variant, seed), Summary: want}
			if old := finished(o.Folder, want); old != nil {
				o.Summary, o.Kept = old, true
			} else {
				jobs = append(jobs, job{Case: c, Outcome: o})
			}
			outcomes = append(outcomes, o)
		}
	}
	return outcomes, jobs
}

func (s *Study) make(ctx context.Context, j job, m *meter) error {
	w := j.World.WithSeed(j.Seed)
	r, err := start(w, j.Level, Options{For: cmp.Or(s.For, limitOf(w)), FPS: s.FPS, Workers: j.workers})
	if err != nil {
		return err
	}
	defer r.sim.Close()
	r.summary.Program, r.summary.Inputs = j.Program, j.Inputs
	shown := 0.0
	r.Watch = func(*sim.Frame) bool {
		if r.tick%perSecond != 0 {
			return false
		}
		if share := r.share(); share > shown+0.001 {
			m.add(share - shown)
			shown = share
		}
		return false
	}
	if err := r.write(ctx, j.Folder, drawPlan(j.Level, r.sim.Places(), w, r.sim.Posts())); err != nil {
		return err
	}
	m.add(1 - shown)
	*j.Summary = r.summary
	return nil
}

// share guesses how much of the run is done, by the time or by how many have left.
func (r *run) share() float64 {
	share := seconds(r.tick) / r.For
	if !r.sim.Replenished() {
		share = max(share, float64(r.summary.Left)/float64(max(1, r.summary.People)))
	}
	return min(share, 0.99)
}

// meter adds up the progress of runs that go on at once.
type meter struct {
	mutex sync.Mutex
	done  float64
	runs  int
	tell  func(done float64, runs int)
}

func (m *meter) add(share float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.done += share; m.tell != nil {
		m.tell(m.done, m.runs)
	}
}
