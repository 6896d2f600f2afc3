package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/study/record"
)

// ReportFile is the name of the report, which lies beside the variants' folders.
const ReportFile = "report.html"

// Folder returns the folder of one run. Whatever a variant is called, that lies under dir, on any system.
func Folder(dir, variant string, seed uint64) string {
	var name strings.Builder
	for i, r := range variant {
		atEnd := i == 0 || i == len(variant)-1
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|%`, r) || (r == '.' || r == ' ') && (atEnd || variant == ReportFile) {
			fmt.Fprintf(&name, "%%%02X", r)
		} else {
			name.WriteRune(r)
		}
	}
	return filepath.Join(dir, name.String(), strconv.FormatUint(seed, 10))
}

// finished returns the summary of the run in a folder, if that was made from the same inputs and is all there.
func finished(folder string, want *record.Summary) *record.Summary {
	s, err := record.ReadSummary(folder)
	if err != nil || s.Program != want.Program || s.Inputs != want.Inputs || s.Seed != want.Seed || s.FPS != want.FPS ||
		s.Variant != want.Variant || s.World != want.World {
		return nil
	}
	for _, name := range filesAt(s.FPS) {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Size() != s.Files[name] {
			return nil
		}
	}
	return s
}

// filesAt lists the files that go with a summary.
func filesAt(fps float64) []string {
	names := []string{
		record.PlanFile, record.PeopleFile, record.BodiesFile, record.NotesFile, record.HazardsFile,
		record.TimelineFile, record.CrossingsFile, record.AreasFile, record.CellsFile, record.TripsFile, record.DesiresFile,
	}
	if fps > 0 {
		names = append(names, record.TrajectoriesFile)
	}
	return names
}

// write makes a run into a folder. Until it is complete the folder has no summary, and so holds no run.
func (r *run) write(ctx context.Context, folder string, plan *record.Plan) error {
	if err := vacate(folder); err != nil {
		return err
	}
	names := filesAt(r.FPS)
	if err := writeAll(ctx, folder, names, func(ctx context.Context, to map[string]io.Writer) error { return r.stream(ctx, to, plan) }); err != nil {
		return err
	}
	if err := r.writeCosts(folder); err != nil {
		return err
	}
	r.summary.Files = map[string]int64{}
	for _, name := range names {
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		r.summary.Files[name] = info.Size()
	}
	return atomicfile.Write(filepath.Join(folder, record.SummaryFile), func(w io.Writer) error { return encode(w, &r.summary, "  ") })
}

// vacate removes an older run's files, and those that one which was killed left half written.
func vacate(folder string) error {
	entries, _ := os.ReadDir(folder) // writing will say why not
	for _, name := range slices.Insert(filesAt(1), 0, record.SummaryFile) {
		for _, entry := range entries {
			if entry.Name() != name && !(strings.HasPrefix(entry.Name(), "."+name+".") && strings.HasSuffix(entry.Name(), ".tmp")) {
				continue
			}
			if err := os.Remove(filepath.Join(folder, entry.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot replace the run in %s: %w", folder, err)
			}
		}
	}
	return nil
}

func (r *run) stream(ctx context.Context, to map[string]io.Writer, plan *record.Plan) error {
	out := tables{to: to}
	r.People = table[record.Person](&out, record.PeopleFile, r.summary.Sampled...)
	r.Bodies, r.Notes = table[record.Body](&out, record.BodiesFile), table[record.Note](&out, record.NotesFile)
	r.Timeline, r.Crossings = table[record.Moment](&out, record.TimelineFile), table[record.Crossing](&out, record.CrossingsFile)
	r.Readings, r.Dangers = table[record.Reading](&out, record.AreasFile), table[record.Danger](&out, record.HazardsFile)
	r.Trips = table[record.Trip](&out, record.TripsFile)
	if r.FPS > 0 {
		samples := record.NewTrajectories(to[record.TrajectoriesFile], r.FPS)
		r.Samples, out.flushes = samples.Add, append(out.flushes, samples.Flush)
	}
	r.cells = newCells(plan)
	if _, err := r.finish(ctx); err != nil {
		return err
	}
	r.cells.rows(table[record.Cell](&out, record.CellsFile))
	err := cmp.Or(r.desires(ctx, table[record.Desire](&out, record.DesiresFile)), encode(to[record.PlanFile], plan, ""))
	for _, flush := range out.flushes {
		err = cmp.Or(err, flush())
	}
	return err
}

// tables are the open files of a run.
type tables struct {
	to      map[string]io.Writer
	flushes []func() error
}

// table begins one, and returns the function that adds a row.
func table[T any](out *tables, file string, keys ...string) func(T) {
	t := record.NewTable[T](out.to[file], keys...)
	out.flushes = append(out.flushes, t.Flush)
	return t.Add
}

func encode(w io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// writeAll writes several files side by side, each whole or not at all. An error in writing ends fill's context.
func writeAll(ctx context.Context, folder string, names []string, fill func(context.Context, map[string]io.Writer) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	to := map[string]io.Writer{}
	var open func(names []string)
	open = func(names []string) {
		if len(names) == 0 {
			if err := fill(ctx, to); err != nil {
				fail(err)
			}
			return
		}
		path := filepath.Join(folder, names[0])
		err := atomicfile.Write(path, func(w io.Writer) error {
			to[names[0]] = watched{w, path, fail}
			open(names[1:])
			return context.Cause(ctx)
		})
		if err != nil {
			fail(err) // only the first counts
		}
	}
	open(names)
	return context.Cause(ctx)
}

// watched stops a run as soon as its disk is full.
type watched struct {
	io.Writer
	path string
	fail context.CancelCauseFunc
}

func (w watched) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.fail(fmt.Errorf("cannot write %s: %w", w.path, err))
	}
	return n, err
}
