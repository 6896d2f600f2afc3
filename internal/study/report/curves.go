package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// timeAxis is the moments at which every curve of a study has a value: zero, step, twice that, and so on.
type timeAxis struct {
	step   float64 // seconds
	points int
}

func (s *study) timeAxis() timeAxis {
	const mostSteps = 300
	longest := slices.MaxFunc(s.runs, func(a, b *run) int { return cmp.Compare(a.Seconds, b.Seconds) }).Seconds
	step := math.Ceil(max(1, longest/mostSteps))
	return timeAxis{step, int(math.Ceil(longest/step)) + 1}
}

// index returns the first moment that is not before a time, or else the last.
func (t timeAxis) index(seconds float64) int {
	if i := math.Ceil(seconds/t.step - 1e-9); i > 0 {
		return int(min(i, float64(t.points-1)))
	}
	return 0
}

// bundle gathers the curves of one variant's runs.
type bundle struct {
	runs    int
	moments []stats.Sample
}

// add takes in a run's curve. The run's last value should hold after its end; if the run was cut off, it is not used there.
func (b *bundle) add(t timeAxis, r *run, values []float64) {
	if r.cutOff() {
		values = values[:t.index(r.Seconds)+1]
	}
	if b.runs++; b.runs == 1 {
		b.moments = make([]stats.Sample, len(values))
	}
	// The curve ends with the first run that was cut off, since the mean of the others would jump there.
	b.moments = b.moments[:min(len(b.moments), len(values))]
	for i := range b.moments {
		b.moments[i].Add(values[i])
	}
}

// bundles holds a bundle for each variant that has one.
type bundles map[*variant]*bundle

func (bs bundles) of(v *variant) *bundle {
	if bs[v] == nil {
		bs[v] = new(bundle)
	}
	return bs[v]
}

// gather reads each run's curves, which are named, and bundles those of a name by variant.
func gather[K comparable](s *study, read func(timeAxis, *run) (map[K][]float64, error)) (map[K]bundles, error) {
	t, all := s.timeAxis(), map[K]bundles{}
	for _, v := range s.variants {
		for _, r := range v.runs {
			curves, err := read(t, r)
			if err != nil {
				return nil, err
			}
			for name, values := range curves {
				if all[name] == nil {
					all[name] = bundles{}
				}
				all[name].of(v).add(t, r, values)
			}
		}
	}
	return all, nil
}

// gauge names one of the curves of a measuring line or area.
type gauge struct{ name, quantity string }

// curves returns the plot of a quantity for each variant, with the events marked.
func (s *study) curves(quantity string, all bundles) chart.Curves {
	t := s.timeAxis()
	unit, seconds := "seconds", 1.0
	if length := t.step * float64(t.points); length > 5*3600 {
		unit, seconds = "hours", 3600
	} else if length > 20*60 {
		unit, seconds = "minutes", 60
	}
	plot := chart.Curves{Across: "Time, " + unit, Up: quantity, Step: t.step / seconds, Marks: s.marks(seconds)}
	if clocks := s.distinct(func(r *run) string { return r.Clock }); seconds > 1 && len(clocks) == 1 {
		plot.Across += " from " + clocks[0]
		start, err := time.Parse("15:04", clocks[0])
		if err == nil && unit == "hours" && !slices.ContainsFunc(s.runs, func(r *run) bool { return r.ClockRate != nil }) {
			plot.Across, plot.Clock = "Time of day", new(float64(start.Hour())+float64(start.Minute())/60)
		}
	}
	for _, v := range s.variants {
		if all[v] != nil {
			curve := chart.Curve{Key: v.Key}
			for _, sample := range all[v].moments {
				e := sample.Estimate()
				if e.N < min(all[v].runs, max(3, all[v].runs/2)) { // too few of the runs have a value here
					e = stats.Of().Estimate()
				}
				curve.Values = append(curve.Values, e)
			}
			plot.Curves = append(plot.Curves, curve)
		}
	}
	return plot
}

// marks returns the first few moments at which anything happened in each variant's first run, in a unit of time.
// One that belongs to a single variant among several has its colour.
func (s *study) marks(unit float64) (marks []chart.Mark) {
	const most = 12
	events, owners := map[float64][]string{}, map[float64][]*variant{}
	for _, v := range s.variants {
		for _, e := range v.runs[0].Events {
			if owners[e.Seconds] = slices.Compact(append(owners[e.Seconds], v)); !slices.Contains(events[e.Seconds], e.Name) {
				events[e.Seconds] = append(events[e.Seconds], e.Name)
			}
		}
	}
	for _, at := range slices.Sorted(maps.Keys(events))[:min(len(events), most)] {
		mark := chart.Mark{Label: join(events[at]...), At: at / unit, Color: chart.Muted}
		if len(owners[at]) == 1 && len(s.variants) > 1 {
			mark.Color = owners[at][0].Stroke
		}
		marks = append(marks, mark)
	}
	return marks
}

// legend tells the variants apart, if there are several.
func (s *study) legend() (keys page.Legend) {
	for _, v := range s.variants {
		keys = append(keys, v.Key)
	}
	if len(keys) == 1 {
		return nil
	}
	return keys
}

// bandNote says how to read curves.
func (s *study) bandNote() page.Note {
	if len(s.runs) == len(s.variants) {
		return "Each curve is one seed, so it has no interval."
	}
	return "A curve is the mean over a variant’s seeds, and the band round it is the mean’s 95% interval."
}
