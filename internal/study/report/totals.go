package report

import (
	"math"
	"slices"
)

// The measures that every run has.
var (
	people    = tally("People", func(r *run) int { return r.People })
	left      = tally("Left", func(r *run) int { return r.Left })
	remaining = tally("Remaining at the end", func(r *run) int { return r.Remaining })
	stuck     = tally("Stuck", func(r *run) int { return r.Stuck })
	waiting   = tally("Still waiting to enter", func(r *run) int { return r.Waiting })
	out50     = timeToLeave("Time until half had left", func(r *run) *float64 { return r.Out50 })
	out80     = timeToLeave("Time until 80% had left", func(r *run) *float64 { return r.Out80 })
	out100    = timeToLeave("Time until all had left", func(r *run) *float64 { return r.Out100 })
	duration  = measure{name: "Length of the run", unit: "s", decimals: 1, of: func(r *run) float64 { return r.Seconds }}
)

func timeToLeave(name string, of func(*run) *float64) measure {
	return measure{name, "s", 1, func(r *run) float64 {
		if of(r) == nil {
			return math.NaN()
		}
		return *of(r)
	}, "not reached"}
}

// openEnded reports whether people kept coming until the time was up, in every run.
func (s *study) openEnded() bool {
	return !slices.ContainsFunc(s.runs, func(r *run) bool { return !r.cutOff() || r.Evacuation != nil || !r.Replenished })
}

// empties reports whether it is a study of how a place empties.
func (s *study) empties() bool {
	return out50.known(s) && !s.openEnded() && !s.daylong()
}

// daylong reports whether people came and went between buildings, with a body for each trip.
func (s *study) daylong() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return r.Bodies > r.People })
}
