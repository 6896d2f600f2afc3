package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// measure is one number of each run.
type measure struct {
	name, unit string
	decimals   int
	of         func(*run) float64 // NaN if the run has none
	missing    string             // what it means to have none
}

// tally is a measure that counts people.
func tally(name string, of func(*run) int) measure {
	return measure{name: name, unit: "people", decimals: 1, of: func(r *run) float64 { return float64(of(r)) }}
}

func (m measure) values(v *variant) (values []float64) {
	for _, r := range v.runs {
		values = append(values, m.of(r))
	}
	return values
}

// estimate has no mean if any run has no value, since the mean of the others would flatter the variant.
func (m measure) estimate(v *variant) stats.Estimate {
	e := stats.Of(m.values(v)...).Estimate()
	if e.N < len(v.runs) {
		e.Mean, e.Margin = math.NaN(), math.NaN()
	}
	return e
}

// difference estimates b less a: seed by seed if both ran the same seeds, which give them the same people.
func (m measure) difference(a, b *variant) stats.Estimate {
	switch {
	case math.IsNaN(m.estimate(a).Mean + m.estimate(b).Mean):
		return stats.Of().Estimate()
	case paired(a, b):
		return stats.Paired(m.values(a), m.values(b))
	}
	return stats.Welch(stats.Of(m.values(a)...), stats.Of(m.values(b)...))
}

func paired(a, b *variant) bool {
	return slices.EqualFunc(a.runs, b.runs, func(a, b *run) bool { return a.Seed == b.Seed })
}

func (m measure) counts() bool { return m.unit == "people" || m.unit == "trips" }

// label names the measure, with its unit unless it is a count.
func (m measure) label() page.Cell {
	if m.counts() || m.unit == "" {
		return page.Cell{Text: m.name}
	}
	return page.Cell{Text: m.name, Detail: "(" + m.unit + ")"}
}

// cell gives a variant's mean, and its interval if the seeds differ.
func (m measure) cell(v *variant) page.Cell {
	e := m.estimate(v)
	switch {
	case e.N == 0:
		return page.Cell{Text: m.missing, Number: true}
	case e.N < len(v.runs):
		return page.Cell{Text: m.missing, Detail: fmt.Sprintf("in %d of %d runs", len(v.runs)-e.N, len(v.runs)), Number: true}
	}
	return m.estimateCell(e, chart.Number)
}

func (m measure) estimateCell(e stats.Estimate, format func(float64, int) string) page.Cell {
	if e.Margin > 1e-9 {
		return page.Cell{Text: format(e.Mean, m.decimals), Detail: "± " + chart.Number(e.Margin, m.decimals), Number: true}
	}
	if m.counts() && e.Mean == math.Trunc(e.Mean) {
		return page.Cell{Text: format(e.Mean, 0), Number: true}
	}
	return page.Cell{Text: format(e.Mean, m.decimals), Number: true}
}

func (m measure) differenceCell(a, b *variant) page.Cell {
	e := m.difference(a, b)
	if math.IsNaN(e.Mean) {
		return page.Cell{Text: "–", Number: true}
	}
	cell := m.estimateCell(e, signed)
	cell.Strong = e.ExcludesZero()
	return cell
}

// known reports whether any run has a value other than zero.
func (m measure) known(s *study) bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return math.Abs(m.of(r)) > 0 })
}

// either returns x if it holds, and otherwise NaN.
func either(x float64, holds bool) float64 {
	if holds {
		return x
	}
	return math.NaN()
}

func (m measure) share(a, b *variant) string {
	from, by := m.estimate(a).Mean, m.difference(a, b).Mean
	if !(from > 1e-9) || math.IsNaN(by) {
		return ""
	}
	if percent := 100 * by / from; math.Abs(percent) >= 9.95 {
		return signed(percent, 0) + "%"
	}
	return signed(100*by/from, 1) + "%"
}

func (m measure) named(name string) measure {
	m.name = name
	return m
}

func (m measure) counting(things string) measure {
	m.unit = things
	return m
}
