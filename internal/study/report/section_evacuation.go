package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// everybody stands for all kinds of people together.
const everybody = ""

// evacuationSection says who was safe when, and what became of the rest.
func evacuationSection(s *study) ([]page.Block, error) {
	if !slices.ContainsFunc(s.runs, func(r *run) bool { return r.Evacuation.Eventful() || len(r.Hazards) > 0 }) {
		return nil, nil
	}
	kinds := []string{everybody}
	if all := names(s, func(r *run) map[string]record.Fates { return r.evacuation().Kinds }); len(all) > 1 {
		kinds = append(kinds, all...)
	}
	curves, err := s.safetyCurves(kinds)
	if err != nil {
		return nil, err
	}
	blocks := append([]page.Block{page.Text("People are safe once they are in a refuge, or have left by an exit.")}, curves...)
	blocks = append(blocks,
		page.Heading("Time until people were safe"), s.byKind(kinds, safeTimes),
		page.Note("A share is of everybody of that kind, the fallen included. If any run never reached it, there is no mean."), s.intervalNote(),
		page.Heading("What became of everybody"), s.byKind(kinds, fateCounts),
		page.Note("The four outcomes add up to the people. Casualties are all who fell, even if they were then brought to safety; the injured were hurt and did not fall."))
	if incidents := s.incidents(); len(incidents) > 0 {
		blocks = append(blocks, page.Heading("Refuges, reunions and casualties"), byMeasure(incidents, s.variants, measure.cell))
	}
	if base := s.variants[0]; len(s.variants) > 1 {
		blocks = append(blocks,
			page.Heading("Differences from “"+base.Label+"”"),
			s.shiftTable(slices.Concat(safeTimes(everybody)[1:], s.incidents())),
			s.differenceNote())
	}
	maps, err := s.dangerMaps()
	return append(blocks, maps...), cmp.Or(err, s.writeEvacuation(kinds))
}

func (r *run) evacuation() *record.Evacuation { return cmp.Or(r.Evacuation, new(record.Evacuation)) }

// fatesOf returns what became of a kind of people, and whether the run had any.
func (r *run) fatesOf(kind string) (record.Fates, bool) {
	if kind == everybody {
		return r.evacuation().Fates, r.Evacuation != nil
	}
	f, has := r.evacuation().Kinds[kind]
	return f, has
}

func kindName(kind string) string { return cmp.Or(kind, "Everybody") }

func (s *study) byKind(kinds []string, measures func(kind string) []measure) page.Table {
	table := page.Table{}
	for _, kind := range kinds {
		own := s.perVariant("Who", []string{kindName(kind)}, func(string) []measure { return measures(kind) })
		table.Header, table.Rows = own.Header, append(table.Rows, own.Rows...)
	}
	return table
}

// fateCount is zero in a run that has none of a kind.
func fateCount(name, kind string, of func(record.Fates) int) measure {
	return tally(name, func(r *run) int {
		f, _ := r.fatesOf(kind)
		return of(f)
	})
}

// headcount has no value in a run that has none of a kind, so that a variant without them gets no row.
func headcount(kind string) measure {
	m := tally("People", nil)
	m.missing, m.of = "none", func(r *run) float64 {
		f, has := r.fatesOf(kind)
		return either(float64(f.People), has)
	}
	return m
}

func safeTimes(kind string) []measure {
	until := func(name string, of func(record.Fates) *float64) measure {
		return timeToLeave(name, func(r *run) *float64 {
			f, _ := r.fatesOf(kind)
			return of(f)
		})
	}
	return []measure{
		headcount(kind),
		until("50% safe", func(f record.Fates) *float64 { return f.Safe50 }),
		until("80% safe", func(f record.Fates) *float64 { return f.Safe80 }),
		until("100% safe", func(f record.Fates) *float64 { return f.Safe100 }),
	}
}

func fallen(kind string) measure {
	return fateCount("Fallen", kind, func(f record.Fates) int { return f.Fallen })
}

func fateCounts(kind string) []measure {
	return []measure{
		headcount(kind),
		fateCount("In a refuge", kind, func(f record.Fates) int { return f.Sheltered }),
		fateCount("Left", kind, func(f record.Fates) int { return f.Left }),
		fallen(kind),
		fateCount("Still out", kind, func(f record.Fates) int { return f.Out }),
		fateCount("Injured", kind, func(f record.Fates) int { return f.Injured }),
		fateCount("Casualties", kind, func(f record.Fates) int { return f.Casualties }),
	}
}

var (
	reunions   = tally("Reunions", func(r *run) int { return r.evacuation().Reunions })
	casualties = fateCount("Casualties", everybody, func(f record.Fates) int { return f.Casualties })
)

func (s *study) incidents() (all []measure) {
	for _, name := range names(s, func(r *run) map[string]int { return r.evacuation().Refuges }) {
		all = append(all, tally("In "+name, func(r *run) int { return r.evacuation().Refuges[name] }))
	}
	all = append(all, reunions, casualties)
	for _, name := range names(s, func(r *run) map[string]int { return r.evacuation().Causes }) {
		all = append(all, tally("Casualties of "+name, func(r *run) int { return r.evacuation().Causes[name] }))
	}
	return all
}

func (s *study) writeEvacuation(kinds []string) error {
	var measures []measure
	for _, kind := range kinds {
		for _, m := range slices.Concat(fateCounts(kind), safeTimes(kind)[1:]) {
			measures = append(measures, m.named(fmt.Sprintf("%s: %s", kindName(kind), m.name)))
		}
	}
	return s.writeMeasures("evacuation.csv", "Each variant's evacuation, with 95% intervals", append(measures, s.incidents()...))
}
