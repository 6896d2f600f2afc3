package compat

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report"
)

const plainRun, fireRun, dayRun = samples + "runs/hall/base/1", samples + "runs/hall/fire/1", samples + "runs/campus/base/1"

// rows reads a table of a run, and checks that a run made now would have all its columns.
func rows[T any](t *testing.T, folder, name string) (all []T) {
	if err := record.Rows(folder, name, func(row T) { all = append(all, row) }); err != nil {
		t.Fatal(err)
	}
	var header strings.Builder
	record.NewTable[T](&header, "urge").Flush()
	if gone := missing(readRows(filepath.Join(folder, name))[0], strings.Split(strings.TrimSpace(header.String()), ",")); len(gone) > 0 {
		t.Errorf("%s no longer has %v", name, gone)
	}
	return all
}

// strictly reads a JSON file of a run into a type that must still have all its keys.
func strictly[T any](t *testing.T, folder, name string) (value T) {
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name)))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Errorf("%s/%s: %v", folder, name, err)
	}
	return value
}

func TestEveryRunOfVersion1AddsUp(t *testing.T) {
	for folder, people := range map[string]int{plainRun: 6, fireRun: 6, dayRun: 4} {
		strictly[record.Summary](t, folder, record.SummaryFile)
		strictly[record.Plan](t, folder, record.PlanFile)
		s, plan := must(record.ReadSummary(folder)), must(record.ReadPlan(folder))
		timeline, notes := rows[record.Moment](t, folder, record.TimelineFile), map[string]int{}
		for _, note := range rows[record.Note](t, folder, record.NotesFile) {
			notes[note.Kind]++
		}
		for what, right := range map[string]bool{
			"summary":  s.People == people && s.Left == people && s.Seed == 1,
			"plan":     len(plan.Floors) == 1 && len(plan.Floors[0].Polygons) > 0 && (plan.Map != nil) == (folder == dayRun),
			"people":   len(rows[record.Person](t, folder, record.PeopleFile)) == people,
			"bodies":   len(rows[record.Body](t, folder, record.BodiesFile)) == s.Bodies,
			"cells":    len(rows[record.Cell](t, folder, record.CellsFile)) > 10,
			"timeline": timeline[len(timeline)-1] == record.Moment{Seconds: s.Seconds, Left: people},
			"notes":    maps.Equal(notes, s.Notes),
		} {
			if !right {
				t.Errorf("%s has the wrong %s", folder, what)
			}
		}
	}
}

func TestEachKindOfRunHasItsOwnFiles(t *testing.T) {
	var first []record.Sample
	err := record.Samples(t.Context(), plainRun, func(s record.Sample) {
		if s.Frame == 0 && s.X >= 102 && s.X <= 105 && s.Y >= 50 && s.Y <= 58 {
			first = append(first, s)
		}
	})
	crossings, readings := rows[record.Crossing](t, plainRun, record.CrossingsFile), rows[record.Reading](t, plainRun, record.AreasFile)
	if err != nil || len(first) != 6 || len(crossings) != 6 || crossings[0].Line != "way out" || readings[0].Area != "middle" {
		t.Errorf("the plain run has %v, %v, %v and %v", err, first, crossings, readings)
	}
	evacuation, dangers := must(record.ReadSummary(fireRun)).Evacuation, rows[record.Danger](t, fireRun, record.HazardsFile)
	if evacuation.Refuges["porch"] != 6 || dangers[0].From != 1 {
		t.Errorf("the evacuation has %+v and %+v", evacuation, dangers)
	}
	trips, desires := rows[record.Trip](t, dayRun, record.TripsFile), rows[record.Desire](t, dayRun, record.DesiresFile)
	folder, name := record.CostFile(dayRun)
	if costs := rows[record.Cost](t, folder, name); len(trips) != 12 || trips[0].From != "Gate stop 1" || len(desires) != 3 || costs[0].Ticks == 0 {
		t.Errorf("the day has %+v, %+v and %+v", trips, desires, costs)
	}
}

func TestAReportOnRunsOfVersion1SaysWhatItDid(t *testing.T) {
	for _, name := range []string{"hall", "campus"} {
		old := samples + "reports/" + name
		written := must(report.Write(t.Context(), []string{samples + "runs/" + name}, filepath.Join(t.TempDir(), "report.html"), nil))
		checkHasFilesOf(t, written.Folder, old)
		for _, file := range must(filepath.Glob(old + "/*.csv")) {
			checkTable(t, filepath.Join(written.Folder, filepath.Base(file)), file)
		}
		for _, file := range must(filepath.Glob(old + "/*.geojson")) {
			if want, got := properties(file), properties(filepath.Join(written.Folder, filepath.Base(file))); len(missing(want, got)) > 0 {
				t.Errorf("%s has %v, and had %v", file, got, want)
			}
		}
	}
}

func checkTable(t *testing.T, now, old string) {
	if gone := missing(readRows(old)[0], readRows(now)[0]); len(gone) > 0 {
		t.Errorf("%s has lost the columns %v", old, gone)
	}
	if strings.HasPrefix(filepath.Base(old), "pca-") {
		return // the lesser components of so few people turn on rounding
	}
	table := readTable(now)
	for _, row := range readTable(old) {
		if !slices.ContainsFunc(table, func(other map[string]string) bool { return hasCells(other, row) }) {
			t.Errorf("%s has lost the row %v", old, row)
		}
	}
}

// hasCells allows a number to differ in its last places, as on another processor.
func hasCells(row, cells map[string]string) bool {
	for header, want := range cells {
		got, there := row[header]
		a, notA := strconv.ParseFloat(got, 64)
		b, notB := strconv.ParseFloat(want, 64)
		if !there || got != want && (notA != nil || notB != nil || math.Abs(a-b) > 0.002+0.001*math.Abs(b)) {
			return false
		}
	}
	return true
}

// properties returns a GeoJSON file's version, and the names of its features' properties.
func properties(name string) []string {
	var file struct {
		Version  int
		Features []struct{ Properties map[string]any }
	}
	readJSON(name, &file)
	names := []string{"version " + strconv.Itoa(file.Version)}
	for _, feature := range file.Features {
		names = slices.AppendSeq(names, maps.Keys(feature.Properties))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
