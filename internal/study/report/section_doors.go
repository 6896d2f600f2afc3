package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var (
	doorKey = chart.Key{Label: "Door", Style: chart.Style{Fill: chart.Faded(chart.RGB(0x1f6fb5), 0.45), Stroke: chart.RGB(0x174f82), Width: 0.8}}
	stopKey = chart.Key{Label: "Stop", Style: chart.Style{Fill: chart.Faded(chart.RGB(0x12a150), 0.45), Stroke: chart.RGB(0x0d6a36), Width: 0.8}}
)

// doorsSection gives the load of each door and stop.
func doorsSection(s *study) ([]page.Block, error) {
	variants := s.travellers()
	if len(variants) == 0 {
		return nil, nil
	}
	const mostListed = 15
	blocks := []page.Block{
		page.Text("The trips that began or ended at each. A circle’s area is in proportion to them."),
		page.Legend{doorKey, stopKey}, page.Gallery{Columns: 1, Figures: []page.Figure{s.loadMap(variants[0])}},
	}
	for _, key := range []chart.Key{stopKey, doorKey} {
		if table := s.loadTable(key, mostListed); len(table.Rows) > 0 {
			blocks = append(blocks, table)
		}
	}
	note := fmt.Sprintf("Under each count is the most in any five minutes. The tables list the %d busiest, and loads.csv has all.", mostListed)
	return append(blocks, page.Note(note)), s.writeLoads()
}

func (l *footfall) key() chart.Key {
	if l.Kind == record.Stop {
		return stopKey
	}
	return doorKey
}

func (s *study) loadMap(v *variant) page.Figure {
	const mostLabels, corners = 14, 32
	m, loads := v.travelMap(), v.runs[0].busiest()
	m.Labels = nil
	for i, l := range loads {
		radius, circle := m.Plan.Side()/32*math.Sqrt(float64(l.all())/float64(loads[0].all())), make(orb.LineString, corners+1)
		for k := range circle {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / corners)
			circle[k] = orb.Point{l.At[0] + radius*cos, l.At[1] + radius*sin}
		}
		m.Layers = append(m.Layers, ground.Layer{Key: chart.Key{Style: l.key().Style}, Paths: []orb.LineString{circle}})
		if i < mostLabels {
			m.Labels = append(m.Labels, ground.Label{Key: chart.Key{Label: whole(l.all()) + " at " + l.title(), Style: l.key().Style}, Beside: circle.Bound()})
		}
	}
	return s.mapFigure("Trips at each door and stop", s.floorTitle(v, 0), m, []chart.Key{doorKey, stopKey})
}

func (s *study) loadTable(kind chart.Key, most int) page.Table {
	greatest, titles := map[string]int{}, map[string]string{}
	var places []string
	for _, r := range s.runs {
		for _, l := range r.busiest() {
			if l.key().Label == kind.Label && greatest[l.Name] == 0 {
				places = append(places, l.Name)
			}
			greatest[l.Name], titles[l.Name] = max(greatest[l.Name], l.all()), l.title()
		}
	}
	slices.SortStableFunc(places, func(a, b string) int { return cmp.Compare(greatest[b], greatest[a]) })
	table := byMeasure(nil, s.variants, nil)
	table.Header[0].Text, table.Wordy = kind.Label, true
	for _, name := range places[:min(len(places), most)] {
		of := func(part func(*footfall) int) measure {
			return tripCount(name, func(d *day) int { return part(cmp.Or(d.loads[name], &footfall{})) })
		}
		row := []page.Cell{{Text: titles[name]}}
		for _, v := range s.variants {
			cell := of((*footfall).all).cell(v)
			cell.Detail = join(cell.Detail, "peak "+of(func(l *footfall) int { return l.peak }).cell(v).Text)
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (s *study) writeLoads() error {
	type row struct {
		Variant  string  `csv:"variant"`
		Seed     uint64  `csv:"seed"`
		Place    string  `csv:"place"`
		Kind     string  `csv:"kind"`
		Building string  `csv:"building"`
		In       int     `csv:"trips_ended"`
		Out      int     `csv:"trips_began"`
		Peak     int     `csv:"peak_5_minutes"`
		PeakAt   float64 `csv:"peak_from_seconds"`
	}
	return writeTable(s.files, "loads.csv", "The trips at each door and stop", func(add func(row)) error {
		for _, v := range s.variants {
			for _, r := range v.runs {
				for _, l := range r.busiest() {
					add(row{v.Label, r.Seed, l.Name, l.Kind, l.Of, l.in, l.out, l.peak, l.peakAt})
				}
			}
		}
		return nil
	})
}
