package report

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

func roster(s *study) (all []string) {
	for _, v := range s.variants {
		for _, r := range v.runs {
			all = append(all, fmt.Sprint(v.Label, "/", r.Seed))
		}
	}
	return all
}

func TestRunsFromManyMachinesCountOnce(t *testing.T) {
	laptop, server := t.TempDir(), t.TempDir()
	ten("door-10", 1, 1).write(t, laptop)
	ten("base", 10, 1).write(t, laptop)
	one := ten("base", 2, 1).write(t, laptop)
	ten("a", 1, 1).write(t, server)
	ten("door-2", 1, 1).write(t, server)
	ten("base", 3, 1).write(t, server, func(s *record.Summary) { s.World = "the-same-world-elsewhere" })
	recorded := ten("base", 2, 1)
	recorded.fps = 1
	recorded.write(t, server)
	must(t, os.Symlink(laptop, filepath.Join(laptop, "loop")))

	for _, folders := range [][]string{{laptop, server}, {server, one, laptop, laptop}} {
		s := loaded(t, folders...)
		if got, want := roster(s), []string{"base/2", "base/3", "base/10", "a/1", "door-2/1", "door-10/1"}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if !s.runs[0].recorded || len(s.warnings) > 0 {
			t.Errorf("kept the copy without trajectories, or warned: %v", s.warnings)
		}
	}
}

func TestOtherWorldsAreOtherVariants(t *testing.T) {
	a, b, other := t.TempDir(), t.TempDir(), ten("base", 1, 1)
	ten("base", 1, 1).write(t, a)
	other.name, other.inputs = "gate", "other"
	other.write(t, b)
	if got := roster(loaded(t, a, b)); !slices.Equal(got, []string{"door: base/1", "gate: base/1"}) {
		t.Errorf("got %v", got)
	}
}

func TestWarnings(t *testing.T) {
	root := t.TempDir()
	for seed := range uint64(5) {
		m := ten("base", 1+seed, 1)
		if seed == 2 {
			m.inputs = "changed"
		}
		m.write(t, root)
	}
	ten("wide", 1, 1).write(t, root)
	ten("wide", 2, 1).write(t, root, func(s *record.Summary) { s.Program = "throng 2.0" })
	must(t, os.Remove(filepath.Join(ten("wide", 3, 1).write(t, root), record.SummaryFile)))
	s := loaded(t, root)
	holds(t, s.warnings.Error(), "leaves out 1 unfinished run",
		"“base” differ in their inputs: changed (seed 3) and of-base (seeds 1–2 and 4–5)",
		"“wide” come from different versions of Throng: throng 1.0 (seed 1) and throng 2.0 (seed 2)")
	if len(s.warnings) != 3 {
		t.Errorf("want three warnings:\n%v", s.warnings)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	replace := func(file, old, with string) func(string) {
		return func(run string) { put(t, strings.Replace(read(t, run, file), old, with, 1), run, file) }
	}
	for want, spoil := range map[string]func(run string){
		"there is no such folder":                         func(run string) { must(t, os.RemoveAll(run)) },
		"no finished run":                                 func(run string) { must(t, os.Remove(filepath.Join(run, record.SummaryFile))) },
		"summary.json: this file is damaged (invalid":     replace(record.SummaryFile, "{", "?"),
		"summary.json: this file is damaged (it lacks":    replace(record.SummaryFile, `"left":10`, `"left":11`),
		"update Throng":                                   replace(record.SummaryFile, `"version":1`, `"version":9`),
		"plan.json: this file is damaged (it has no":      replace(record.PlanFile, `"cell":0.5`, `"cell":0.0`),
		"timeline.csv: this file is damaged (it is short": replace(record.TimelineFile, "29,0,10,0\n", ""),
		"timeline.csv:3: this file is damaged":            replace(record.TimelineFile, "\n1,", "\nx,"),
		"timeline.csv: cannot read it":                    func(run string) { must(t, os.Remove(filepath.Join(run, record.TimelineFile))) },
	} {
		run, out := ten("base", 1, 1).write(t, t.TempDir()), filepath.Join(t.TempDir(), "report.html")
		put(t, "the last report", out)
		spoil(run)
		_, err := Write(t.Context(), []string{run}, out, nil)
		holds(t, fmt.Sprint(err), run, want)
		holds(t, read(t, out), "the last report")
	}
}

func TestTheReportReplacesNoRunsFile(t *testing.T) {
	run := ten("base", 1, 1).write(t, t.TempDir())
	for out, want := range map[string]string{run: "this is a folder", filepath.Join(run, record.SummaryFile): "end its name with .html"} {
		_, err := Write(t.Context(), []string{run}, out, nil)
		holds(t, fmt.Sprint(err), out, want)
	}
}

func TestItStopsWhenCalledOff(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	out := filepath.Join(t.TempDir(), "report.html")
	_, err := Write(ctx, []string{ten("base", 1, 1).write(t, t.TempDir())}, out, func(int, int) { stop() })
	if _, missing := os.Stat(out); !errors.Is(err, context.Canceled) || missing == nil {
		t.Errorf("got %v, or a page", err)
	}
}
