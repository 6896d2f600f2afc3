package report

import (
	"cmp"
	"fmt"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var endings = map[string]string{
	record.EndedEmpty: "all had left", record.EndedStill: "nothing moved", record.EndedTime: "time was up",
	record.EndedSettled: "all were safe or fallen",
}

// runsSection lists the runs, with what it takes to make each again.
func runsSection(s *study) ([]page.Block, error) {
	table := page.Table{Header: []page.Cell{
		{Text: "Variant"}, {Text: "Seed", Number: true}, {Text: "People", Number: true}, {Text: "Left", Number: true},
		{Text: "Stuck", Number: true}, {Text: "Seconds", Number: true}, {Text: "Ended"}, {Text: "Input hash"}, {Text: "Version"},
	}}
	for _, v := range s.variants {
		for _, r := range v.runs {
			table.Rows = append(table.Rows, []page.Cell{
				v.cell(), {Text: fmt.Sprint(r.Seed), Number: true}, {Text: whole(r.People), Number: true}, {Text: whole(r.Left), Number: true},
				{Text: whole(r.Stuck), Number: true, Alert: r.Stuck > 0}, {Text: chart.Number(r.Seconds, 1), Number: true},
				{Text: cmp.Or(endings[r.Ended], r.Ended)},
				{Text: r.shortInputs(), Whole: r.Inputs, Code: true, Alert: r.Inputs != v.runs[0].Inputs},
				{Text: r.Program, Code: true, Alert: r.Program != v.runs[0].Program},
			})
		}
	}
	return []page.Block{
		page.Text("The same inputs, seed and version give the same run again, on the same kind of machine. " +
			"The input hash covers the world, its level and the time limit."),
		table,
	}, s.writeRuns()
}

func (s *study) writeRuns() error {
	type row struct {
		World     string  `csv:"world"`
		Variant   string  `csv:"variant"`
		Seed      uint64  `csv:"seed"`
		People    int     `csv:"people"`
		Left      int     `csv:"left"`
		Remaining int     `csv:"remaining"`
		Stuck     int     `csv:"stuck"`
		Out50     float64 `csv:"out_50"`
		Out80     float64 `csv:"out_80"`
		Out100    float64 `csv:"out_100"`
		Seconds   float64 `csv:"seconds"`
		Ended     string  `csv:"ended"`
		Model     string  `csv:"model"`
		Inputs    string  `csv:"inputs"`
		Program   string  `csv:"program"`
	}
	return writeTable(s.files, "runs.csv", "Each run's totals, and what it was made from", func(add func(row)) error {
		for _, r := range s.runs {
			add(row{r.World, r.Variant, r.Seed, r.People, r.Left, r.Remaining, r.Stuck,
				out50.of(r), out80.of(r), out100.of(r), r.Seconds, r.Ended, r.Model, r.Inputs, r.Program})
		}
		return nil
	})
}
