package report

import (
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/study/report/page"
)

func (v *variant) cell() page.Cell { return page.Cell{Text: v.Label, Swatch: &v.Style} }

// perVariant tabulates the measures of each of some named things, a row for each variant that has it.
func (s *study) perVariant(kind string, names []string, measures func(name string) []measure) page.Table {
	table := page.Table{Header: []page.Cell{{Text: kind}}}
	if len(s.variants) > 1 {
		table.Header = append(table.Header, page.Cell{Text: "Variant"})
	}
	for _, m := range measures("") {
		heading := page.Cell{Text: m.name, Number: true}
		if m.unit != "people" {
			heading.Detail = m.unit
		}
		table.Header = append(table.Header, heading)
	}
	for _, name := range names {
		heading := name
		for _, v := range s.variants {
			row := []page.Cell{{Text: heading, Strong: true}}
			if len(s.variants) > 1 {
				row = append(row, v.cell())
			}
			for _, m := range measures(name) {
				row = append(row, m.cell(v))
			}
			if measures(name)[0].estimate(v).N > 0 {
				table.Rows, heading = append(table.Rows, row), ""
			}
		}
	}
	return table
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

// shiftTable compares each variant with the first.
func (s *study) shiftTable(measures []measure) page.Table {
	table := byMeasure(measures, s.variants[1:], func(m measure, v *variant) page.Cell { return m.shiftCell(s.variants[0], v) })
	table.Wordy = true
	return table
}

// shiftCell is a difference, also as a share of the first variant's mean.
func (m measure) shiftCell(a, b *variant) page.Cell {
	cell := m.differenceCell(a, b)
	if share := m.share(a, b); share != "" {
		cell.Detail = strings.TrimSpace(cell.Detail + " (" + share + ")")
	}
	return cell
}

// intervalNote says what ± means, and which variants have too few seeds for it.
func (s *study) intervalNote() page.Note {
	var single []string
	for _, v := range s.variants {
		if len(v.runs) == 1 {
			single = append(single, "“"+v.Label+"”")
		}
	}
	if len(single) == len(s.variants) {
		return "These figures come from one seed, so they have no 95% interval: another seed would give others. " +
			"For intervals, simulate with several seeds."
	}
	note := "Figures are means over a variant’s seeds; ± gives the mean’s 95% interval, by Student’s t, and is left out where all seeds agree. " +
		"It covers chance between seeds, not errors in the plan or the model."
	if len(single) > 0 {
		note += " With only one seed, there is no interval for " + list(single) + "."
	}
	return page.Note(note)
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
