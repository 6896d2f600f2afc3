package person

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
)

// Speed is a normal distribution of free walking speeds, cut off at both ends.
type Speed struct {
	Mean float64  `json:"mean" short:"true" above:"0" max:"30" doc:"The mean, m/s."`
	SD   *float64 `json:"sd" min:"0" max:"10" doc:"The standard deviation, m/s. Default: 0.15 of the mean."`
	Min  *float64 `json:"min" above:"0" max:"30" doc:"The slowest, m/s. Default: three deviations below the mean, and at least a fifth of it."`
	Max  *float64 `json:"max" above:"0" max:"30" doc:"The fastest, m/s. Default: three deviations above the mean."`
}

// SetDefaults sets Weidmann's (1993) mean for adults on the level.
func (s *Speed) SetDefaults() { *s = Speed{Mean: 1.34} }

func (s Speed) deviation() float64 {
	if s.SD == nil {
		return 0.15 * s.Mean
	}
	return *s.SD
}

func (s Speed) limits() (low, high float64) {
	low, high = max(s.Mean-3*s.deviation(), s.Mean/5), s.Mean+3*s.deviation()
	if s.Min != nil {
		low = *s.Min
	}
	if s.Max != nil {
		high = *s.Max
	}
	return low, high
}

// At returns the speed that a share of people, from zero to one, stay below. A person keeps
// their share, so the fast stay the fast when a reload or a variant changes the distribution.
func (s Speed) At(share float64) float32 {
	sd := s.deviation()
	if sd == 0 {
		return float32(s.Mean)
	}
	low, high := s.limits()
	from, to := math.Erf((low-s.Mean)/(sd*math.Sqrt2)), math.Erf((high-s.Mean)/(sd*math.Sqrt2))
	return float32(min(high, max(low, s.Mean+sd*math.Sqrt2*math.Erfinv(from+share*(to-from)))))
}

func (s Speed) check(at diag.Scope) {
	if s.Min != nil && *s.Min > s.Mean {
		at.In("min").Errorf("the slowest speed, %v, is above the mean, %v; lower it, or raise \"mean\"", *s.Min, s.Mean)
	}
	if s.Max != nil && *s.Max < s.Mean {
		at.In("max").Errorf("the fastest speed, %v, is below the mean, %v; raise it, or lower \"mean\"", *s.Max, s.Mean)
	}
}
