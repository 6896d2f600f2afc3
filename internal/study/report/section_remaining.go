package report

import (
	"math"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// remainingSection plots how many people were present over time.
func remainingSection(s *study) ([]page.Block, error) {
	if s.hasTrips() {
		return nil, nil // throughSection has them
	}
	all, err := gather(s, func(t timeAxis, r *run) (map[string][]float64, error) {
		present, err := s.present(t, r)
		return map[string][]float64{everybody: present}, err
	})
	if err != nil {
		return nil, err
	}
	plot := s.curves("People", all[everybody])
	plot.Whole = true
	figure := s.curvesFigure("People remaining", plot, true)
	figure.Title = ""
	note := s.bandNote()
	if len(plot.Marks) > 0 {
		note += " A dotted line is an event"
		if len(s.variants) > 1 {
			note += ", coloured if only one variant has it"
		}
		note += "."
	}
	return []page.Block{
		page.Text("How many people were there at each moment."),
		s.legend(), page.Gallery{Columns: 1, Figures: []page.Figure{figure}}, note,
	}, nil
}

// present returns a run's last count up to each moment.
func (s *study) present(t timeAxis, r *run) ([]float64, error) {
	values := make([]float64, t.points)
	for i := 1; i < len(values); i++ {
		values[i] = math.NaN()
	}
	err := rows(s, r, record.TimelineFile, func(m record.Moment) { values[t.index(m.Seconds)] = float64(m.Present) })
	for i := range values {
		if math.IsNaN(values[i]) {
			values[i] = values[i-1]
		}
	}
	return values, err
}
