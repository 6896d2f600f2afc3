package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var (
	trafficHeat = heat{colors: []uint32{0xfde9a9, 0xfdc877, 0xf9a04f, 0xee6a3c, 0xcf3a46, 0x9a1c56, 0x531356}, least: 2}
	gainHeat    = heat{colors: []uint32{0, 0xfbc9a8, 0xf29160, 0xd8492f, 0x96101f}, least: 0.5}
	lossColors  = []uint32{0, 0xb7d6ec, 0x74add6, 0x337db9, 0x12458a}
)

// usageSection maps how many trips passed each spot, and how each variant differs in that from the first.
func usageSection(s *study) ([]page.Block, error) {
	variants := s.travellers()
	if len(variants) == 0 {
		return nil, nil
	}
	most := 0.0
	for _, v := range variants {
		most = max(most, v.travels.traffic.Max())
	}
	bands := trafficHeat.bands(most)
	keys := bands.Keys()
	keys[len(keys)-1].Label += " trips"
	gallery, legend := page.Gallery{Columns: min(2, len(variants))}, page.Legend(slices.Clone(keys))
	for _, v := range variants {
		m := v.travelMap()
		m.Heat = v.travels.traffic.Picture(m.Plan.Box, bands.Colors, func(trips float64) int {
			if trips < 0.5/float64(len(v.runs)) {
				return -1
			}
			return bands.Of(trips)
		})
		gallery.Figures = append(gallery.Figures, s.mapFigure("Usage", s.floorTitle(v, 0), m, slices.Concat(keys, m.Keys())))
		legend = legend.With(m.Keys())
	}
	note := fmt.Sprintf("A trip counts once in each square of %s m that it entered, and in the eight round it. "+
		"Each map is the mean over a variant’s seeds.", chart.Plain(variants[0].travels.traffic.Side))
	return append([]page.Block{page.Text("How many trips passed each spot."), legend, gallery, page.Note(note)}, s.differenceMaps()...), nil
}

func (s *study) differenceMaps() []page.Block {
	var figures []page.Figure
	for _, v := range s.travellers() {
		base := s.baseOf(v)
		if v == base || base.travels == nil {
			continue
		}
		m, d := v.travelMap(), v.travels.traffic.Less(base.travels.traffic)
		colors, keys, band := diverging(d.Max())
		m.Heat = d.Picture(m.Plan.Box, colors, band)
		figure := s.mapFigure("Difference in usage", v.Label+" less "+base.Label, m, slices.Concat(keys, m.Keys()))
		figure.Legend = keys
		figures = append(figures, figure)
	}
	if figures == nil {
		return nil
	}
	return []page.Block{
		page.Heading("Difference between variants"),
		page.Text("Red is where a variant has more trips, and blue where it has fewer. Each map has its own scale, and leaves smaller differences out."),
		page.Gallery{Columns: min(2, len(figures)), Figures: figures},
	}
}

// diverging returns the colours of differences up to a size, from the greatest loss to the greatest gain, and the one of each difference.
func diverging(most float64) (colors []color.NRGBA, keys []chart.Key, band func(float64) int) {
	gains := gainHeat.bands(most)
	losses := ground.Bands{Limits: gains.Limits}
	for _, hex := range lossColors {
		losses.Colors = append(losses.Colors, chart.RGB(hex))
	}
	for _, key := range slices.Backward(losses.Keys()[1:]) {
		colors, keys = append(colors, key.Fill), append(keys, key)
	}
	for _, key := range gains.Keys()[1:] {
		colors, keys = append(colors, key.Fill), append(keys, key)
	}
	n := len(gains.Limits)
	for i, limit := range gains.Limits {
		keys[n-1-i].Label, keys[n+i].Label = "≤ "+chart.Plain(-limit), "≥ +"+chart.Plain(limit)
	}
	keys[2*n-1].Label += " trips"
	return colors, keys, func(difference float64) int {
		switch size := gains.Of(math.Abs(difference)); {
		case size == 0:
			return -1
		case difference < 0:
			return n - size
		default:
			return n - 1 + size
		}
	}
}
