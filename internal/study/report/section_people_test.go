package report

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

// peopled writes a run whose people.csv has some rows.
func peopled(t *testing.T, root, variant string, seed uint64, n int, row func(i int) record.Person, edits ...func(*record.Summary)) {
	folder := ten(variant, seed, 1).write(t, root, append(edits, func(s *record.Summary) { s.Files = nil })...)
	put(t, string(csvOf(n, row)), folder, record.PeopleFile)
}

// stroller walks at about a pace.
func stroller(random *rand.Rand, pace float64) record.Person {
	speed, path := pace+0.2*random.Float64(), 20+10*random.Float64()
	return record.Person{Outcome: record.Left, MeanSpeed: speed, SpeedSD: speed / 4, PathLength: path, Displacement: 10, Tortuosity: path / 10, MeanUrge: math.NaN()}
}

func TestComponentsAndWhatAVariantMoved(t *testing.T) {
	root := t.TempDir()
	for variant, pace := range map[string]float64{"base": 1, "brisk": 1.5, "same": 1} {
		for seed := range uint64(3) {
			random := rand.New(rand.NewPCG(seed, 0))
			peopled(t, root, variant, seed, 42, func(i int) record.Person {
				p := stroller(random, pace)
				if i == 0 {
					p.Displacement, p.Tortuosity = 0, math.NaN()
				} else if i == 1 {
					p.Tortuosity = 500
				}
				return p
			})
		}
	}
	s := loaded(t, root)
	holds(t, words(t, s, peopleSection), "Mean speed (m/s) | +0.500 (+4", "| 0.000 (0.0%) |", "“brisk” moved mean speed (+4", "“same” moved nothing by more than chance")
	holds(t, words(t, s, componentsSection), "Of 378 people in all runs, the analysis drops 9 for a missing value and 9 as outliers, which leaves 360",
		"as the same for everybody: displacement and points visited", "have none: urge to leave", "brisk | 120 | 3 | 3 |")
	scores := read(t, s.files.path, scoresFile)
	if holds(t, scores, "variant,seed,id,population,ordinal,pc1,pc2,pc3,pc4\n"); strings.Count(scores, "\n") != 361 {
		t.Errorf("%d lines of scores", strings.Count(scores, "\n"))
	}
}

func TestUselessDataGivesANoteAndNoNaN(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	stroll := func(int) record.Person { return stroller(random, 1) }
	for want, c := range map[string]struct {
		people []int // of each variant
		row    func(int) record.Person
	}{
		"there is only one":                         {[]int{20}, stroll},
		"too few people have every measure: 2 of 2": {[]int{1, 1}, stroll},
		"too few people have every measure: 0 of 0": {[]int{0, 0}, stroll},
		"“b” has too few people for an ellipse":     {[]int{20, 0}, stroll},
		"fewer than two measures differ": {[]int{20, 20}, func(int) record.Person {
			return record.Person{MeanSpeed: math.NaN(), SpeedSD: math.NaN(), Tortuosity: math.NaN()}
		}},
		"have none: tortuosity": {[]int{20, 20}, func(int) record.Person {
			p := stroller(random, 1)
			p.Displacement, p.Tortuosity = 0, math.NaN()
			return p
		}},
	} {
		root := t.TempDir()
		for i, n := range c.people {
			peopled(t, root, string(rune('a'+i)), 1, n, c.row)
		}
		s := loaded(t, root)
		text := words(t, s, peopleSection) + words(t, s, componentsSection)
		if holds(t, text, want); regexp.MustCompile(`NaN|Inf`).MatchString(text) {
			t.Errorf("%s: %s", want, text)
		}
	}
}

func TestAReservoirIsUniform(t *testing.T) {
	r, sum := newReservoir[float64](1000), 0.0
	for i := range 100_000 {
		r.add(float64(i))
	}
	for _, x := range r.items {
		sum += x
	}
	if len(r.items) != 1000 || math.Abs(sum/1000-50_000) > 3000 {
		t.Errorf("%d items, with a mean of %v", len(r.items), sum/1000)
	}
}
