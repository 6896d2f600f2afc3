// Package pca finds the principal components of measures of people, who come in groups.
package pca

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Group is a row of measures for each of some people. NaN is a missing value.
type Group [][]float64

// Model is the components of the standardised measures. If too little was left to analyse, it has none.
type Model struct {
	Columns  []int // the measures that were analysed
	Lacking  []int // those that most of some group have no value of
	Constant []int // those that are the same for everybody
	Rows     int   // that were analysed

	Explained []float64   // each component's share of the variance, falling
	Loadings  [][]float64 // each component as a unit vector over Columns, whose largest part is positive

	screened  []int     // the measures by which people are dropped
	fences    [][]fence // by group, then as screened
	means, sd []float64 // as Columns
}

// Fit drops the measures and the people that cannot be used, standardises the rest, and decomposes it.
func Fit(groups []Group, measures int) *Model {
	m := new(Model)
	all := slices.Concat(groups...)
	for j := range measures {
		switch {
		case slices.ContainsFunc(groups, func(g Group) bool { return 2*len(g.column(j)) < len(g) }):
			m.Lacking = append(m.Lacking, j)
		case constant(all.column(j)):
			m.Constant = append(m.Constant, j)
		default:
			m.screened = append(m.screened, j)
		}
	}
	kept := m.screen(groups)
	for _, j := range m.screened {
		if column := kept.column(j); len(kept) > 1 && constant(column) {
			m.Constant = append(m.Constant, j)
		} else {
			mean, sd := stat.MeanStdDev(column, nil)
			m.Columns, m.means, m.sd = append(m.Columns, j), append(m.means, mean), append(m.sd, sd)
		}
	}
	if m.Rows = len(kept); len(m.Columns) >= 2 && m.Rows > len(m.Columns) {
		m.decompose(kept)
	}
	return m
}

// column returns the values of a measure that are not missing.
func (g Group) column(j int) (values []float64) {
	for _, row := range g {
		if !missing(row[j]) {
			values = append(values, row[j])
		}
	}
	return values
}

// missing includes what is too large to square.
func missing(x float64) bool { return !(math.Abs(x) < 1e100) }

func constant(values []float64) bool {
	if len(values) == 0 {
		return true
	}
	low, high := floats.Min(values), floats.Max(values)
	return high-low <= 1e-12*max(1, -low, high)
}

func (m *Model) standard(row []float64, i int) float64 {
	return (row[m.Columns[i]] - m.means[i]) / m.sd[i]
}

func (m *Model) decompose(rows Group) {
	data := mat.NewDense(len(rows), len(m.Columns), nil)
	data.Apply(func(r, i int, _ float64) float64 { return m.standard(rows[r], i) }, data)
	var pc stat.PC
	if !pc.PrincipalComponents(data, nil) {
		return
	}
	var vectors mat.Dense
	pc.VectorsTo(&vectors)
	m.Explained = pc.VarsTo(nil)
	floats.Scale(1/floats.Sum(m.Explained), m.Explained)
	for k := range m.Explained {
		m.Loadings = append(m.Loadings, upright(mat.Col(nil, k, &vectors)))
	}
}

// upright settles a component's sign, which the decomposition leaves open. Of parts that tie, the first counts.
func upright(vector []float64) []float64 {
	largest := floats.Norm(vector, math.Inf(1))
	if i := slices.IndexFunc(vector, func(x float64) bool { return math.Abs(x) > largest-1e-9 }); vector[i] < 0 {
		floats.Scale(-1, vector)
	}
	return vector
}

// Score returns a row's place on a component, counted from zero.
func (m *Model) Score(row []float64, component int) (score float64) {
	for i, loading := range m.Loadings[component] {
		score += loading * m.standard(row, i)
	}
	return score
}
