package record

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func folderWith(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestNamesStayTextAndComeBackWhole(t *testing.T) {
	names := []string{"=1+1", "+a", "-2", "@SUM(A1)", "\t=x", " =x", "'quoted", `a "b", c`, "two\nlines", "café"}
	var out bytes.Buffer
	table := NewTable[Reading](&out)
	for _, name := range names {
		table.Add(Reading{Seconds: -0.0001, Area: name, Density: 1.23456, Speed: math.NaN()})
	}
	if err := table.Flush(); err != nil || !strings.HasPrefix(out.String(), "seconds,area,density,speed\n0,'=1+1,1.235,\n0,'+a,1.235,\n0,'-2,1.235,\n0,'@SUM(A1),1.235,\n0,'\t=x,1.235,\n0,' =x,") {
		t.Errorf("%v:\n%s", err, &out)
	}
	err := Rows(folderWith(t, AreasFile, out.String()), AreasFile, func(r Reading) {
		if r.Area != names[0] || r.Density != 1.235 || !math.IsNaN(r.Speed) {
			t.Errorf("%q came back as %+v", names[0], r)
		}
		names = names[1:]
	})
	if err != nil || len(names) > 0 {
		t.Errorf("%v, with %q unread", err, names)
	}
}

func TestTrajectoriesAreAsPedPyReadsThem(t *testing.T) {
	var out bytes.Buffer
	w := NewTrajectories(&out, 12.5)
	w.Add(Sample{1, 0, -0.0004, -0.25, 5412345.6789})
	const want = "# framerate: 12.5 fps\n# id frame x/m y/m z/m\n1\t0\t0.000\t-0.250\t5412345.679\n"
	if err := w.Flush(); err != nil || out.String() != want {
		t.Errorf("%v:\n%s", err, &out)
	}
	var got Sample
	if err := Samples(t.Context(), folderWith(t, TrajectoriesFile, want), func(s Sample) { got = s }); err != nil || got != (Sample{1, 0, 0, -0.25, 5412345.679}) {
		t.Errorf("%v: %+v", err, got)
	}
}

func TestDamagedFilesAreNamed(t *testing.T) {
	rows := func(text string) error { return Rows(folderWith(t, TimelineFile, text), TimelineFile, func(Moment) {}) }
	summary := func(text string) error { _, err := ReadSummary(folderWith(t, SummaryFile, text)); return err }
	for want, err := range map[string]error{
		`timeline.csv:3: this file is damaged ("x" does not belong in the column "left")`: rows("seconds,present,left\n0,1,0\n1,1,x\n"),

		`no column "left"`:      rows("seconds,present\n"),
		"no header":             rows(""),
		"update Throng":         summary(`{"version": 2, "seed": "new"}`),
		"did not write this":    summary(`{}`),
		"summary.json: this fi": summary(`{"version": 1, "peo`),
		"trajectories.txt:2:":   Samples(t.Context(), folderWith(t, TrajectoriesFile, "# a\n1 0 NaN 0 0\n"), func(Sample) {}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
