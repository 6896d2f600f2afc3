package report

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var (
	routeKey    = chart.Key{Label: "Route", Style: chart.Style{Stroke: chart.RGB(0x5b8fc4), Width: 1.6}}
	changedKey  = chart.Key{Label: "Changed by the variant", Style: chart.Style{Stroke: chart.RGB(0xf29a00), Width: 1.6}}
	reroutedKey = chart.Key{Label: "Rerouted on finding the way closed", Style: chart.Style{Stroke: chart.RGB(0xd1153f), Width: 1.6}}
	closedKey   = chart.Key{Label: "Closed", Style: chart.Style{Fill: chart.Faded(chart.Ink, 0.35), Stroke: chart.Ink, Width: 1.2}}
	stopDotKey  = chart.Key{Label: "Stop", Style: chart.Style{Stroke: stopKey.Stroke, Width: 7, Dots: true}}
)

func (c course) key() chart.Key {
	switch {
	case c.rerouted:
		return reroutedKey
	case c.changed:
		return changedKey
	}
	return routeKey
}

const mostStrands = 700 // of each colour on a map

// routesSection draws where each variant's trips went, and exports that.
func routesSection(s *study) ([]page.Block, error) {
	variants := s.travellers()
	if len(variants) == 0 {
		return nil, nil
	}
	gallery, legend := page.Gallery{Columns: min(2, len(variants))}, page.Legend{}
	for _, v := range variants {
		m, keys := v.routeMap()
		gallery.Figures, legend = append(gallery.Figures, s.mapFigure("Routes", s.floorTitle(v, 0), m, keys)), legend.With(keys)
		if err := s.exportTravels(v); err != nil {
			return nil, err
		}
	}
	note := fmt.Sprintf("Trips between the same two places that keep within %d m of one another are one line, and a wider line has more of them. "+
		"A map shows the first seed, and at most the %d most walked lines of each colour.", sameWay/2, mostStrands)
	return []page.Block{page.Text("The ways that people walked."), legend, gallery, page.Note(note), s.groundNote()}, nil
}

func (v *variant) routeMap() (m ground.Map, keys []chart.Key) {
	var routes []ground.Layer
	for _, key := range []chart.Key{routeKey, changedKey, reroutedKey} {
		own := slices.DeleteFunc(slices.Clone(v.travels.strands), func(s *strand) bool { return s.key().Label != key.Label })
		if len(own) == 0 {
			continue
		}
		lines := weighted{most: v.travels.strands[0].trips, solid: key.Label != routeKey.Label}
		for _, s := range own[:min(len(own), mostStrands)] {
			lines.add(key, s.route, s.trips)
		}
		routes, keys = append(routes, lines.drawn()...), append(keys, key)
	}
	m = v.travelMap()
	m.Layers, keys = append(routes, m.Layers...), append(keys, m.Keys()...)
	return m, keys
}
