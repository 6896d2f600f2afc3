package report

import (
	"math"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// safetyCurves plots the share who were safe over time: of everybody, and then of each of the first few kinds.
func (s *study) safetyCurves(kinds []string) ([]page.Block, error) {
	const mostKinds = 8
	kinds = kinds[:min(len(kinds), 1+mostKinds)]
	all, err := gather(s, func(t timeAxis, r *run) (map[string][]float64, error) { return s.safeShares(t, r, kinds) })
	if err != nil {
		return nil, err
	}
	var figures []page.Figure
	for _, kind := range kinds {
		plot := s.curves("Safe, per cent", all[kind])
		plot.Most = 100
		figures = append(figures, s.curvesFigure(join("Share who were safe", kind), plot, kind == everybody))
	}
	return []page.Block{s.legend(), page.Gallery{Columns: 1, Figures: figures[:1]}, page.Gallery{Columns: 2, Figures: figures[1:]}, s.bandNote()}, nil
}

// safeShares returns a curve, in per cent, for each of the kinds that a run has.
func (s *study) safeShares(t timeAxis, r *run, kinds []string) (map[string][]float64, error) {
	shares, people := map[string][]float64{}, map[string]float64{}
	err := rows(s, r, record.PeopleFile, func(p record.Person) {
		for _, kind := range kinds {
			if kind != everybody && kind != p.Kind() {
				continue
			}
			if people[kind]++; shares[kind] == nil {
				shares[kind] = make([]float64, t.points)
			}
			if p.Gone() && !math.IsNaN(p.Left) {
				shares[kind][t.index(p.Left)]++
			}
		}
	})
	for kind, values := range shares {
		safe := 0.0
		for i, n := range values {
			safe += n
			values[i] = 100 * safe / people[kind]
		}
	}
	return shares, err
}
