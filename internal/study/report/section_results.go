package report

import "github.com/throng-crowd/throng/internal/study/report/page"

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
