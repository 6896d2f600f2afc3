package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var (
	hazardKey   = chart.Key{Label: "Hazard, at its widest", Style: chart.Style{Stroke: chart.RGB(0xe8410a), Width: 1.6}}
	hazardFill  = chart.Style{Fill: chart.Faded(chart.RGB(0xf2711c), 0.3)}
	casualtyKey = chart.Key{Label: "Where somebody fell", Style: chart.Style{Stroke: chart.RGB(0x1c2430), Width: 5, Dots: true}}
)

// dangers returns the squares that a run's hazards covered on its plan.
func (s *study) dangers(r *run) (all []record.Danger, err error) {
	if len(r.Hazards) == 0 {
		return nil, nil
	}
	err = rows(s, r, record.HazardsFile, func(d record.Danger) {
		if d.Size >= 0.001 && d.Size < r.plan.Side() && d.From >= 0 && r.plan.Holds(orb.Point{d.X, d.Y}) {
			all = append(all, d)
		}
	})
	return all, err
}

// loadDangers takes a variant's from its longest run, in which they had spread furthest.
func (s *study) loadDangers(v *variant) (err error) {
	v.dangers, err = s.dangers(slices.MaxFunc(v.ground(), func(a, b *run) int { return cmp.Compare(a.Seconds, b.Seconds) }))
	return err
}

// hazardsOn returns the ground that a variant's hazards covered on a floor, and their names.
func (v *variant) hazardsOn(floor int) (fill, rim ground.Layer, labels []ground.Label) {
	centres, sizes := map[string][]orb.Point{}, map[string]float64{}
	for _, d := range v.dangers {
		if v.runs[0].plan.FloorAt(d.Z) == floor {
			centres[d.Hazard], sizes[d.Hazard] = append(centres[d.Hazard], orb.Point{d.X, d.Y}), d.Size
		}
	}
	fill.Style, rim.Key = hazardFill, hazardKey
	for _, name := range slices.Sorted(maps.Keys(centres)) {
		inside, edges := ground.Squares(centres[name], sizes[name])
		fill.Paths, rim.Paths = append(fill.Paths, inside...), append(rim.Paths, edges...)
		labels = append(labels, ground.Label{Key: chart.Key{Label: name, Style: hazardKey.Style}, Beside: orb.MultiLineString(edges).Bound()})
	}
	return fill, rim, labels
}

// floorMap returns one of a variant's floors to draw results on, with its hazards outlined.
func (v *variant) floorMap(floor int) ground.Map {
	m := v.runs[0].plan.Map(floor)
	if _, rim, _ := v.hazardsOn(floor); rim.Paths != nil {
		m.Layers = append(m.Layers, rim)
	}
	return m
}

// dangerMaps draws each floor that had a hazard or a casualty.
func (s *study) dangerMaps() ([]page.Block, error) {
	var figures []page.Figure
	var legend page.Legend
	for _, v := range s.variants {
		falls, err := s.falls(v)
		if err != nil {
			return nil, err
		}
		plan := v.runs[0].plan
		for floor := range plan.Floors {
			m := ground.Map{Plan: plan, Floor: floor}
			m.Layers, m.Labels = plan.Shapes(floor, false)
			fill, rim, labels := v.hazardsOn(floor)
			if rim.Paths != nil {
				m.Layers, m.Labels = append(m.Layers, fill, rim), append(labels, m.Labels...)
			}
			if layer, ok := falls.layer(floor, casualtyKey); ok {
				m.Layers = append(m.Layers, layer)
			} else if rim.Paths == nil {
				continue
			}
			figures, legend = append(figures, s.mapFigure("Hazards and casualties", s.floorTitle(v, floor), m, m.Keys())), legend.With(m.Keys())
		}
	}
	if len(figures) == 0 {
		return nil, nil
	}
	return []page.Block{page.Heading("Hazards and casualties"), legend, page.Gallery{Columns: s.mapColumns(len(figures)), Figures: figures},
		page.Note("The falls are those of all of a variant’s seeds together.")}, nil
}

func (s *study) falls(v *variant) (*spots, error) {
	falls := s.newSpots(v)
	for _, r := range v.ground() {
		if r.evacuation().Casualties == 0 {
			continue
		}
		err := rows(s, r, record.NotesFile, func(n record.Note) {
			if n.Kind == note.Fell {
				falls.add(orb.Point{n.X, n.Y}, n.Z)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return falls, nil
}

// tapedDangers returns the squares of one floor for a replay.
func tapedDangers(r *run, all []record.Danger, floor, grain int) []page.Danger {
	taped := []page.Danger{}
	for _, d := range all {
		if r.plan.FloorAt(d.Z) != floor {
			continue
		}
		if math.IsNaN(d.Until) {
			d.Until = r.Seconds + 1
		}
		x, y := page.Place(r.plan, orb.Point{d.X, d.Y})
		units := func(n float64) float64 { return math.Round(10*n/float64(grain)) / 10 }
		taped = append(taped, page.Danger{d.From, d.Until, units(float64(x)), units(float64(y)), units(d.Size * page.Units / r.plan.Side())})
	}
	return taped
}
