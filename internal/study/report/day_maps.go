package report

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/plot/vg"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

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

// groundNote discloses what the routes on a map take for granted.
func (s *study) groundNote() (note page.Note) {
	seen := map[string]bool{}
	for _, v := range s.variants {
		m := v.runs[0].plan.Plan.Map
		if m == nil {
			continue
		}
		switch text := unmappedText(m); {
		case len(seen) == 0:
			note, seen[text] = page.Note(capital(text)), true
		case !seen[text]:
			note, seen[text] = note+page.Note("In “"+v.Label+"”, "+text), true
		}
	}
	return note
}

func unmappedText(m *record.Map) string {
	text := fmt.Sprintf("the map says nothing of %s%% of the open ground: ", chart.Number(100*m.Unmapped, 0))
	if m.GroundCost <= 0 {
		return text + "nobody walks there. "
	}
	return text + fmt.Sprintf("it is taken to be walkable, and a metre of it to be worth %s m of footway to somebody choosing a route. "+
		"That cost is a setting, not a measurement, and the routes depend on it. ", chart.Plain(m.GroundCost))
}
