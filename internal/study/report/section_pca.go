package report

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/pca"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// componentsSection shows the principal components of the per-person measures, and where each variant's people lie on them.
func componentsSection(s *study) ([]page.Block, error) {
	if len(s.variants) == 1 {
		return []page.Block{page.Text("Principal components compare variants, and there is only one. For them, simulate with --variant all.")}, nil
	}
	a, err := s.analyse()
	if err != nil {
		return nil, err
	}
	if a.Explained == nil {
		return []page.Block{page.Text(a.whyNone() + a.unusedText())}, nil
	}
	if err := a.score(); err != nil {
		return nil, err
	}
	blocks := []page.Block{
		page.Text(fmt.Sprintf("The first two principal components of the standardised per-person measures explain %s and %s of their variance.",
			percent(a.Explained[0]), percent(a.Explained[1]))),
		page.Text(a.droppedText() + a.unusedText()),
		s.legend(), page.Gallery{Columns: 1, Figures: []page.Figure{a.scatterFigure()}}, a.scatterNote(),
		page.Gallery{Columns: 2, Figures: []page.Figure{a.varianceFigure(), a.loadingsFigure()}},
		a.loadingsTable(),
		page.Note("A component is a unit vector over the standardised measures, turned so that its largest loading is positive."),
		page.Heading("Variants on the components"), a.variantsTable(), s.differenceNote(),
	}
	return blocks, a.writeLoadings()
}

func componentName(k int) string { return fmt.Sprintf("PC%d", k+1) }

func (a *analysis) namesOf(columns []int) (names []string) {
	for _, j := range columns {
		names = append(names, a.traits[j].name)
	}
	return names
}

func (a *analysis) whyNone() string {
	if len(a.Columns) < 2 && a.Rows > 1 {
		return "There are no principal components, because fewer than two measures differ between people."
	}
	return fmt.Sprintf("There are no principal components, because too few people have every measure: %s of %s. It takes more people than measures.",
		whole(a.Rows), whole(a.people))
}

func (a *analysis) droppedText() string {
	var all [3]int
	for _, g := range a.groups {
		for verdict, n := range g.verdicts {
			all[verdict] += n
		}
	}
	text := fmt.Sprintf("Of %s in all runs, the analysis drops %s for a missing value and %s as outliers, which leaves %s. "+
		"An outlier lies more than %d standard deviations from their own variant’s mean, in any measure.",
		count(a.people, "person"), whole(all[pca.Missing]), whole(all[pca.Outlier]), whole(all[pca.Kept]), pca.Reach)
	if all[pca.Missing] > 0 {
		text += " Whoever never moved has no speed, and whoever had no displacement has no tortuosity."
	}
	if a.Rows < all[pca.Kept] {
		text += fmt.Sprintf(" The components were fitted to a sample of %s.", whole(a.Rows))
	}
	return text
}

func (a *analysis) unusedText() (text string) {
	word := func(columns []int, why string) {
		if names := a.namesOf(slices.Sorted(slices.Values(columns))); len(names) > 0 && a.people > 0 {
			for i := range names {
				names[i] = inSentence(names[i])
			}
			text += fmt.Sprintf(" Left out, %s: %s.", why, list(names))
		}
	}
	word(a.Constant, "as the same for everybody")
	word(a.Lacking, "since most people of some variant have none")
	return text
}

func (a *analysis) scatterFigure() page.Figure {
	const title = "People on the first two components"
	axis := func(k int) string { return componentName(k) + ", " + percent(a.Explained[k]) }
	plot := chart.Scatter{Across: axis(0), Up: axis(1)}
	for i, g := range a.groups {
		plot.Groups = append(plot.Groups, chart.Group{Key: a.variants[i].Key, Dots: g.dots.items, Outline: g.cloud.Ellipse(), Middle: g.cloud.Mean()})
	}
	a.files.plot(title, a.legend(), plot.Drawing(fileWidth, 440))
	return page.Figure{Title: title, Picture: page.NewPlot(title, plot.Drawing(narrowWidth, 380), new(plot.Drawing(wideWidth, 520)))}
}

func (a *analysis) scatterNote() page.Note {
	note := "A large dot is a variant’s mean. Its ellipse would hold 95% of its people if their scores were normal; it is no interval of the mean."
	if slices.ContainsFunc(a.groups, func(g group) bool { return g.dots.seen > len(g.dots.items) }) {
		note += " The small dots are a sample of the people."
	}
	for i, g := range a.groups {
		if g.cloud.Ellipse() == nil {
			note += fmt.Sprintf(" “%s” has too few people for an ellipse.", a.variants[i].Label)
		}
	}
	return page.Note(note + " " + scoresFile + " has everybody’s scores.")
}

var componentFills = [...]chart.Style{{Fill: chart.RGB(0x39424f)}, {Fill: chart.RGB(0xa9b2c0)}}

func (a *analysis) varianceFigure() page.Figure {
	plot := chart.Bars{Across: "per cent", Series: []chart.Series{{Key: chart.Key{Style: componentFills[0]}}}}
	for k, share := range a.Explained {
		plot.Names, plot.Series[0].Values = append(plot.Names, componentName(k)), append(plot.Series[0].Values, 100*share)
	}
	return a.barsFigure("Variance explained", plot)
}

func (a *analysis) loadingsFigure() page.Figure {
	plot := chart.Bars{Across: "loading", Names: a.namesOf(a.Columns)}
	for k, style := range componentFills {
		plot.Series = append(plot.Series, chart.Series{Key: chart.Key{Label: componentName(k), Style: style}, Values: a.Loadings[k]})
	}
	return a.barsFigure("Loadings", plot)
}

func (a *analysis) loadingsTable() page.Table {
	const marked = 0.4
	table := page.Table{Header: []page.Cell{{Text: "Loading"}}}
	for k, share := range a.Explained {
		table.Header = append(table.Header, page.Cell{Text: componentName(k), Detail: percent(share), Number: true})
	}
	for i, name := range a.namesOf(a.Columns) {
		row := []page.Cell{{Text: name}}
		for _, loadings := range a.Loadings {
			row = append(row, page.Cell{Text: chart.Number(loadings[i], 2), Number: true, Strong: max(loadings[i], -loadings[i]) >= marked})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (a *analysis) variantsTable() page.Table {
	base := a.variants[0]
	table := page.Table{Header: []page.Cell{{Text: "Variant"}, {Text: "Analysed", Number: true}, {Text: "Missing", Number: true}, {Text: "Outliers", Number: true}}}
	for k := range 2 {
		table.Header = append(table.Header, page.Cell{Text: "Shift on " + componentName(k), Detail: "from " + base.Label, Number: true})
	}
	for i, v := range a.variants {
		row := []page.Cell{v.cell()}
		for _, n := range a.groups[i].verdicts {
			row = append(row, page.Cell{Text: whole(n), Number: true})
		}
		for k := range 2 {
			cell := page.Cell{Text: "–", Number: true}
			if v != base {
				cell = measure{decimals: 2, of: func(r *run) float64 { return a.means[r][k].Mean() }}.differenceCell(base, v)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
