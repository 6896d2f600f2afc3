package report

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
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
		must(t, os.WriteFile(filepath.Join(folder, names[int(which)%len(names)]), data, 0o644))
		out := filepath.Join(root, "report.html")
		_, err := Write(t.Context(), []string{folder}, out, func(int, int) {})
		if _, missing := os.Stat(out); (err == nil) != (missing == nil) {
			t.Errorf("writing gives %v, and the report %v", err, missing)
		}
	})
}
