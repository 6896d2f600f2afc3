package report

import (
	"math"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// trait is one number of each person.
type trait struct {
	name, unit string
	decimals   int
	of         func(*record.Person) float64 // NaN if they have none
	geometric  bool                         // a few huge values would swamp its plain mean
}

var commonTraits = []trait{
	{"Mean speed", "m/s", 3, func(p *record.Person) float64 { return p.MeanSpeed }, false},
	{"SD of speed", "m/s", 3, func(p *record.Person) float64 { return p.SpeedSD }, false},
	{"Displacement", "m", 1, func(p *record.Person) float64 { return p.Displacement }, false},
	{"Path length", "m", 1, func(p *record.Person) float64 { return p.PathLength }, false},
	{"Tortuosity", "", 2, func(p *record.Person) float64 { return p.Tortuosity }, true},
	{"Points visited", "", 2, func(p *record.Person) float64 { return float64(p.Visited) }, false},
	{"Urge to leave", "", 3, func(p *record.Person) float64 { return p.MeanUrge }, false},
}

// sampledTrait is one that a world's behaviours sample.
func sampledTrait(name string) trait {
	return trait{name: "Mean " + name, decimals: 3, of: func(p *record.Person) float64 {
		value, has := p.Means[name]
		return either(value, has)
	}}
}

// traits returns the common ones, and then the worlds' own.
func (s *study) traits() []trait {
	all := append([]trait(nil), commonTraits...)
	for _, name := range names(s, func(r *run) map[string]bool { return setOf(r.Sampled) }) {
		all = append(all, sampledTrait(name))
	}
	return all
}

func setOf(items []string) map[string]bool {
	set := map[string]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

// traitMeans returns each trait's mean over a run's people, as a measure.
func (s *study) traitMeans(traits []trait) (measures []measure, err error) {
	samples := map[*run][]stats.Sample{}
	for _, r := range s.runs {
		own := make([]stats.Sample, len(traits))
		err := rows(s, r, record.PeopleFile, func(p record.Person) {
			for i, t := range traits {
				if value := t.of(&p); !t.geometric {
					own[i].Add(value)
				} else if value > 0 {
					own[i].Add(math.Log(value))
				}
			}
		})
		if samples[r] = own; err != nil {
			return nil, err
		}
	}
	for i, t := range traits {
		measures = append(measures, measure{t.name, t.unit, t.decimals, func(r *run) float64 {
			if t.geometric {
				return math.Exp(samples[r][i].Mean())
			}
			return samples[r][i].Mean()
		}, "–"})
	}
	return measures, nil
}
