package report

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var heats = [...]heat{{
	"Peak density", "people/m²", "The most crowded that each spot became, over any 5 s.",
	func(r *run, c record.Cell) float64 { return c.Peak / r.plan.Room(c.Floor, c.X, c.Y) },
	[]uint32{0xfff4c7, 0xfee187, 0xfdc161, 0xf98e3c, 0xe8502a, 0xb81630, 0x670a35}, []float64{0.5, 1, 2, 3, 4, 5}, 0,
}, {
	"Mean density", "people/m²", "How crowded each spot was over the whole of a run. It is high where people wait.",
	func(r *run, c record.Cell) float64 {
		return c.Time / (r.plan.Cell * r.plan.Cell) / max(r.Seconds, 1e-3)
	},
	[]uint32{0xfbeff3, 0xf8d3dd, 0xf2a9c4, 0xe375ad, 0xbd439b, 0x862085, 0x4b0d67}, nil, 1e-6,
}, {
	"Usage", "visits", "How often somebody walked into each square. It shows the ways that people take.",
	func(_ *run, c record.Cell) float64 { return float64(c.Visits) },
	[]uint32{0xe9f5ec, 0xc3e7d4, 0x8ed0c6, 0x52b2c4, 0x2a87b8, 0x225a9f, 0x172c6b}, nil, 2,
}}

// use is a variant's grid for each of heats: the mean over its runs. They are nil if nobody was there.
type use [len(heats)]*ground.Grid

// sheet is a floor that a variant's people used.
type sheet struct {
	*variant
	use
	floor int
}

// mapsSection draws density and usage over each floor that was used, in colours that all variants share.
func mapsSection(s *study) ([]page.Block, error) {
	var sheets []sheet
	for _, v := range s.variants {
		u, err := s.use(v)
		if err != nil {
			return nil, err
		}
		for floor := range v.runs[0].plan.Floors {
			if slices.ContainsFunc(u[:], func(g *ground.Grid) bool { return g != nil && g.Used(floor) }) {
				sheets = append(sheets, sheet{v, u, floor})
			}
		}
	}
	if len(sheets) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(sheets, func(a, b sheet) int { return a.floor - b.floor })
	var blocks []page.Block
	for kind, h := range heats {
		if kind > 0 && s.hasTrips() {
			break // a mean over a whole day says little, and usageSection counts trips
		}
		legend, gallery := s.heatMaps(kind, sheets)
		blocks = append(blocks, page.Heading(h.name+", "+h.unit), page.Text(h.meaning), legend, gallery)
	}
	return append(blocks, s.mapsNote(sheets[0])), nil
}

func (s *study) use(v *variant) (mean use, err error) {
	runs := v.ground()
	for _, r := range runs {
		var own use
		err := rows(s, r, record.CellsFile, func(c record.Cell) {
			for kind := range own {
				if mean[kind] == nil {
					mean[kind] = r.plan.NewGrid(c.X, c.Y)
				}
				if own[kind] == nil {
					own[kind] = mean[kind].Blank()
				}
				own[kind].Raise(c.Floor, c.X, c.Y, heats[kind].of(r, c))
			}
		})
		if err != nil {
			return mean, err
		}
		for kind, grid := range own {
			if grid != nil {
				mean[kind].Add(grid, 1/float64(len(runs)))
			}
		}
	}
	return mean, nil
}

func (s *study) heatMaps(kind int, sheets []sheet) (page.Legend, page.Gallery) {
	const allPixels, mostPixels = 24 << 20, 2 << 20 // of the page's maps together, and of one
	h, most := heats[kind], 0.0
	for _, sheet := range sheets {
		most = max(most, sheet.use[kind].Max())
	}
	bands := h.bands(most)
	legend, gallery := page.Legend(bands.Keys()), page.Gallery{Columns: s.mapColumns(len(sheets))}
	for _, sheet := range sheets {
		m := sheet.floorMap(sheet.floor)
		if sheet.travels != nil {
			m.Plan = sheet.travels.view
		}
		m.Heat = m.Plan.Heat(sheet.floor, sheet.use[kind], bands, min(mostPixels, allPixels/len(heats)/len(sheets)))
		keys := bands.Keys()
		keys[len(keys)-1].Label += " " + h.unit
		gallery.Figures = append(gallery.Figures, s.mapFigure(h.name, s.floorTitle(sheet.variant, sheet.floor), m, keys))
		legend = legend.With(m.Keys())
	}
	return legend, gallery
}

func (s *study) mapsNote(first sheet) page.Note {
	cell := first.runs[0].plan.Cell
	note := fmt.Sprintf("People are counted in squares of %s m, and a peak density is over the floor of a square and the eight round it. "+
		"Nobody entered the ground that has none of these colours.", chart.Plain(cell))
	if side := first.use[0].Side; side > cell {
		note += fmt.Sprintf(" The level is large, so the maps show the highest value in each %s m.", chart.Plain(side))
	}
	if len(s.runs) > len(s.variants) {
		note += " Each map is the mean over a variant’s seeds."
	}
	for _, v := range s.variants {
		if n := len(v.ground()); n < len(v.runs) {
			note += fmt.Sprintf(" The runs of “%s” differ in plan: its maps show the %s on the plan of seed %d.", v.Label, count(n, "run"), v.runs[0].Seed)
		}
	}
	return page.Note(note)
}
