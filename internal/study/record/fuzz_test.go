package record

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzFiles gives the same text to the reader of each kind of file in a run folder.
func FuzzFiles(f *testing.F) {
	var people strings.Builder
	table := NewTable[Person](&people)
	table.Add(Person{})
	table.Flush()
	f.Add(people.String())
	f.Add("# framerate: 10 fps\n# id frame x/m y/m z/m\n1\t0\t0.000\t2.000\t0.000\n")
	f.Add(`{"version": 1, "people": 2, "seconds": 3.5, "floors": [{"low": 0, "high": 1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		folder := t.TempDir()
		for name, read := range map[string]func() error{
			SummaryFile:      func() error { _, err := ReadSummary(folder); return err },
			PlanFile:         func() error { _, err := ReadPlan(folder); return err },
			PeopleFile:       func() error { return Rows(folder, PeopleFile, func(Person) {}) },
			TrajectoriesFile: func() error { return Samples(t.Context(), folder, func(Sample) {}) },
		} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			if err := read(); err != nil && !strings.Contains(err.Error(), folder) {
				t.Errorf("the error of %s names no file: %v", name, err)
			}
		}
	})
}
