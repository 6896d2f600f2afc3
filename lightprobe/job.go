package lightprobe

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Options says how a bake is run.
type Options struct {
	// Bounces is how many times light is reflected on its way to a probe or a texel.
	// With zero there is only what comes straight from the sky, lights and glowing surfaces.
	Bounces int
	// Noise is the standard error to aim at, as a share of the light at each point; zero means 0.03.
	// More rays go where the light is harder to find, up to a limit.
	Noise float64
	// Rays is that limit: the most rays for a probe, or for the mean patch of a lightmap. Zero means 2048.
	Rays int
	// Seed chooses the rays.
	Seed uint64
	// Workers is how many goroutines trace; zero means one a core.
	Workers int
	// Progress, if set, is told the share of the work that is done, by one goroutine at a time.
	Progress func(share float64)
}

// job runs the loops of one bake. Once its context ends, loops do nothing.
type job struct {
	Options
	ctx  context.Context
	done float64 // the share of the work in finished loops
}

func newJob(ctx context.Context, o Options) *job {
	if !(o.Noise > 0) {
		o.Noise = 0.03
	}
	if o.Rays <= 0 {
		o.Rays = 2048
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	return &job{Options: o, ctx: ctx}
}

// each calls body for every index below n, in no fixed order, and counts that as a share of the work.
func (j *job) each(n int, share float64, body func(i int)) {
	chunk := max(1, min(64, n/(16*j.Workers)))
	var next atomic.Int64
	work := func(reports bool) {
		for j.ctx.Err() == nil {
			from := int(next.Add(int64(chunk))) - chunk
			if from >= n {
				return
			}
			if reports {
				j.report(j.done + share*float64(from)/float64(n))
			}
			for i := from; i < min(n, from+chunk); i++ {
				body(i)
			}
		}
	}
	var others sync.WaitGroup
	for range j.Workers - 1 {
		others.Go(func() { work(false) })
	}
	work(true)
	others.Wait()
	j.done += share
}

func (j *job) report(share float64) {
	if j.Progress != nil {
		j.Progress(min(1, share))
	}
}

// run does the stages in order, so that none sees the half-done work of a cancelled one.
func (j *job) run(stages ...func()) error {
	for _, stage := range stages {
		stage()
		if err := j.ctx.Err(); err != nil {
			return err
		}
	}
	j.report(1)
	return nil
}
