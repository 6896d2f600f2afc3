package report

import (
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

func TestVariantsSideBySide(t *testing.T) {
	root := t.TempDir()
	for i, gap := range []float64{1, 2, 3} { // all are out after 29, 38 and 47 s
		seed := uint64(1 + i)
		ten("base", seed, gap).write(t, root)
		ten("slow", seed, gap+1).write(t, root)
		ten("unpaired", 10+seed, gap+1).write(t, root)
		jam := ten("jam", seed, gap)
		jam.stuck = i / 2
		jam.write(t, root)
	}
	ten("single", 1, 1).write(t, root)
	s := loaded(t, root)
	// 4.3027 · 9/√3 is 22.4, and 2.7764 · 9·√(2/3) is 20.4.
	holds(t, words(t, s, resultsSection),
		"Time until all had left (s) | 38.0 ± 22.4 | not reached in 1 of 3 runs | 29.0 | 47.0 ± 22.4 | 47.0 ± 22.4 |",
		"Time until all had left (s) | – | −9.0 | +9.0 | +9.0 ± 20.4 |",
		"Left by door | 10 | 10 |", "Student’s t", "no interval for “single”", "Welch")
	holds(t, read(t, s.files.path, "measures.csv"),
		"base,Time until all had left,s,3,3,38,15.643,60.357,,,\n", "jam,Time until all had left,s,3,2,,,,,,\n",
		"slow,Time until all had left,s,3,3,47,24.643,69.357,9,9,9\n")
	holds(t, words(t, s, summarySection), "base | 38.0 s ± 22.4",
		"In “slow”, everyone had left after 47.0 s on average: 9.0 s later than in “base”.\n",
		"9.0 s later than in “base”, which is within what chance gives.",
		"In “jam”, on average 0.3 of 10.3 people were still there at the end, all stuck; everyone left in 2 of 3 runs.")
	holds(t, words(t, s, runsSection), "jam | 3 | 11 | 10 | 1 | 47.0 | nothing moved | of-jam | throng 1.0 |")
}

func TestOneSeedHasNoInterval(t *testing.T) {
	m := ten("base", 1, 1)
	m.stuck = 2
	s := loaded(t, m.write(t, t.TempDir(), func(s *record.Summary) { s.Ended = record.EndedTime }))
	text := words(t, s, summarySection) + words(t, s, resultsSection)
	holds(t, text, "one seed, so they have no 95% interval", "2 of 12 people were still there when the 29 s allowed were up")
	if strings.Contains(text, "±") || strings.Contains(text, "NaN") {
		t.Errorf("an interval in:\n%s", text)
	}
}

func TestCurvesAreMeansAcrossSeeds(t *testing.T) {
	root := t.TempDir()
	ten("base", 1, 1).write(t, root)
	ten("base", 2, 2).write(t, root)
	ten("cut", 1, 1).write(t, root, func(s *record.Summary) { s.Ended = record.EndedTime })
	ten("cut", 2, 2).write(t, root)
	s := loaded(t, root)
	axis, all := s.timeAxis(), bundles{}
	for _, v := range s.variants {
		for _, r := range v.runs {
			present, err := s.present(axis, r)
			must(t, err)
			all.of(v).add(axis, r, present)
		}
	}
	curves := s.curves("", all).Curves
	for second, want := range map[int]float64{0: 1, 9: (10 + 5) / 2.0, 24: (5 + 7) / 2.0, 35: (0 + 2) / 2.0, 38: 0} {
		if got := curves[0].Values[second]; got.Mean != want || got.N != 2 {
			t.Errorf("at %d s: %+v, want a mean of %v", second, got, want)
		}
	}
	if got := len(curves[1].Values) - 1; got != 29 {
		t.Errorf("a curve goes on to %d s, though one of its runs was cut off at 29", got)
	}
}

func TestFlowAndAreasOverTime(t *testing.T) {
	s := loaded(t, ten("base", 1, 2).write(t, t.TempDir()))
	axis, r := s.timeAxis(), s.runs[0]
	crossed, err := s.crossed(axis, r)
	must(t, err)
	total := crossed["door"]
	if rates := rate(axis, r, total, 3); total[9] != 0 || total[10] != 1 || total[38] != 10 || rates[5] != 0 || rates[19] != 0.5 {
		t.Errorf("totals %v\nrates %v", total, rates)
	}
	holds(t, words(t, s, flowSection), "door | 10.00 | 10 | 10.0 | 28.0 | 0.50 | 0.05 |")

	density, speed := readings{{}, {2, 4, 2}, {1, 0, 0}, {1, 3, 0}, {}}.means(3)
	if density[1] != 2 || speed[1] != 0.5 || density[2] != 0 || !math.IsNaN(speed[2]) || density[4] != 3 || !math.IsNaN(speed[4]) {
		t.Errorf("densities %v, speeds %v", density, speed)
	}
}

func TestMapsAreMeansAcrossSeeds(t *testing.T) {
	root := t.TempDir()
	ten("base", 1, 1).write(t, root)
	ten("base", 2, 2).write(t, root)
	s := loaded(t, root)
	u, err := s.use(s.variants[0])
	must(t, err)
	for kind, want := range []float64{(1 + 0.5) / 2, (5/0.25/29 + 5/0.25/38) / 2, 10} {
		if got := u[kind].At(0, 110.25, 205.25, 0.01); math.Abs(got-want) > 1e-6 || u[kind].At(0, 110, 202, 0.01) != 0 || u[kind].Used(1) {
			t.Errorf("%s is %v on the way, want %v, and none elsewhere", heats[kind].name, got, want)
		}
	}
	if got := u[0].At(0, 100.25, 205.25, 0.01); math.Abs(got-0.75*1.5) > 0.01 {
		t.Errorf("the peak by a wall is %v; a third of its squares are no floor", got)
	}
}

func TestEveryoneStuckIsListed(t *testing.T) {
	m := ten("base", 7, 1)
	m.stuck = 5000
	s := loaded(t, m.write(t, t.TempDir()))
	text := words(t, s, stuckSection)
	holds(t, text, "5,000 people were stuck", "base | 7 | 11 | stuck | door door | door | in gallery, floor at 3 m | 103.0 | 208.0 |",
		"The table has 100 of the 5,000; remaining.csv has them all.")
	if rows := strings.Count(read(t, s.files.path, stayersFile), ",stuck,"); rows != 5000 {
		t.Errorf("the file lists %d", rows)
	}
	holds(t, words(t, loaded(t, ten("base", 1, 1).write(t, t.TempDir())), stuckSection), "Nobody was stuck")
}
