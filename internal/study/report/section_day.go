package report

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// effort is what a run's steps took.
type effort struct {
	curve        []float64 // milliseconds a step, in the dearest minute up to each moment
	milliseconds float64
	steps        int
	threads      int
}

// throughSection plots the walkers and the cost of a step through the day.
func throughSection(s *study) ([]page.Block, error) {
	if !s.hasTrips() {
		return nil, nil
	}
	peaks, efforts := map[*run]float64{}, map[*run]effort{}
	all, err := gather(s, func(t timeAxis, r *run) (map[string][]float64, error) {
		most, err := s.mostPresent(t, r)
		e, failure := effortOf(t, r)
		curves := map[string][]float64{"walkers": most}
		if peaks[r], efforts[r] = slices.Max(most), e; e.steps > 0 {
			curves["costs"] = e.curve
		}
		return curves, cmp.Or(err, failure)
	})
	if err != nil {
		return nil, err
	}
	walkers, costs := all["walkers"], all["costs"]
	plot := s.curves("Walkers", walkers)
	plot.Whole = true
	gallery := page.Gallery{Columns: 1, Figures: []page.Figure{s.curvesFigure("Walkers through the day", plot, true)}}
	measures := []measure{
		tally("Most walkers at once", func(r *run) int { return int(peaks[r]) }),
		{name: "Walker-steps", of: func(r *run) float64 { return float64(r.Steps) }},
	}
	note := "A curve shows the most in each of its steps of time. "
	if len(costs) == 0 {
		note += "The cost of a step is not shown, since the folder step-cost is not beside these runs’ variants."
	} else {
		gallery.Figures = append(gallery.Figures, s.curvesFigure("Step cost through the day", s.curves("Milliseconds a step", costs), true))
		measures = append(measures, effortMeasures(efforts)...)
		note += "Step cost is the time that a step of 0.05 s took, as a mean over a minute, on the machine that made the run and with whatever else " +
			"that was doing. It is the one thing in this report that differs when the runs are made again."
	}
	return []page.Block{s.legend(), gallery, byMeasure(measures, s.variants, measure.cell), page.Note(note)}, nil
}

// mostPresent returns the most walkers in the step up to each moment.
func (s *study) mostPresent(t timeAxis, r *run) ([]float64, error) {
	most := make([]float64, t.points)
	return most, rows(s, r, record.TimelineFile, func(m record.Moment) {
		most[t.index(m.Seconds)] = max(most[t.index(m.Seconds)], float64(m.Present))
	})
}

// effortOf returns no steps if the run's costs are not at hand.
func effortOf(t timeAxis, r *run) (e effort, err error) {
	folder, name := record.CostFile(r.folder)
	if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
		return e, nil
	}
	e.curve = make([]float64, t.points)
	err = record.Rows(folder, name, func(c record.Cost) {
		if !(c.Ticks > 0 && c.Milliseconds >= 0 && c.Milliseconds < 1e12 && c.Seconds >= 0) {
			return
		}
		for i := t.index(c.Seconds + 1); i <= t.index(c.Seconds+60); i++ {
			e.curve[i] = max(e.curve[i], c.Milliseconds/float64(c.Ticks))
		}
		e.milliseconds, e.steps, e.threads = e.milliseconds+c.Milliseconds, e.steps+c.Steps, c.Threads
	})
	return e, err
}

func effortMeasures(efforts map[*run]effort) []measure {
	of := func(name, unit string, decimals int, value func(effort) float64) measure {
		return measure{name, unit, decimals, func(r *run) float64 {
			if efforts[r].steps <= 0 {
				return math.NaN()
			}
			return value(efforts[r])
		}, "–"}
	}
	return []measure{
		of("Time spent on steps", "s", 1, func(e effort) float64 { return e.milliseconds / 1000 }),
		of("A walker-step", "µs", 2, func(e effort) float64 { return 1000 * e.milliseconds / float64(e.steps) }),
		of("A step in the dearest minute", "ms", 2, func(e effort) float64 { return slices.Max(e.curve) }),
		of("Threads", "", 0, func(e effort) float64 { return float64(e.threads) }),
	}
}
