// Package stats estimates means across seeds, with 95% intervals from Student's t.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Sample is any number of values, in constant memory. The zero Sample is empty.
type Sample struct {
	n, mean, squares float64 // squares are about the mean
}

// Of returns the sample of some values.
func Of(values ...float64) (s Sample) {
	for _, v := range values {
		s.Add(v)
	}
	return s
}

// Add takes in a value, by Welford's method. It leaves out NaN, which stands for none.
func (s *Sample) Add(value float64) {
	if !math.IsNaN(value) {
		s.n++
		before := value - s.mean
		s.mean += before / s.n
		s.squares += before * (value - s.mean)
	}
}

// Mean returns the mean, which is NaN of no values.
func (s Sample) Mean() float64 {
	if s.n == 0 {
		return math.NaN()
	}
	return s.mean
}

// Estimate is a mean and its 95% interval. Without two values Margin is NaN, and without one so is Mean.
type Estimate struct {
	N      int
	Mean   float64
	Margin float64 // half the interval's width
}

// Low returns the interval's lower end.
func (e Estimate) Low() float64 { return e.Mean - e.Margin }

// High returns the interval's upper end.
func (e Estimate) High() float64 { return e.Mean + e.Margin }

// ExcludesZero reports whether there is an interval, and zero lies outside it.
func (e Estimate) ExcludesZero() bool { return math.Abs(e.Mean) > e.Margin }

// Estimate returns the sample's mean.
func (s Sample) Estimate() Estimate {
	if s.n == 0 {
		return Estimate{0, math.NaN(), math.NaN()}
	}
	return Estimate{int(s.n), s.mean, margin(s.varianceOfMean(), s.n-1)}
}

func (s Sample) varianceOfMean() float64 { return s.squares / (s.n - 1) / s.n }

func margin(varianceOfMean, freedom float64) float64 {
	if varianceOfMean == 0 || math.IsNaN(varianceOfMean) {
		return varianceOfMean
	}
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(varianceOfMean)
}

// Paired estimates the mean of b less that of a, where the values at one index share their random numbers.
func Paired(a, b []float64) Estimate {
	var differences Sample
	for i := range a {
		differences.Add(b[i] - a[i])
	}
	return differences.Estimate()
}

// Welch estimates the mean of b less that of a, for independent samples whose variances may differ.
func Welch(a, b Sample) Estimate {
	va, vb := a.varianceOfMean(), b.varianceOfMean()
	freedom := (va + vb) * (va + vb) / (va*va/(a.n-1) + vb*vb/(b.n-1))
	return Estimate{int(min(a.n, b.n)), b.Estimate().Mean - a.Estimate().Mean, margin(va+vb, freedom)}
}
