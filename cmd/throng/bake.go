package main

import (
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/export"
)

type bakeCommand struct {
	worldFlags
	cli.LightFlag
	Out   string `placeholder:"DIR" help:"The folder to write. Default: baked/ beside the world, or else the user's cache folder."`
	Force bool   `help:"Build every stage, even one that is up to date."`
}

func (bakeCommand) Help() string {
	return `It writes the bake file, spawn-points.json, probes.json and bake.png, and builds only the stages that are stale.
The other commands bake by themselves, and use the bake file in the default folder.

Examples:

	throng bake my-world
	throng bake town --out town-bake --json`
}

type bakeResult struct {
	bake.Report
	Files []string `json:"files"`
}

func (c *bakeCommand) Run(s *invocation) error {
	w, err := s.load(c.worldFlags, c.Light)
	if err != nil {
		return err
	}
	options := bake.Options{Dir: c.Out, Force: c.Force, Workers: int(c.Threads)}
	if options.Dir == "" {
		if options.Dir, err = bake.Folder(w); err != nil {
			return err
		}
	}
	level, err := s.bake(w, options)
	if err != nil {
		return err
	}
	written, err := export.Reports(level, options.Dir)
	if err != nil {
		return err
	}
	result := bakeResult{level.Report, append([]string{level.Report.File}, written...)}
	return s.print(result, stageTable(result.Stages)+floorList(&result.Report)+wrote(result.Files))
}

var sourceWords = map[bake.Source]string{
	bake.Read:    "read",
	bake.Cached:  "up to date",
	bake.New:     "built",
	bake.Stale:   "rebuilt (stale)",
	bake.Damaged: "rebuilt (damaged)",
	bake.Foreign: "rebuilt (foreign)",
}

func stageTable(stages []bake.StageReport) string {
	var text strings.Builder
	for _, stage := range stages {
		var counts []string
		for _, c := range stage.Counts {
			counts = append(counts, fmt.Sprintf("%s %d", c.Of, c.N))
		}
		fmt.Fprintf(&text, "%-13s %-17s %6.2f s   %s\n", stage.Stage, sourceWords[stage.Source], stage.Seconds, strings.Join(counts, ", "))
	}
	return text.String()
}

// floorList says where the start is, and lists the largest floors that cannot be reached from it.
func floorList(r *bake.Report) string {
	const mostListed = 5
	var text strings.Builder
	fmt.Fprintf(&text, "\nstart %s reaches %.0f m²\n", point(r.Start), r.Floors[0].Area)
	others := r.Floors[1:]
	if len(others) > 0 {
		fmt.Fprintln(&text, `other floors, with no way from there (to use one, set "start" to its point):`)
	}
	for _, f := range others[:min(len(others), mostListed)] {
		fmt.Fprintf(&text, "%9.0f m² at %s\n", f.Area, point(f.At))
	}
	if len(others) > mostListed {
		fmt.Fprintf(&text, "    and %d smaller; --json lists them all\n", len(others)-mostListed)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "note: %s\n", note)
	}
	return text.String() + "\n"
}

func point(p [3]float64) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", p[0], p[1], p[2]) }
