package report

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/ground"
)

// run is a finished run's folder.
type run struct {
	*record.Summary
	folder   string
	plan     *ground.Plan
	day      *day // nil unless the study has trips
	recorded bool // its trajectories are at hand
}

// plans are shared between runs, by the hash of their file.
type plans map[[sha256.Size]byte]*ground.Plan

func openRun(folder string, known plans) (*run, error) {
	summary, err := record.ReadSummary(folder)
	if err != nil {
		return nil, err
	}
	r := &run{Summary: summary, folder: folder}
	const longest = 1e9 // seconds
	if r.Variant == "" || r.Seconds < 0 || r.Seconds > longest || r.Left < 0 || r.Remaining < 0 || r.People != r.Left+r.Remaining {
		return nil, r.damaged(record.SummaryFile, "it lacks a variant, or its totals do not add up")
	}
	if err := r.checkSizes(); err != nil {
		return nil, err
	}
	// Trajectories are large, and may have been left behind on the machine that made them.
	_, err = os.Stat(filepath.Join(folder, record.TrajectoriesFile))
	r.recorded = r.FPS > 0 && err == nil
	r.plan, err = r.openPlan(known)
	return r, err
}

// checkSizes finds a copy that was cut short. A file may be longer, as one whose line ends were changed is.
func (r *run) checkSizes() error {
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		info, err := os.Stat(filepath.Join(r.folder, filepath.Base(name)))
		switch {
		case err != nil || info.Size() == r.Files[name]:
		case filepath.Ext(name) == ".csv":
			if err := record.CheckSaved(r.folder, filepath.Base(name), r.Files[name]); err != nil {
				return err
			}
		case info.Size() < r.Files[name]:
			return r.damaged(name, "it is shorter than when it was written")
		}
	}
	return nil
}

func (r *run) openPlan(known plans) (*ground.Plan, error) {
	data, err := os.ReadFile(filepath.Join(r.folder, record.PlanFile))
	hash := sha256.Sum256(data)
	if err == nil && known[hash] != nil {
		return known[hash], nil
	}
	plan, err := record.ReadPlan(r.folder)
	if err != nil {
		return nil, err
	}
	if known[hash], err = ground.New(plan); err != nil {
		return nil, r.damaged(record.PlanFile, err.Error())
	}
	return known[hash], nil
}

func (r *run) damaged(file, how string) error {
	return diag.Errorf(diag.Place{File: filepath.Join(r.folder, file)},
		"this file is damaged (%s); copy the run's folder again, or delete it and simulate it again", how)
}

func (r *run) shortInputs() string {
	return fmt.Sprintf("%.12s", strings.TrimPrefix(r.Inputs, "sha256:"))
}

// cutOff reports whether the run might have gone on, so that nothing is known of the time after it.
func (r *run) cutOff() bool { return r.Ended == record.EndedTime }
