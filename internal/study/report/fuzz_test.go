package report

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
)

// FuzzRunFolder makes a report of a run in which one file has been replaced.
func FuzzRunFolder(f *testing.F) {
	run := ten("base", 1, 0.5)
	run.walkers = 2
	files := run.files()
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		// A report is slow to draw, so an ordinary run of the tests makes do with one.
		if i == 0 || flag.Lookup("test.fuzz").Value.String() != "" {
			f.Add(uint8(i), files[name])
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		root := t.TempDir()
		folder := run.write(t, root)
		reportWith(t, folder, names[int(which)%len(names)], data)
	})
}

// FuzzDayFolder is the same for the files of a day on a map.
func FuzzDayFolder(f *testing.F) {
	names := []string{record.TripsFile, record.DesiresFile, record.PlanFile}
	seed := writeDay(f, f.TempDir(), "base", 1, commutes()...)
	for i, name := range names {
		if flag.Lookup("test.fuzz").Value.String() != "" {
			f.Add(uint8(i), []byte(read(f, seed, name)))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		reportWith(t, writeDay(t, t.TempDir(), "base", 1, commutes()...), names[int(which)%len(names)], data)
	})
}

func reportWith(t *testing.T, folder, file string, data []byte) {
	must(t, os.WriteFile(filepath.Join(folder, file), data, 0o644))
	out := filepath.Join(t.TempDir(), "report.html")
	_, err := Write(t.Context(), []string{folder}, out, func(int, int) {})
	if _, missing := os.Stat(out); (err == nil) != (missing == nil) {
		t.Errorf("writing gives %v, and the report %v", err, missing)
	}
}
