package report

import (
	"fmt"

	"github.com/throng-crowd/throng/internal/study/pca"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/stats"
)

// analysis is the principal components of a study's people.
type analysis struct {
	*study
	*pca.Model
	traits []trait
	people int

	groups []group                   // by variant
	means  map[*run]*[2]stats.Sample // of the first two scores
}

// group is one variant's people on the first two components.
type group struct {
	verdicts [3]int // by [pca.Verdict]
	cloud    pca.Cloud
	dots     *reservoir[[2]float64]
}

// Of all variants together.
const mostFitted, mostDots = 200_000, 2100

const scoresFile = "pca-scores.csv"

func (s *study) analyse() (*analysis, error) {
	a := &analysis{study: s, traits: s.traits(), means: map[*run]*[2]stats.Sample{}}
	var groups []pca.Group
	for _, v := range s.variants {
		fitted := newReservoir[[]float64](mostFitted / len(s.variants))
		for _, r := range v.runs {
			if err := rows(s, r, record.PeopleFile, func(p record.Person) { fitted.add(a.row(&p)) }); err != nil {
				return nil, err
			}
		}
		groups, a.people = append(groups, fitted.items), a.people+fitted.seen
	}
	a.Model = pca.Fit(groups, len(a.traits))
	return a, nil
}

func (a *analysis) row(p *record.Person) []float64 {
	row := make([]float64, len(a.traits))
	for i, t := range a.traits {
		row[i] = t.of(p)
	}
	return row
}

type scoreRow struct {
	Variant    string             `csv:"variant"`
	Seed       uint64             `csv:"seed"`
	ID         uint32             `csv:"id"`
	Population string             `csv:"population"`
	Ordinal    uint64             `csv:"ordinal"`
	Scores     map[string]float64 `csv:"pc"`
}

// score reads everybody again, and writes the scores of those who are kept.
func (a *analysis) score() error {
	var keys []string
	for k := range a.Explained {
		keys = append(keys, fmt.Sprint(k+1))
	}
	a.groups = make([]group, len(a.variants))
	return writeTable(a.files, scoresFile, "Each person's scores on the principal components", func(add func(scoreRow)) error {
		for i, v := range a.variants {
			a.groups[i].dots = newReservoir[[2]float64](mostDots / len(a.variants))
			for _, r := range v.runs {
				if err := a.scoreRun(i, r, keys, add); err != nil {
					return err
				}
			}
		}
		return nil
	}, keys...)
}

func (a *analysis) scoreRun(variant int, r *run, keys []string, add func(scoreRow)) error {
	g, scores := &a.groups[variant], map[string]float64{}
	a.means[r] = new([2]stats.Sample)
	return rows(a.study, r, record.PeopleFile, func(p record.Person) {
		row := a.row(&p)
		verdict := a.Judge(variant, row)
		if g.verdicts[verdict]++; verdict != pca.Kept {
			return
		}
		for k, key := range keys {
			scores[key] = a.Score(row, k)
		}
		add(scoreRow{a.variants[variant].Label, r.Seed, p.ID, p.Population, p.Ordinal, scores})
		x, y := scores[keys[0]], scores[keys[1]]
		g.cloud.Add(x, y)
		g.dots.add([2]float64{x, y})
		a.means[r][0].Add(x)
		a.means[r][1].Add(y)
	})
}

func (a *analysis) writeLoadings() error {
	type row struct {
		Component string  `csv:"component"`
		Explained float64 `csv:"explained_percent"`
		Measure   string  `csv:"measure"`
		Loading   float64 `csv:"loading"`
	}
	return writeTable(a.files, "pca-loadings.csv", "The principal components", func(add func(row)) error {
		for k, loadings := range a.Loadings {
			for i, name := range a.namesOf(a.Columns) {
				add(row{componentName(k), 100 * a.Explained[k], name, loadings[i]})
			}
		}
		return nil
	})
}
