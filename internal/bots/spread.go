package bots

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// Spread describes some times, in milliseconds.
type Spread struct {
	Samples int     `json:"samples"`
	Median  float64 `json:"median"`
	P99     float64 `json:"p99"`
	Max     float64 `json:"max"`
}

// String returns the spread in words.
func (s Spread) String() string {
	if s.Samples == 0 {
		return "not measured"
	}
	return fmt.Sprintf("median %.1f ms, 99%% within %.1f ms, worst %.1f ms", s.Median, s.P99, s.Max)
}

// histogram counts times to a tenth of a millisecond, so that a long run needs no more memory than a short one.
type histogram struct{ counts map[time.Duration]int }

func (h *histogram) add(d time.Duration) { h.count(d.Round(100*time.Microsecond), 1) }

func (h *histogram) merge(other histogram) {
	for d, n := range other.counts {
		h.count(d, n)
	}
}

func (h *histogram) count(d time.Duration, n int) {
	if h.counts == nil {
		h.counts = map[time.Duration]int{}
	}
	h.counts[d] += n
}

// spread takes percentiles by nearest rank.
func (h *histogram) spread() (s Spread) {
	for _, n := range h.counts {
		s.Samples += n
	}
	below := 0
	for _, d := range slices.Sorted(maps.Keys(h.counts)) {
		s.Max = float64(d) / float64(time.Millisecond)
		if 2*below < s.Samples {
			s.Median = s.Max
		}
		if 100*below < 99*s.Samples {
			s.P99 = s.Max
		}
		below += h.counts[d]
	}
	return s
}
