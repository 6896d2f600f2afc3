package steering

import (
	"math"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/rng"
)

// Stay is a behaviour's "stay": how its people come to want to leave.
type Stay struct {
	Mean     config.Duration `json:"mean" required:"true" short:"true" min:"0.1" max:"1e7" doc:"The mean of the exponential distribution from which each person draws a stay. Time alone takes their urge to leave from 0 to 1 in that long."`
	PerVisit float64         `json:"per_visit" min:"0" max:"1" doc:"What each visit to a point of interest adds to the urge."`
}

// Patience draws how long somebody stays, as a multiple of the mean.
func Patience(dice rng.Stream) float32 {
	const least = 1e-9 // so that it can be divided by
	return max(least, float32(-math.Log(1-dice.Float64())))
}

// Urge returns the urge to leave, from 0 to 1, after so many seconds and visits. A visit that is
// under way counts in part, which keeps the urge continuous.
func (s *Stay) Urge(patience, seconds, visits float32) float32 {
	return min(1, seconds/(patience*float32(s.Mean))+float32(s.PerVisit)*visits)
}
