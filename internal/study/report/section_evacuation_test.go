package report

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

func TestEvacuationByKind(t *testing.T) {
	root := t.TempDir()
	for seed := range uint64(2) {
		at := 10 + 2*float64(seed)
		peopled(t, root, "base", seed, 4, func(i int) record.Person {
			p := record.Person{NPC: "child", Outcome: record.Sheltered, Left: at}
			if i > 0 {
				p.Role = "parent"
			}
			if i == 3 {
				p.Outcome, p.Left = record.Fallen, math.NaN()
			}
			return p
		}, func(s *record.Summary) {
			s.Evacuation = &record.Evacuation{
				Fates: record.Fates{People: 4, Sheltered: 3, Fallen: 1, Safe50: &at}, Reunions: 1, Refuges: map[string]int{"park": 3},
				Kinds: map[string]record.Fates{
					"child":  {People: 1, Sheltered: 1, Safe50: &at, Safe80: &at, Safe100: &at},
					"parent": {People: 3, Sheltered: 2, Fallen: 1, Safe50: &at},
				},
			}
		})
	}
	s := loaded(t, root)
	holds(t, words(t, s, evacuationSection),
		"Everybody | 4 | 11.0 ± 12.7 | not reached | not reached |", "child | 1 | 11.0 ± 12.7 | 11.0 ± 12.7 | 11.0 ± 12.7 |",
		"parent | 3 | 2 | 0 | 1 | 0 |", "In park | 3 |", "Reunions | 1 |")
	shares, err := s.safeShares(s.timeAxis(), s.runs[0], []string{everybody, "child"})
	must(t, err)
	if got := []float64{shares[everybody][9], shares[everybody][10], shares["child"][10]}; !slices.Equal(got, []float64{0, 75, 100}) {
		t.Errorf("the shares are %v", got)
	}
}

func TestAPlainRunHasNoEvacuationSection(t *testing.T) {
	if text := words(t, loaded(t, ten("base", 1, 1).write(t, t.TempDir())), evacuationSection); text != "" {
		t.Error(text)
	}
}
