package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/study/record"
)

// ReportFile is the name of the report, which lies beside the variants' folders.
const ReportFile = "report.html"

// takenName matches the names that Windows keeps for itself in every folder, and those of a study's other folders.
var takenName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|^(report-files|step-cost)$`)

// folderOf returns the folder of one run. Whatever a variant is called, that lies under dir, on any system.
func folderOf(dir, variant string, seed uint64) string {
	var name strings.Builder
	for i, r := range variant {
		atEnd := i == 0 || i == len(variant)-1
		if r < ' ' || i == 0 && takenName.MatchString(variant) || strings.ContainsRune(`/\:*?"<>|%`, r) || (r == '.' || r == ' ') && (atEnd || strings.EqualFold(variant, ReportFile)) {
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

// write makes a run into a folder. An older run there stays whole until this one is complete.
func (r *run) write(ctx context.Context, folder string, plan *record.Plan) error {
	atomicfile.Sweep(folder)
	return atomicfile.Together(func(b *atomicfile.Batch) (err error) {
		// The summary goes first and comes back last, so that not even a crash leaves a mixture that passes for a run.
		summary := filepath.Join(folder, record.SummaryFile)
		b.Remove(summary)
		b.Remove(filepath.Join(folder, record.TrajectoriesFile))
		r.summary.Files, err = writeAll(ctx, b, folder, filesAt(r.FPS), func(ctx context.Context, to map[string]io.Writer) error {
			return r.stream(ctx, to, plan)
		})
		if err != nil {
			return err
		}
		return cmp.Or(r.writeCosts(b, folder), b.Write(summary, func(w io.Writer) error { return encode(w, &r.summary, "  ") }))
	})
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

// writeAll stages several files side by side, and returns their sizes. An error in writing ends fill's context.
func writeAll(ctx context.Context, b *atomicfile.Batch, folder string, names []string, fill func(context.Context, map[string]io.Writer) error) (map[string]int64, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	to, sizes := map[string]io.Writer{}, map[string]int64{}
	for _, name := range names {
		w, err := b.Create(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		to[name] = &watched{Writer: w, fail: fail}
	}
	if err := fill(ctx, to); err != nil {
		fail(err) // only the first counts
	}
	for name, w := range to {
		sizes[name] = w.(*watched).size
	}
	return sizes, context.Cause(ctx)
}

// watched counts what is written, and stops a run as soon as its disk is full.
type watched struct {
	io.Writer
	size int64
	fail context.CancelCauseFunc
}

func (w *watched) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if w.size += int64(n); err != nil {
		w.fail(err)
	}
	return n, err
}
