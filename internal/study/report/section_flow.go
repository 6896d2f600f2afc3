package report

import (
	"fmt"
	"math"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

func (s *study) lines() []string {
	return names(s, func(r *run) map[string]record.Flow { return r.Lines })
}

// ofLine is a measure of a line that at least so many people crossed.
func ofLine(line, name, unit string, decimals, least int, of func(record.Flow) float64) measure {
	return measure{name, unit, decimals, func(r *run) float64 {
		flow, has := r.Lines[line]
		return either(of(flow), has && flow.Crossings >= least)
	}, "–"}
}

func lineFlow(line string) measure {
	return ofLine(line, "Flow", "people/s", 2, 0, func(f record.Flow) float64 { return f.Flow })
}

func lineMeasures(line string) []measure {
	return []measure{
		ofLine(line, "Length", "m", 2, 0, func(f record.Flow) float64 { return f.Width }),
		ofLine(line, "Crossings", "people", 1, 0, func(f record.Flow) float64 { return float64(f.Crossings) }),
		ofLine(line, "First", "s", 1, 1, func(f record.Flow) float64 { return f.First }),
		ofLine(line, "Last", "s", 1, 1, func(f record.Flow) float64 { return f.Last }),
		lineFlow(line),
		ofLine(line, "Specific flow", "people/(m·s)", 2, 0, func(f record.Flow) float64 { return f.Specific }),
	}
}

// flowSection tabulates and plots what crossed each measuring line.
func flowSection(s *study) ([]page.Block, error) {
	lines := s.lines()
	if len(lines) == 0 {
		return nil, nil
	}
	t := s.timeAxis()
	reach := max(int(math.Ceil(3/t.step)), t.points/25) // steps to either side of a moment, over which its flow is taken
	all, err := gather(s, func(t timeAxis, r *run) (map[gauge][]float64, error) {
		crossed, err := s.crossed(t, r)
		curves := map[gauge][]float64{}
		for line, total := range crossed {
			curves[gauge{line, "total"}], curves[gauge{line, "rate"}] = total, rate(t, r, total, reach)
		}
		return curves, err
	})
	if err != nil {
		return nil, err
	}
	gallery := page.Gallery{Columns: 2}
	for _, line := range lines {
		total := s.curves("People", all[gauge{line, "total"}])
		total.Whole = true
		gallery.Figures = append(gallery.Figures,
			s.curvesFigure("Flow at "+line, s.curves("People a second", all[gauge{line, "rate"}]), false),
			s.curvesFigure("Crossings so far at "+line, total, false))
	}
	return []page.Block{
		page.Text("What crossed each measuring line, in either direction. Flow is the crossings less one, over the time from the first " +
			"to the last. Specific flow is that for each metre of the line."),
		s.perVariant("Line", lines, lineMeasures), s.legend(), gallery,
		page.Note(fmt.Sprintf("The flow at a moment is taken over the %s s round it. ", whole(2*reach*int(t.step)))) + s.bandNote(),
	}, nil
}

// crossed returns, for each of a run's lines, the crossings up to each moment.
func (s *study) crossed(t timeAxis, r *run) (map[string][]float64, error) {
	totals := map[string][]float64{}
	for line := range r.Lines {
		totals[line] = make([]float64, t.points)
	}
	if len(totals) == 0 {
		return nil, nil
	}
	err := rows(s, r, record.CrossingsFile, func(c record.Crossing) {
		if total := totals[c.Line]; total != nil {
			total[t.index(c.Seconds)] += float64(c.Count)
		}
	})
	for _, total := range totals {
		for i := 1; i < len(total); i++ {
			total[i] += total[i-1]
		}
	}
	return totals, err
}

// rate returns the slope of a total over a window that stays within what is known of the run.
func rate(t timeAxis, r *run, total []float64, reach int) []float64 {
	rates := make([]float64, len(total))
	for i := range rates {
		from, to := max(i-reach, 0), i+reach
		end := float64(to) * t.step
		if r.cutOff() {
			end = min(end, r.Seconds)
		}
		if span := end - float64(from)*t.step; span > 0 {
			rates[i] = (total[min(to, len(total)-1)] - total[from]) / span
		}
	}
	return rates
}
