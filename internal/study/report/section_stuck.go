package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// stayer is somebody who was still there when their run ended.
type stayer struct {
	Variant    string  `csv:"variant"`
	Seed       uint64  `csv:"seed"`
	ID         uint32  `csv:"id"`
	Outcome    string  `csv:"outcome"`
	Population string  `csv:"population"`
	NPC        string  `csv:"npc"`
	State      string  `csv:"state"`
	X          float64 `csv:"x"`
	Y          float64 `csv:"y"`
	Z          float64 `csv:"z"`
	Where      string  `csv:"where"`
}

// fate is the stayers of one variant who are stuck, or else those who are not.
type fate struct {
	key    chart.Key
	count  int
	listed []stayer
	spots  *spots
}

const stayersFile = "remaining.csv"

// stuckSection counts, maps and lists those who never left.
func stuckSection(s *study) ([]page.Block, error) {
	const mostListed = 100
	fates := map[*variant][2]*fate{}
	err := writeTable(s.files, stayersFile, "Everyone who had not left at the end", func(add func(stayer)) (err error) {
		unemptied := slices.DeleteFunc(slices.Clone(s.variants), func(v *variant) bool { return remaining.estimate(v).Mean == 0 })
		for _, v := range s.variants {
			if fates[v], err = s.fates(v, max(5, mostListed/max(1, len(unemptied))), add); err != nil {
				break
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var counts [2]int
	for _, both := range fates {
		counts[0], counts[1] = counts[0]+both[0].count, counts[1]+both[1].count
	}
	if counts == [2]int{} {
		return []page.Block{page.Text("Nobody was stuck: everyone left, in every run.")}, nil
	}
	blocks := []page.Block{page.Text(s.stuckText(counts[0], counts[1]))}
	if counts[0] == 0 && s.openEnded() {
		return append(blocks, page.Note("People kept coming until the time was up. "+stayersFile+" lists those who were there then.")), nil
	}
	blocks = append(blocks, s.stayerMaps(fates)...)
	table := s.stayerTable(fates)
	note := "Stuck people wanted to go somewhere, and had no way there or were getting no nearer. Positions are in the plan’s own metres."
	if all := counts[0] + counts[1]; len(table.Rows) < all {
		note += fmt.Sprintf(" The table has %s of the %s; %s has them all.", whole(len(table.Rows)), whole(all), stayersFile)
	}
	return append(blocks, table, page.Note(note)), nil
}

func (s *study) stuckText(stuck, others int) string {
	text := "When the run ended, "
	if len(s.runs) > 1 {
		text = fmt.Sprintf("At the end of the %s, counted together, ", count(len(s.runs), "run"))
	}
	were := func(n int) string {
		switch n {
		case 0:
			return "nobody was"
		case 1:
			return "1 person was"
		}
		return count(n, "person") + " were"
	}
	if text += were(stuck) + " stuck"; others > 0 && stuck > 0 {
		text += "; another " + whole(others) + " had not left"
	} else if others > 0 {
		text += ", but " + whole(others) + " had not left"
	}
	return text + "."
}

// fates passes each of a variant's stayers to add, and returns the stuck and the others with the first few of each.
func (s *study) fates(v *variant, listed int, add func(stayer)) ([2]*fate, error) {
	both := [2]*fate{
		{key: chart.Key{Label: "Stuck", Style: chart.Style{Stroke: chart.RGB(0xc2271d), Width: 6, Dots: true}}, spots: s.newSpots(v)},
		{key: chart.Key{Label: "Not stuck, but had not left", Style: chart.Style{Stroke: chart.RGB(0x7d8ba1), Width: 4, Dots: true}}, spots: s.newSpots(v)},
	}
	for _, r := range v.runs {
		if r.Remaining == 0 {
			continue
		}
		err := rows(s, r, record.PeopleFile, func(p record.Person) {
			if p.Gone() {
				return
			}
			f, floor, at := both[1], r.plan.FloorAt(p.EndZ), orb.Point{p.EndX, p.EndY}
			if p.Outcome == record.Stuck {
				f = both[0]
			}
			who := stayer{v.Label, r.Seed, p.ID, p.Outcome, p.Population, p.NPC, p.State, p.EndX, p.EndY, p.EndZ,
				join(r.plan.Describe(floor, at), r.plan.FloorName(floor))}
			add(who)
			if f.count++; len(f.listed) < listed {
				f.listed = append(f.listed, who)
			}
			if r.plan == v.runs[0].plan {
				f.spots.add(at, p.EndZ)
			}
		})
		if err != nil {
			return both, err
		}
	}
	return both, nil
}

func (s *study) stayerMaps(fates map[*variant][2]*fate) []page.Block {
	var figures []page.Figure
	var legend page.Legend
	for _, v := range s.variants {
		plan := v.runs[0].plan
		for floor := range plan.Floors {
			m := v.floorMap(floor)
			var keys []chart.Key
			for _, f := range []*fate{fates[v][1], fates[v][0]} {
				if layer, ok := f.spots.layer(floor, f.key); ok {
					m.Layers, keys = append(m.Layers, layer), slices.Insert(keys, 0, f.key)
				}
			}
			if len(keys) > 0 {
				figures = append(figures, s.mapFigure("Where people remained", s.floorTitle(v, floor), m, keys))
				legend = legend.With(keys)
			}
		}
	}
	return []page.Block{legend, page.Gallery{Columns: s.mapColumns(len(figures)), Figures: figures}}
}

func (s *study) stayerTable(fates map[*variant][2]*fate) page.Table {
	table := page.Table{Header: []page.Cell{
		{Text: "Variant"}, {Text: "Seed", Number: true}, {Text: "Person", Number: true}, {Text: "Outcome"}, {Text: "Population"},
		{Text: "Doing"}, {Text: "Where"}, {Text: "East", Number: true}, {Text: "North", Number: true},
	}}
	for kind := range 2 {
		for _, v := range s.variants {
			for _, p := range fates[v][kind].listed {
				table.Rows = append(table.Rows, []page.Cell{
					v.cell(), {Text: fmt.Sprint(p.Seed), Number: true}, {Text: fmt.Sprint(p.ID), Number: true},
					{Text: p.Outcome, Alert: kind == 0}, {Text: p.Population, Detail: p.NPC}, {Text: p.State}, {Text: cmp.Or(p.Where, "–")},
					{Text: chart.Number(p.X, 1), Number: true}, {Text: chart.Number(p.Y, 1), Number: true},
				})
			}
		}
	}
	return table
}
