package pca

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Verdict says whether a row is analysed.
type Verdict int

// The verdicts.
const (
	Kept    Verdict = iota
	Missing         // it lacks a measure
	Outlier         // it lies beyond a fence of its group
)

// Reach is how many standard deviations from the mean an outlier lies.
const Reach = 3

// fence is the values that are no outliers. Each group has its own, or a small one that differs much from the rest would be dropped whole.
type fence struct{ low, high float64 }

func fenceOf(values []float64) fence {
	if constant(values) {
		return fence{math.Inf(-1), math.Inf(1)}
	}
	mean, sd := stat.MeanStdDev(values, nil)
	return fence{mean - Reach*sd, mean + Reach*sd}
}

// screen sets the fences, and returns the rows that are kept.
func (m *Model) screen(groups []Group) (kept Group) {
	m.fences = make([][]fence, len(groups))
	for n, g := range groups {
		for _, j := range m.screened {
			m.fences[n] = append(m.fences[n], fenceOf(g.column(j)))
		}
		for _, row := range g {
			if m.Judge(n, row) == Kept {
				kept = append(kept, row)
			}
		}
	}
	return kept
}

// Judge says whether a row of one of the groups is analysed.
func (m *Model) Judge(group int, row []float64) Verdict {
	verdict := Kept
	for i, j := range m.screened {
		if f := m.fences[group][i]; missing(row[j]) {
			return Missing
		} else if row[j] < f.low || row[j] > f.high {
			verdict = Outlier
		}
	}
	return verdict
}
