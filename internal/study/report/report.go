// Package report turns run folders into one HTML file, with its plots and tables as files beside it.
//
// It reads nothing but the folders, a row at a time, and but for the trips of two runs at a time, what it keeps
// hardly grows with the length of a run or the size of its crowd. To add a section, write a file with one function and list it in sections.
package report

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// sections are the report's, in order. One that returns no blocks is left out.
var sections = []struct {
	id, title string
	make      func(*study) ([]page.Block, error)
}{
	{"summary", "Summary", summarySection},
	{"plan", "Plan", planSection},
	{"trips", "Trips", tripsSection},
	{"routes", "Routes", routesSection},
	{"usage", "Usage", usageSection},
	{"desire", "Desire lines", desireSection},
	{"students", "Per student", studentsSection},
	{"doors", "Doors and stops", doorsSection},
	{"day", "Through the day", throughSection},
	{"evacuation", "Evacuation", evacuationSection},
	{"remaining", "People remaining", remainingSection},
	{"results", "Results", resultsSection},
	{"people", "How people walked", peopleSection},
	{"pca", "Principal components", componentsSection},
	{"flow", "Flow", flowSection},
	{"areas", "Areas", areasSection},
	{"maps", "Density and usage", mapsSection},
	{"replay", "Replay", replaySection},
	{"stuck", "Who was stuck", stuckSection},
	{"runs", "Runs", runsSection},
}

// Written is what [Write] made.
type Written struct {
	Page     string    `json:"report"`
	Folder   string    `json:"folder"` // of the plots and tables
	Files    []string  `json:"files"`  // in Folder, with their paths
	Runs     int       `json:"runs"`
	Changes  []string  `json:"changes,omitempty"` // what each variant did to the trips, in words
	Warnings diag.List `json:"warnings"`          // which the page shows too
}

// Write reports on every finished run in or under the folders. The page goes to out, and the plots
// and tables to a folder beside it: those of report.html to report-files. Progress may be nil.
func Write(ctx context.Context, folders []string, out string, progress func(done, total int)) (*Written, error) {
	if err := checkOut(out); err != nil {
		return nil, err
	}
	s, err := load(ctx, folders)
	if err != nil {
		return nil, err
	}
	err = atomicfile.Together(func(b *atomicfile.Batch) error {
		s.files = newFolder(b, strings.TrimSuffix(out, filepath.Ext(out))+"-files")
		atomicfile.Sweep(s.files.path)
		p, err := s.page(progress)
		s.files.painters.Wait()
		if err = cmp.Or(err, s.files.err()); err != nil {
			return err
		}
		return cmp.Or(s.files.finish(), b.Write(out, p.Write))
	})
	if err != nil {
		return nil, err
	}
	return &Written{out, s.files.path, s.files.paths(), len(s.runs), s.changeFindings(), s.warnings}, nil
}

func (s *study) page(progress func(done, total int)) (*page.Page, error) {
	if err := s.readDays(); err != nil {
		return nil, err
	}
	p := &page.Page{
		Title: list(s.distinct(func(r *run) string { return r.World })),
		Subtitle: fmt.Sprintf("%s of %s, on the %s movement model", count(len(s.runs), "run"), count(len(s.variants), "variant"),
			list(s.distinct(func(r *run) string { return r.Model }))),
		Footer: fmt.Sprintf("Simulated with %s. The plots and tables are also files, in %s.",
			list(s.distinct(func(r *run) string { return r.Program })), filepath.Base(s.files.path)),
	}
	for _, credit := range s.distinct(func(r *run) string { return r.plan.Credit }) {
		if credit != "" {
			p.Footer += " The map: " + credit + "."
		}
	}
	for i, section := range sections {
		if progress != nil {
			progress(i, len(sections))
		}
		blocks, err := section.make(s)
		if err = cmp.Or(s.ctx.Err(), err, s.files.err()); err != nil {
			return nil, err
		}
		if len(blocks) > 0 {
			p.Sections = append(p.Sections, page.Section{ID: section.id, Title: section.title, Blocks: blocks})
		}
	}
	for _, w := range s.warnings {
		p.Warnings = append(p.Warnings, w.Message)
	}
	p.Warnings = slices.Compact(p.Warnings)
	return p, nil
}
