package person

import (
	"cmp"
	"math"

	"github.com/throng-crowd/throng/internal/diag"
)

// Speed is a normal distribution of free walking speeds, cut off at both ends.
type Speed struct {
	Mean float64  `json:"mean" short:"true" above:"0" max:"30" doc:"The mean, m/s."`
	SD   *float64 `json:"sd" min:"0" max:"10" doc:"The standard deviation, m/s. Default: 0.15 of the mean."`
	Min  *float64 `json:"min" above:"0" max:"30" doc:"The slowest, m/s. Default: three deviations below the mean, and at least a fifth of it."`
	Max  *float64 `json:"max" above:"0" max:"30" doc:"The fastest, m/s. Default: three deviations above the mean."`

	ByAge bool `json:"by_age" doc:"Takes each person's mean from their age, in place of \"mean\". The deviation keeps its proportion to the mean; by default 0.19."`

	scale float64 // of SD, once aged
}

// SetDefaults sets Weidmann's (1993) mean for adults on the level.
func (s *Speed) SetDefaults() { *s = Speed{Mean: 1.34} }

func (s Speed) deviation() float64 {
	switch {
	case s.SD != nil:
		return *s.SD * cmp.Or(s.scale, 1)
	case s.ByAge:
		return spreadAtAnAge * s.Mean
	}
	return 0.15 * s.Mean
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

// at returns the speed that a share of people, from zero to one, stay below. A person keeps
// their share, so the fast stay the fast when a reload or a variant changes the distribution.
func (s Speed) at(share float64) float32 {
	sd := s.deviation()
	low, high := s.limits()
	if low >= high || sd == 0 {
		return float32(s.clamp(s.Mean))
	}
	from, to := math.Erf((low-s.Mean)/(sd*math.Sqrt2)), math.Erf((high-s.Mean)/(sd*math.Sqrt2))
	return float32(min(high, max(low, s.Mean+sd*math.Sqrt2*math.Erfinv(from+share*(to-from)))))
}

// clamp holds a speed within the limits that were given; a mean by age may lie outside them.
func (s Speed) clamp(speed float64) float64 {
	if s.Min != nil {
		speed = max(speed, *s.Min)
	}
	if s.Max != nil {
		speed = min(speed, *s.Max)
	}
	return speed
}

func (s Speed) check(at diag.Scope, age *Age) {
	if s.ByAge {
		if age == nil {
			at.In("by_age").Errorf(`a speed by age needs an age; give the NPC one, such as "age": [18, 65]`)
		}
		if s.Min != nil && s.Max != nil && *s.Min > *s.Max {
			at.In("min").Errorf("the slowest speed, %v, is above the fastest, %v; swap them", *s.Min, *s.Max)
		}
		return
	}
	if s.Min != nil && *s.Min > s.Mean {
		at.In("min").Errorf("the slowest speed, %v, is above the mean, %v; lower it, or raise \"mean\"", *s.Min, s.Mean)
	}
	if s.Max != nil && *s.Max < s.Mean {
		at.In("max").Errorf("the fastest speed, %v, is below the mean, %v; raise it, or lower \"mean\"", *s.Max, s.Mean)
	}
}
