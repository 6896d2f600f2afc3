// Package validation compares the movement models with measured people.
//
// Package criteria says what each case must show. The case's world, bundled as validation/NAME, sets it up; it is an
// ordinary world, and each of its variants is run as a study would run it. A trial, here, turns the runs into figures.
package validation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/validation/criteria"
)

// Options choose what to run. The zero value runs everything.
type Options struct {
	Cases   []string // names; none for all
	Seeds   int      // the most for any case; zero for as many as each asks
	Workers int      // runs at once; zero is one a core. The results do not depend on it

	// Progress is told how many runs are finished, by one goroutine at a time. It may be nil.
	Progress func(done, total int)
}

// Names returns the names of all the cases.
func Names() (names []string) {
	for _, c := range criteria.All() {
		names = append(names, c.Name)
	}
	return names
}

// CheckNames reports the first name that is no case's.
func CheckNames(names []string) error {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return errors.New(diag.Unknown("case", name, Names()))
		}
	}
	return nil
}

// Run runs the cases. A miss is a result and not an error.
func Run(ctx context.Context, options Options) (Results, error) {
	if err := CheckNames(options.Cases); err != nil {
		return nil, err
	}
	var results Results
	var jobs []*job
	for _, c := range criteria.All() {
		if len(options.Cases) > 0 && !slices.Contains(options.Cases, c.Name) {
			continue
		}
		result := Result{Case: c, Ran: min(c.Seeds, cmp.Or(options.Seeds, c.Seeds))}
		more, err := jobsOf(ctx, c.Name, result.Ran)
		if err != nil {
			return nil, err
		}
		results, jobs = append(results, result), append(jobs, more...)
	}
	if err := runAll(ctx, jobs, options); err != nil {
		return nil, err
	}
	for i := range results {
		results[i].judge(jobs)
	}
	return results, nil
}

func runAll(ctx context.Context, jobs []*job, options Options) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pool := parallel.NewPool(options.Workers)
	defer pool.Close()
	var mutex sync.Mutex
	done := 0
	pool.For(len(jobs), 1, func(_, from, to int) {
		for _, j := range jobs[from:to] {
			if ctx.Err() != nil {
				return
			}
			if err := j.run(ctx); err != nil {
				cancel(fmt.Errorf("%s, variant %s, seed %d: %w", j.name, j.variant, j.world.Seed, err))
			}
			mutex.Lock()
			if done++; options.Progress != nil {
				options.Progress(done, len(jobs))
			}
			mutex.Unlock()
		}
	})
	return context.Cause(ctx)
}

func (r *Result) judge(jobs []*job) {
	var own outcomes
	for _, j := range jobs {
		if j.name == r.Name {
			own = append(own, j.outcome)
		}
	}
	r.values, r.walkers = trials[r.Name].judge(own), own[0].walkers
	r.values["remaining"] = own.sum("remaining")
}
