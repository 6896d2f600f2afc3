package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/plot/vg"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// course is what the trips of one strand have in common, besides their way.
type course struct {
	from, to          string
	changed, rerouted bool
}

// strand is trips that went much the same way, and the route of the first.
type strand struct {
	course
	route  orb.LineString
	trips  int
	metres float64 // of them all
}

// strandsOf returns the most walked first.
func strandsOf(trips []*journey) (all []*strand) {
	const mostTried = 32 // of a course's latest
	known := map[course][]*strand{}
	for _, j := range trips {
		c := course{j.From, j.To, j.change == otherWay || j.change == otherEnds, j.Rerouted > 0}
		own := known[c][max(0, len(known[c])-mostTried):]
		i := slices.IndexFunc(own, func(s *strand) bool { return !apart(s.route, j.route, sameWay/2) })
		if i < 0 {
			all = append(all, &strand{course: c, route: j.route})
			known[c] = append(known[c], all[len(all)-1])
			own, i = all, len(all)-1
		}
		own[i].trips, own[i].metres = own[i].trips+1, own[i].metres+j.Metres
	}
	slices.SortStableFunc(all, func(a, b *strand) int { return cmp.Compare(b.trips, a.trips) })
	return all
}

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

// travelMap returns the ground that a variant's trips covered, with what was closed, and the stops and the busiest buildings named.
func (v *variant) travelMap() ground.Map {
	const mostLabels = 26
	m, r := v.floorMap(0), v.runs[0]
	m.Plan = v.travels.view
	closed, stops := ground.Layer{Key: closedKey, Paths: m.Plan.Outlines(r.Closed)}, ground.Layer{Key: stopDotKey}
	for _, name := range r.Closed[:min(len(r.Closed), mostLabels/4)] {
		if outline := m.Plan.Outlines([]string{name}); outline != nil {
			m.Labels = append(m.Labels, ground.Label{Key: chart.Key{Label: name, Style: closedKey.Style}, Beside: orb.MultiLineString(outline).Bound()})
		}
	}
	named := map[string]bool{"": true}
	loads := r.busiest()
	slices.SortStableFunc(loads, func(a, b *footfall) int { return first(a.Kind == record.Stop, b.Kind == record.Stop) })
	for _, l := range loads {
		at := orb.Point(l.At)
		label := ground.Label{Key: chart.Key{Label: l.Of, Style: chart.Style{Stroke: chart.Ink}}, Beside: at.Bound()}
		if l.Kind == record.Stop {
			stops.Paths, label.Key = append(stops.Paths, orb.LineString{at}), chart.Key{Label: l.Name, Style: stopKey.Style}
		}
		if !named[label.Label] && len(m.Labels) < mostLabels {
			named[label.Label], m.Labels = true, append(m.Labels, label)
		}
	}
	for _, layer := range []ground.Layer{closed, stops} {
		if layer.Paths != nil {
			m.Layers = append(m.Layers, layer)
		}
	}
	return m
}

// weighted draws lines in a colour, the wider the more trips they stand for.
type weighted struct {
	most   int
	solid  bool // even where they are thin, so that they do not mix with the colours beneath
	layers [5]ground.Layer
}

func (w *weighted) add(key chart.Key, line orb.LineString, trips int) {
	widths, opacities := [...]vg.Length{0.5, 0.8, 1.3, 2.1, 3.2}, [...]float64{0.45, 0.6, 0.75, 0.9, 1}
	class := len(widths) - 1
	for limit := w.most / 2; class > 0 && trips < limit; limit /= 3 {
		class--
	}
	if w.solid {
		opacities[class] = 1
	}
	w.layers[class].Style = chart.Style{Stroke: chart.Faded(key.Stroke, opacities[class]), Width: widths[class]}
	w.layers[class].Paths = append(w.layers[class].Paths, line)
}

func (w *weighted) drawn() []ground.Layer {
	return slices.DeleteFunc(slices.Clone(w.layers[:]), func(l ground.Layer) bool { return l.Paths == nil })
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
		gallery.Figures, legend = append(gallery.Figures, s.mapFigure("Routes", s.floorTitle(v, 0), m, keys)), withKeys(legend, keys)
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
