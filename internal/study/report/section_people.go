package report

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/page"
)

// peopleSection gives the means of the per-person measures, and says which of them each variant moved.
func peopleSection(s *study) ([]page.Block, error) {
	measures, err := s.traitMeans(s.traits())
	if measures = slices.DeleteFunc(measures, func(m measure) bool { return !m.known(s) }); err != nil || len(measures) == 0 {
		return nil, err
	}
	blocks := []page.Block{
		page.Text("Each measure’s mean over everybody in a run who has it, those who had not left included."),
		byMeasure(measures, s.variants, measure.cell),
		page.Note("Tortuosity is path length over displacement. It is huge for whoever ends where they began, so its mean is the geometric one."),
	}
	if base := s.variants[0]; len(s.variants) > 1 {
		blocks = append(blocks,
			page.Heading("What each variant moved, from “"+base.Label+"”"),
			s.shiftTable(measures),
			s.differenceNote())
		blocks = append(blocks, s.shifts(measures)...)
	}
	return blocks, s.writeMeasures("person-measures.csv", "Each variant's means of the per-person measures, and 95% intervals", measures)
}

// shifts words the differences whose intervals leave out zero.
func (s *study) shifts(measures []measure) (blocks []page.Block) {
	const most = 12
	base := s.variants[0]
	for _, v := range s.variants[1:] {
		if len(base.runs) < 2 || len(v.runs) < 2 || len(s.variants) > most {
			continue
		}
		var moved []string
		for _, m := range measures {
			if d := m.difference(base, v); d.ExcludesZero() {
				by := m.share(base, v)
				if by == "" {
					by = signed(d.Mean, m.decimals)
				}
				moved = append(moved, fmt.Sprintf("%s (%s)", inSentence(m.name), by))
			}
		}
		if moved == nil {
			moved = []string{"nothing by more than chance would"}
		}
		blocks = append(blocks, page.Text(fmt.Sprintf("“%s” moved %s.", v.Label, list(moved))))
	}
	return blocks
}
