package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// summarySection gives each variant's headline figures, and what they show in a few sentences.
func summarySection(s *study) ([]page.Block, error) {
	var cards page.Cards
	for _, v := range s.variants {
		cards = append(cards, s.card(v))
	}
	blocks := s.findings()
	for _, finding := range s.changeFindings() {
		blocks = append(blocks, page.Text(finding))
	}
	blocks = append(blocks, cards)
	note := s.intervalNote()
	if slices.ContainsFunc(s.runs, func(r *run) bool { return len(r.evacuation().Refuges) > 0 }) {
		note = "Whoever is in a refuge counts as having left. " + note
	}
	return append(blocks, note), nil
}

func (s *study) card(v *variant) page.Card {
	fact := func(m measure) page.Fact {
		cell := m.cell(v)
		if e := m.estimate(v); m.unit == "s" && !math.IsNaN(e.Mean) {
			cell.Text += " s"
		}
		return page.Fact{Name: m.name, Cell: cell}
	}
	card := page.Card{Key: v.Key, Lead: fact(out100), Facts: []page.Fact{fact(people), fact(out80.named("80% had left")), fact(remaining.named("Remained")), fact(stuck)}}
	if !s.empties() {
		card.Lead, card.Facts = fact(people), []page.Fact{fact(duration), fact(left), fact(remaining.named("Remained")), fact(stuck)}
	}
	if v.travels != nil {
		card.Lead, card.Facts = dayCard(v, fact)
	}
	card.Facts[len(card.Facts)-1].Alert = stuck.estimate(v).Mean > 0
	if casualties.known(s) {
		card.Facts = append(card.Facts, fact(casualties))
		card.Facts[len(card.Facts)-1].Alert = casualties.estimate(v).Mean > 0
	}
	card.Facts = append(card.Facts, page.Fact{Name: "Seeds", Cell: page.Cell{Text: whole(len(v.runs)), Number: true}})
	return card
}

// findings says when each variant emptied or why it did not. With many variants the cards say that better.
func (s *study) findings() (blocks []page.Block) {
	const most = 6
	if len(s.variants) > most || (!left.known(s) || s.openEnded() || s.daylong()) && !stuck.known(s) {
		return nil
	}
	for _, v := range s.variants {
		blocks = append(blocks, page.Text(s.finding(v)))
	}
	return blocks
}

func (s *study) finding(v *variant) string {
	e, base := out100.estimate(v), s.variants[0]
	if people.estimate(v).Mean == 0 {
		return fmt.Sprintf("In “%s”, nobody came.", v.Label)
	}
	if math.IsNaN(e.Mean) {
		text := fmt.Sprintf("In “%s”,%s %s of %s people were still there %s", v.Label, onAverage(v), remaining.cell(v).Text, people.cell(v).Text, ending(v))
		if n := stuck.estimate(v).Mean; n > 0 && n == remaining.estimate(v).Mean {
			text += ", all stuck"
		} else if n > 0 {
			text += fmt.Sprintf(", %s of them stuck", stuck.cell(v).Text)
		}
		if fallen := fallen(everybody); fallen.estimate(v).Mean > 0 {
			text += fmt.Sprintf(", %s of them fallen", fallen.cell(v).Text)
		}
		if e.N > 0 {
			return fmt.Sprintf("%s; everyone left in %d of %d runs.", text, e.N, len(v.runs))
		}
		return text + "."
	}
	text := fmt.Sprintf("In “%s”, everyone had left after %s s%s", v.Label, chart.Number(e.Mean, 1), onAverage(v))
	d := out100.difference(base, v)
	if v == base || math.IsNaN(d.Mean) {
		return text + "."
	}
	size, way := chart.Number(math.Abs(d.Mean), 1), "later"
	if d.Mean < 0 {
		way = "sooner"
	}
	if size == "0.0" {
		return fmt.Sprintf("%s, as in “%s”.", text, base.Label)
	}
	text += fmt.Sprintf(": %s s %s than in “%s”", size, way, base.Label)
	if !math.IsNaN(d.Margin) && !d.ExcludesZero() {
		text += ", which is within what chance gives"
	}
	return text + "."
}

// ending keeps runs that were given too little time from passing for ones that could not empty.
func ending(v *variant) string {
	var limits []float64
	for _, r := range v.runs {
		if r.Remaining > 0 {
			limits = append(limits, either(r.Seconds, r.cutOff()))
		}
	}
	if limits = slices.Compact(limits); len(limits) == 1 && !math.IsNaN(limits[0]) {
		return "when the " + chart.Plain(limits[0]) + " s allowed were up"
	}
	return "at the end"
}

func onAverage(v *variant) string {
	if len(v.runs) > 1 {
		return " on average"
	}
	return ""
}
