package report

import (
	"math"
	"slices"
	"sort"

	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// student is the sum of one person's trips.
type student struct {
	Variant     string  `csv:"variant"`
	Seed        uint64  `csv:"seed"`
	Population  string  `csv:"population"`
	Ordinal     uint64  `csv:"ordinal"`
	Trips       int     `csv:"trips"`
	Changed     int     `csv:"trips_changed"`
	Metres      float64 `csv:"metres"`
	Seconds     float64 `csv:"seconds"`
	LateTrips   int     `csv:"late_arrivals"`
	LateSeconds float64 `csv:"late_seconds"`
}

// students takes trips that are sorted by person.
func (d *day) students(v *variant, r *run, trips []*journey, add func(student)) {
	var own student
	for i, j := range trips {
		own.Trips, own.Metres, own.Seconds = own.Trips+1, own.Metres+j.Metres, own.Seconds+j.Seconds
		if j.change != unchanged {
			own.Changed++
		}
		if j.lateness() > 0 {
			own.LateTrips, own.LateSeconds = own.LateTrips+1, own.LateSeconds+j.Late
		}
		if i+1 == len(trips) || trips[i+1].Ordinal != j.Ordinal || trips[i+1].Population != j.Population {
			own.Variant, own.Seed, own.Population, own.Ordinal = v.Label, r.Seed, j.Population, j.Ordinal
			add(own)
			d.metres, d.minutes, d.minutesOfLate = append(d.metres, own.Metres), append(d.minutes, own.Seconds/60), append(d.minutesOfLate, own.LateSeconds/60)
			own = student{}
		}
	}
	slices.Sort(d.metres)
	slices.Sort(d.minutes)
	slices.Sort(d.minutesOfLate)
}

// burden is something that each student has an amount of.
type burden struct {
	title, across string
	of            func(*day) []float64
}

var burdens = [...]burden{
	{"Distance per student", "Metres walked in the day", func(d *day) []float64 { return d.metres }},
	{"Time per student", "Minutes on foot in the day", func(d *day) []float64 { return d.minutes }},
	{"Lateness per student", "Minutes late in the day", func(d *day) []float64 { return d.minutesOfLate }},
}

func (b burden) mean(name, unit string, decimals int) measure {
	return measure{name, unit, decimals, func(r *run) float64 { return stats.Of(b.of(r.day)...).Mean() }, "–"}
}

func (b burden) percentile(name, unit string, decimals, percent int) measure {
	return measure{name, unit, decimals, func(r *run) float64 {
		if values := b.of(r.day); len(values) > 0 {
			return values[(percent*len(values)+99)/100-1]
		}
		return math.NaN()
	}, "–"}
}

// beyond returns how many of some sorted values are above a limit.
func beyond(values []float64, limit float64) int {
	return len(values) - sort.Search(len(values), func(i int) bool { return values[i] > limit })
}

var (
	distance        = burdens[0].mean("Distance, mean", "m", 0)
	lateArrivals    = tripCount("Late arrivals", func(d *day) int { return d.late })
	studentMeasures = []measure{
		distance, burdens[0].percentile("Distance, 95th percentile", "m", 0, 95),
		burdens[1].mean("Time on foot, mean", "min", 1), burdens[1].percentile("Time on foot, 95th percentile", "min", 1, 95),
		tripCount("Arrivals at lectures", func(d *day) int { return d.due }), lateArrivals,
		{"Late by, mean of those", "s", 0, func(r *run) float64 { return r.day.lateSeconds / float64(r.day.late) }, "–"},
		tally("Students who were ever late", func(r *run) int { return beyond(r.day.minutesOfLate, 0) }),
		tally("Students with no lecture", func(r *run) int { return r.Notes[population.NoteNoLecture] }),
	}
)

// studentsSection gives distance, time and lateness per student.
func studentsSection(s *study) ([]page.Block, error) {
	if !s.hasTrips() {
		return nil, nil
	}
	gallery := page.Gallery{Columns: 3}
	for _, b := range burdens {
		if plot, any := s.exceedance(b); any {
			gallery.Figures = append(gallery.Figures, s.curvesFigure(b.title, plot, false))
		}
	}
	return []page.Block{
		page.Text("Each student’s trips, added up. A curve gives the share of students who had more than so much."),
		s.legend(), gallery, byMeasure(studentMeasures, s.variants, measure.cell),
		page.Note("Lateness is at the door of a lecture, after its start. Students with no lecture stay at home, and count in nothing else."),
	}, nil
}

// exceedance plots the share of students who have more than each amount, if anybody has any.
func (s *study) exceedance(b burden) (plot chart.Curves, any bool) {
	const steps = 150
	most := 0.0
	for _, r := range s.runs {
		if values := b.of(r.day); len(values) > 0 {
			most = max(most, values[len(values)-1])
		}
	}
	plot = chart.Curves{Across: b.across, Up: "Students with more, %", Step: most / steps}
	for _, v := range s.travellers() {
		curve := chart.Curve{Key: v.Key}
		for i := range steps + 1 {
			var shares stats.Sample
			for _, r := range v.runs {
				shares.Add(100 * float64(beyond(b.of(r.day), float64(i)*plot.Step)) / float64(len(b.of(r.day))))
			}
			curve.Values = append(curve.Values, shares.Estimate())
		}
		plot.Curves = append(plot.Curves, curve)
	}
	return plot, most > 0
}
