package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// tripCount is a measure that counts trips.
func tripCount(name string, of func(*day) int) measure {
	return tally(name, func(r *run) int { return of(r.day) }).counting("trips")
}

// changeMeasure has no value for a run that nothing can be compared with.
func changeMeasure(name, unit string, of func(*changes) float64) measure {
	return measure{name, unit, 1, func(r *run) float64 {
		if r.day.changes == nil {
			return math.NaN()
		}
		return of(r.day.changes)
	}, "–"}
}

func changeCount(name string, kind change) measure {
	return changeMeasure(name, "trips", func(c *changes) float64 { return float64(c.trips[kind]) })
}

var (
	allTrips     = tally("Trips", func(r *run) int { return r.Trips }).counting("trips")
	changedTrips = changeMeasure("Trips changed", "trips", func(c *changes) float64 { return float64(c.all()) })
	extraMetres  = changeMeasure("Longer by, on those with another way or other ends", "m a trip", func(c *changes) float64 {
		return c.extra / float64(c.trips[otherWay]+c.trips[otherEnds])
	})
	tripMeasures = []measure{
		allTrips,
		tripCount("Rerouted on the way", func(d *day) int { return d.rerouted }),
		tripCount("Abandoned", func(d *day) int { return d.outcomes[record.Abandoned] }),
		tripCount("Unfinished", func(d *day) int { return d.outcomes[record.Unfinished] }),
	}
	changeMeasures = []measure{
		changedTrips, changeCount("… that took another way", otherWay), changeCount("… that began or ended elsewhere", otherEnds),
		changeCount("… that are new", added), changeCount("… that are no longer made", dropped), extraMetres,
	}
)

// tripsSection counts the trips, and those that each variant changed.
func tripsSection(s *study) ([]page.Block, error) {
	if !s.hasTrips() {
		return nil, nil
	}
	measures := tripMeasures
	note := "A trip is one walk from a door or a stop to another. It is rerouted if the walker found the way closed, and abandoned if they turned back."
	if len(s.variants) > 1 {
		measures = slices.Concat(measures, changeMeasures)
		note += fmt.Sprintf(" Each is compared with the same person’s trip for the same purpose in “%s”, with the same seed; without that seed there is no count. "+
			"It took another way if it was rerouted, or if the two routes part by more than %d m. Where two ways are about as good, "+
			"jostling alone can do that. A detour can be the shorter way, if it leaves the paths.", s.variants[0].Label, sameWay)
	}
	return []page.Block{byMeasure(measures, s.variants, measure.cell), page.Note(note)},
		s.writeMeasures("trip-measures.csv", "Each variant's trips, and those that it changed", slices.Concat(measures, studentMeasures))
}

// changeFindings words what each variant did to the trips.
func (s *study) changeFindings() (findings []string) {
	for _, v := range s.travellers() {
		if math.IsNaN(changedTrips.estimate(v).Mean) {
			continue
		}
		text := fmt.Sprintf("“%s” changed %s trips%s; “%s” has %s", v.Label, changedTrips.cell(v).Text, onAverage(v), s.baseOf(v).Label, allTrips.cell(s.baseOf(v)).Text)
		if d := distance.difference(s.baseOf(v), v).Mean; math.Abs(d) >= 0.5 {
			way := "more"
			if d < 0 {
				way = "less"
			}
			text += fmt.Sprintf(". The mean student walks %s m %s", chart.Number(math.Abs(d), 0), way)
		}
		findings = append(findings, text+".")
	}
	return findings
}

// dayCard is a variant's headline figures where people make trips.
func dayCard(v *variant, fact func(measure) page.Fact) (lead page.Fact, facts []page.Fact) {
	walked := fact(distance.named("A student walks"))
	if !math.IsNaN(distance.estimate(v).Mean) {
		walked.Text += " m"
	}
	facts = []page.Fact{fact(people), fact(allTrips)}
	if changedTrips.estimate(v).N > 0 {
		facts = append(facts, fact(changedTrips))
	}
	return walked, append(facts, fact(lateArrivals), fact(remaining.named("Remained")), fact(stuck))
}
