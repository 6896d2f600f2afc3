package pca

import (
	"math"
	"slices"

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

// Reach is how many interquartile ranges beyond a quartile an outlier lies: Tukey's "far out".
const Reach = 3

// fence is the values that are no outliers. Each group has its own, or one that differs much from the rest would be dropped whole.
type fence struct{ low, high float64 }

func fenceOf(values []float64) fence {
	const fewest = 8 // for quartiles to mean anything
	if slices.Sort(values); len(values) >= fewest {
		low, high := stat.Quantile(0.25, stat.LinInterp, values, nil), stat.Quantile(0.75, stat.LinInterp, values, nil)
		if spread := high - low; !constant([]float64{low, high}) { // or else every other value would be one
			return fence{low - Reach*spread, high + Reach*spread}
		}
	}
	return fence{math.Inf(-1), math.Inf(1)}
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
