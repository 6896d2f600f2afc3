package validation

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/throng-crowd/throng/internal/validation/criteria"
	"github.com/throng-crowd/throng/internal/world"
)

const base = world.Base

// trial is how a case's figures are got from its world.
type trial struct {
	method string  // for the manual: what the set-up leaves open, and where it departs from the original
	limit  float64 // seconds that a run may take
	fine   bool    // record every tick, and check each step against the walls
	keep   bool    // leave the walkers in the outcome

	// only is the prefix of the variants to run. Empty runs the base and every variant.
	only string

	measure func(*run) numbers     // of one run, beyond its "time" and "remaining"; may be nil
	judge   func(outcomes) numbers // the figures, by their keys
}

var trials = map[string]trial{
	"rimea-1":          corridorWalk,
	"rimea-2":          stairWalk,
	"rimea-3":          stairWalk,
	"rimea-4":          wideCorridor,
	"rimea-5":          delays,
	"rimea-6":          corner,
	"rimea-7":          ages,
	"rimea-8":          storeys,
	"rimea-9":          lockedDoors,
	"rimea-10":         assignedExits,
	"rimea-11":         exitChoice,
	"rimea-12":         twoBottlenecks,
	"rimea-13":         stairJam,
	"rimea-14":         routeChoice,
	"rimea-15":         bend,
	"rimea-16":         singleFile,
	"doors":            doors,
	"gate":             gate,
	"corridor":         corridor,
	"two-way":          twoWay,
	"head-on":          headOn,
	"counterflow":      counterflow,
	"unseen":           unseen,
	"faster-is-slower": fasterIsSlower,
	"thin-wall":        thinWall,
}

// numbers are values by name. NaN is a value that could not be measured, and spreads to whatever is made of it.
type numbers map[string]float64

// outcome is what is kept of a run.
type outcome struct {
	variant string
	numbers numbers
	walkers []walker
}

type outcomes []outcome

// of returns the runs of one variant.
func (os outcomes) of(variant string) (runs outcomes) {
	for _, o := range os {
		if o.variant == variant {
			runs = append(runs, o)
		}
	}
	return runs
}

// all returns each run's number, or a lone NaN if there is no run, or one lacks it.
func (os outcomes) all(key string) (values []float64) {
	for _, o := range os {
		if value, ok := o.numbers[key]; ok && !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	if len(values) < max(1, len(os)) {
		return []float64{math.NaN()}
	}
	return values
}

func (os outcomes) sum(key string) float64  { return floats.Sum(os.all(key)) }
func (os outcomes) mean(key string) float64 { return stat.Mean(os.all(key), nil) }
func (os outcomes) most(key string) float64 { return floats.Max(os.all(key)) }

// ratio returns one variant's mean over another's.
func (os outcomes) ratio(key, variant, other string) float64 {
	return os.of(variant).mean(key) / os.of(other).mean(key)
}

// means is the judge of a case whose figures are the means of its runs' numbers.
func means(keys ...string) func(outcomes) numbers {
	return func(os outcomes) numbers {
		figures := numbers{}
		for _, key := range keys {
			figures[key] = os.mean(key)
		}
		return figures
	}
}

// series adds a figure for one point of a series, from the variant that stands for it.
func (n numbers) series(os outcomes, key, variants string, at float64) {
	n[criteria.Key(key, at)] = os.of(criteria.Key(variants, at)).mean(key)
}
