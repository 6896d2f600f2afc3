package report

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/page"
)

// The measures that every run has.
var (
	people    = tally("People", func(r *run) int { return r.People })
	left      = tally("Left", func(r *run) int { return r.Left })
	remaining = tally("Remaining at the end", func(r *run) int { return r.Remaining })
	stuck     = tally("Stuck", func(r *run) int { return r.Stuck })
	waiting   = tally("Still waiting to enter", func(r *run) int { return r.Waiting })
	out50     = timeToLeave("Time until half had left", func(r *run) *float64 { return r.Out50 })
	out80     = timeToLeave("Time until 80% had left", func(r *run) *float64 { return r.Out80 })
	out100    = timeToLeave("Time until all had left", func(r *run) *float64 { return r.Out100 })
	duration  = measure{name: "Length of the run", unit: "s", decimals: 1, of: func(r *run) float64 { return r.Seconds }}
)

func timeToLeave(name string, of func(*run) *float64) measure {
	return measure{name, "s", 1, func(r *run) float64 {
		if of(r) == nil {
			return math.NaN()
		}
		return *of(r)
	}, "not reached"}
}

// openEnded reports whether people kept coming until the time was up, in every run.
func (s *study) openEnded() bool {
	return !slices.ContainsFunc(s.runs, func(r *run) bool { return !r.cutOff() || r.Evacuation != nil || !r.Replenished })
}

// empties reports whether it is a study of how a place empties.
func (s *study) empties() bool {
	return out50.known(s) && !s.openEnded() && !s.daylong()
}

// daylong reports whether people came and went between buildings, with a body for each trip.
func (s *study) daylong() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return r.Bodies > r.People })
}

// measures returns what the variants are compared by.
func (s *study) measures() []measure {
	all := []measure{people, left, remaining, stuck}
	if waiting.known(s) {
		all = append(all, waiting)
	}
	if s.empties() {
		all = append(all, out50, out80, out100)
	}
	all = append(all, duration)
	for _, line := range s.lines() {
		all = append(all, lineFlow(line).named("Flow at "+line))
	}
	for _, area := range s.areas() {
		all = append(all, areaPeak(area).named("Peak density in "+area))
	}
	const mostIdle = 12 // among more exits than this, those that nobody took are left out
	exits := names(s, func(r *run) map[string]int { return r.Exits })
	for _, exit := range exits {
		if m := tally("Left by "+exit, func(r *run) int { return r.Exits[exit] }); len(exits) <= mostIdle || m.known(s) {
			all = append(all, m)
		}
	}
	for _, kind := range names(s, func(r *run) map[string]int { return r.Notes }) {
		all = append(all, tally("Notes of “"+kind+"”", func(r *run) int { return r.Notes[kind] }))
	}
	return all
}

func (m measure) named(name string) measure {
	m.name = name
	return m
}

// resultsSection sets the variants side by side.
func resultsSection(s *study) ([]page.Block, error) {
	measures := s.measures()
	var blocks []page.Block
	if len(s.variants) > 1 {
		blocks = s.sideBySide()
	}
	blocks = append(blocks, byMeasure(measures, s.variants, measure.cell), s.intervalNote())
	if base := s.variants[0]; len(s.variants) > 1 {
		blocks = append(blocks,
			page.Heading("Differences from “"+base.Label+"”"),
			byMeasure(measures, s.variants[1:], func(m measure, v *variant) page.Cell { return m.differenceCell(base, v) }),
			s.differenceNote())
	}
	return blocks, s.writeMeasures("measures.csv", "Each variant's means and 95% intervals", measures)
}

func (s *study) sideBySide() []page.Block {
	gallery := page.Gallery{Columns: 2}
	for _, m := range []measure{out100, out80, out50, remaining} {
		if m.known(s) && (m.unit != "s" || s.empties()) && len(gallery.Figures) < 2 {
			gallery.Figures = append(gallery.Figures, s.intervalsFigure(m))
		}
	}
	if len(gallery.Figures) == 0 {
		return nil
	}
	if len(s.runs) == len(s.variants) {
		return []page.Block{page.Text("The variants side by side."), gallery}
	}
	return []page.Block{page.Text("The variants side by side. A bar is the mean, the black line its 95% interval, and each dot one seed."), gallery}
}

func byMeasure(measures []measure, variants []*variant, cell func(measure, *variant) page.Cell) page.Table {
	table := page.Table{Header: []page.Cell{{Text: "Measure"}}}
	for _, v := range variants {
		table.Header = append(table.Header, page.Cell{Text: v.Label, Swatch: &v.Style, Number: true})
	}
	for _, m := range measures {
		row := []page.Cell{m.label()}
		for _, v := range variants {
			row = append(row, cell(m, v))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (s *study) differenceNote() page.Note {
	if len(s.runs) == len(s.variants) {
		return "With one seed for each variant, a difference has no interval, and may be chance."
	}
	note := "A difference is bold where its 95% interval leaves out zero. Variants that ran the same seeds are compared seed by seed"
	if slices.ContainsFunc(s.variants, func(v *variant) bool { return !paired(s.variants[0], v) }) {
		note += ", and others by Welch’s method"
	}
	return page.Note(note + ".")
}

func (s *study) writeMeasures(file, title string, measures []measure) error {
	type row struct {
		Variant        string  `csv:"variant"`
		Measure        string  `csv:"measure"`
		Unit           string  `csv:"unit"`
		Runs           int     `csv:"runs"`
		Values         int     `csv:"runs_with_value"`
		Mean           float64 `csv:"mean"`
		Low            float64 `csv:"low"`
		High           float64 `csv:"high"`
		Difference     float64 `csv:"difference"`
		DifferenceLow  float64 `csv:"difference_low"`
		DifferenceHigh float64 `csv:"difference_high"`
	}
	return writeTable(s.files, file, title, func(add func(row)) error {
		for i, v := range s.variants {
			for _, m := range measures {
				e, d := m.estimate(v), m.difference(s.variants[0], v)
				d.Mean = either(d.Mean, i > 0)
				add(row{v.Label, m.name, m.unit, len(v.runs), e.N, e.Mean, e.Low(), e.High(), d.Mean, d.Low(), d.High()})
			}
		}
		return nil
	})
}
