package validation

import (
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/validation/criteria"
)

func resultOf(name string, values numbers) Result {
	all := criteria.All()
	c := all[slices.IndexFunc(all, func(c criteria.Case) bool { return c.Name == name })]
	return Result{Case: c, Ran: c.Seeds, values: values}
}

func TestWhatWasNotMeasuredMisses(t *testing.T) {
	for _, c := range criteria.All() {
		r := Result{Case: c, values: trials[c.Name].judge(outcomes{{variant: base}, {variant: "wall"}, {variant: "overhead"}})}
		for _, f := range c.Figures {
			if r.Holds(f) {
				t.Errorf("%s, %s passes with %g, from runs that gave nothing", c.Name, f.Key, r.Value(f.Key))
			}
		}
	}
}

func TestOneUnfinishedSeedSpoilsTheFigure(t *testing.T) {
	runs := outcomes{{numbers: numbers{"time": 50}}, {numbers: numbers{}}}
	if most, mean := runs.most("time"), runs.mean("time"); !math.IsNaN(most) || !math.IsNaN(mean) {
		t.Errorf("got %g and %g", most, mean)
	}
}

func TestRoundingNeverHidesAMiss(t *testing.T) {
	for value, want := range map[float64]string{34.004: "34.004 s", 33.996: "34 s", 1234.5: "1230 s", math.Inf(1): "+Inf s"} {
		r := resultOf("rimea-1", numbers{"time": value})
		if got := r.shown(r.Figures[0]); got != want {
			t.Errorf("%g is shown as %q, want %q", value, got, want)
		}
	}
}

func TestMissesAreWrittenAndProseIsKept(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "validation.md")
	if err := os.WriteFile(page, []byte("# Mine\n"+begin+"stale\n"+end+"Afterword\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	results := Results{resultOf("rimea-1", numbers{"time": 30})}
	for name := range plots {
		results = append(results, resultOf(name, numbers{"flow-1": 0.9}))
	}
	var files []string
	for range 2 {
		var err error
		if files, err = results.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	text, _ := os.ReadFile(page)
	for want, count := range map[string]int{
		"# Mine\n": 1, "Afterword": 1, "stale": 0, "1 of 6 cases pass": 1, "(validation/doors.png)": 1,
		"| 30 s | 26 to 34 | pass |": 1, "| 0.9 /(m·s) | 1.615 to 2.185 | **MISS** |": 1,
	} {
		if got := strings.Count(string(text), want); got != count {
			t.Errorf("%q is on the page %d times, want %d", want, got, count)
		}
	}
	if len(files) != len(plots)+1 {
		t.Fatalf("wrote %v", files)
	}
	for _, name := range files[:len(plots)] {
		data, _ := os.ReadFile(name)
		if _, err := png.DecodeConfig(strings.NewReader(string(data))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := json.Marshal(results.JSON()); err != nil {
		t.Error(err)
	}
}

func TestAPageWithoutMarksLosesNothing(t *testing.T) {
	for _, page := range []string{"Notes\n", "Top\r\n" + strings.TrimSpace(begin) + "\r\nNotes\r\n"} {
		got := string(splice(splice([]byte(page), "one\n"), "two\n"))
		if !strings.Contains(got, "Notes") || !strings.Contains(got, "two") || strings.Contains(got, "one") {
			t.Errorf("%q became %q", page, got)
		}
	}
}
