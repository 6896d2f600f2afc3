package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

type simulateCommand struct {
	World   nameArg          `arg:"" help:"${world}"`
	Out     nameArg          `required:"" placeholder:"DIR" help:"The folder for the runs and the report."`
	Seeds   cli.Seeds        `placeholder:"1-10" help:"The seeds to run, as in 7, 1-10 or 1,4-6. Default: the world's, which is 1."`
	Variant []string         `placeholder:"NAME" sep:"none" help:"A variant to run; repeat it for more. base is the world as written, and the default; all is that and every variant."`
	For     *config.Duration `placeholder:"600s" help:"The longest that a run lasts, in simulated time. Default: 600s, or the whole day for a world with a timetable."`
	FPS     float64          `name:"fps" default:"10" help:"Frames a second in the trajectories; 0 writes none."`
	cli.ThreadsFlag
}

func (simulateCommand) Help() string {
	return `A run ends when the time is up, or nobody is present or due, or nothing moves any more. Each is written to
DIR/<variant>/<seed>/, and the report on them to DIR/report.html. A run that is already there, from the
same inputs and the same program, is skipped. No light is baked.

Examples:

	throng simulate my-world --out results
	throng simulate my-world --out results --seeds 1-10 --variant all --fps 0`
}

func (c *simulateCommand) Validate() error {
	switch {
	case c.For != nil && *c.For < sim.TickSeconds:
		return fmt.Errorf("--for must be at least one tick, %vs", sim.TickSeconds)
	case !(c.FPS == 0 || c.FPS >= 0.001 && c.FPS <= 100):
		return errors.New("--fps must be 0, or from 0.001 to 100")
	case slices.Contains(c.Variant, ""):
		return errors.New("--variant: the name is empty")
	}
	return nil
}

func (c *simulateCommand) Run(s *invocation) error {
	cases, err := c.prepare(s)
	if err != nil {
		return err
	}
	limit := 0.0
	if c.For != nil {
		limit = c.For.Seconds()
	}
	outcomes, err := study.Simulate(s.ctx, study.Study{
		Dir: string(c.Out), Cases: cases, Seeds: c.Seeds, For: limit, FPS: c.FPS, Program: build.Name(), Threads: int(c.Threads),
		Progress: func(done float64, runs int) {
			const steps = 1000
			s.progress.Show("simulating "+count(runs, "run"), int(math.Round(done*steps)), runs*steps)
		},
	})
	s.progress.Close()
	if err != nil {
		return err
	}
	c.warnOfRemaining(s, cases, outcomes)
	return c.finish(s, outcomes)
}

// prepare loads, bakes and checks every variant, so that a mistake in the last does not wait for the runs of the first.
func (c *simulateCommand) prepare(s *invocation) (cases []study.Case, err error) {
	names, err := c.variants()
	if err != nil {
		return nil, err
	}
	var warnings diag.List
	defer func() { s.Warn(warnings) }()
	var level *bake.Level
	for _, name := range names {
		w, err := world.Load(string(c.World), world.Options{Variant: name})
		if err == nil {
			level, err = bake.Open(s.ctx, w, bake.Options{Until: study.Needs(w), Workers: int(c.Threads), Previous: level, Progress: s.showBake})
			s.progress.Close()
		}
		if err != nil {
			return nil, inVariant(name, err)
		}
		problems := sim.Check(w, level)
		if err := problems.Err(); err != nil {
			return nil, inVariant(name, err)
		}
		warnings, cases = slices.Concat(warnings, w.Warnings, level.Report.Warnings, problems), append(cases, study.Case{World: w, Level: level})
	}
	return cases, nil
}

func (c *simulateCommand) variants() (names []string, err error) {
	for _, name := range c.Variant {
		more := []string{name}
		if name == "all" {
			w, err := world.Load(string(c.World), world.Options{})
			if err != nil {
				return nil, err
			}
			more = append([]string{world.Base}, w.VariantNames()...)
		}
		names = append(names, slices.DeleteFunc(more, func(name string) bool { return slices.Contains(names, name) })...)
	}
	if names == nil {
		names = []string{world.Base}
	}
	return names, nil
}

// inVariant says which variant has the mistakes, since their places may be in the world as it is written.
func inVariant(name string, err error) error {
	problems, ok := errors.AsType[diag.List](err)
	for i := 0; ok && name != world.Base && i < len(problems); i++ {
		if p := problems[i]; p.Line > 0 {
			p.Message = fmt.Sprintf("in the variant %q: %s", name, p.Message)
		}
	}
	return err
}

// warnOfRemaining keeps a run that did not clear, or ended before an event, from passing for one that did all that was asked.
func (c *simulateCommand) warnOfRemaining(s *invocation, cases []study.Case, outcomes []*study.Outcome) {
	var stuck, nobody, waiting int
	cut, missed := map[float64]int{}, map[string]int{}
	for i, o := range outcomes {
		w := cases[i*len(cases)/len(outcomes)].World
		for name, event := range w.Events {
			if (event.At != nil || event.StudyAt != nil) && !slices.ContainsFunc(o.Events, func(e record.Event) bool { return e.Name == name }) {
				missed[name]++
			}
		}
		stuck, nobody = stuck+min(o.Stuck, 1), nobody+1-min(o.People, 1)
		waiting += min(o.Waiting, 1)
		if o.Ended == record.EndedTime && wasToEmpty(w, o) {
			cut[o.Limit]++
		}
	}
	warn := func(runs int, text string) {
		if runs > 0 {
			s.Warn(diag.List{{Message: fmt.Sprintf("in %s, %s", count(runs, "run"), text), Warning: true}})
		}
	}
	warn(nobody, `there was nobody; check the world's "populations"`)
	warn(stuck, "people were stuck; "+record.PeopleFile+" says who, and where")
	warn(waiting, `people were still waiting to enter at the end; open or widen the entrance, or raise the NPCs' "max"`)
	for _, limit := range slices.Sorted(maps.Keys(cut)) {
		warn(cut[limit], fmt.Sprintf("the %s were up before everybody had left; allow longer with --for", config.Duration(limit)))
	}
	for _, name := range slices.Sorted(maps.Keys(missed)) {
		warn(missed[name], fmt.Sprintf(`the event %q never happened, since the end came first; "11:00" is by the world's clock, and "90s" is from the start`, name))
	}
}

// wasToEmpty tells an evacuation or a timetable's day from a world in which people keep coming.
func wasToEmpty(w *world.World, o *study.Outcome) bool {
	kinds := map[string]bool{}
	for _, p := range w.Populations {
		kinds[p.Kind] = true
	}
	return !kinds["ambient"] && !kinds["arrivals"] && (kinds["timetable"] || len(o.Exits) > 0 || o.Evacuation != nil)
}

func (c *simulateCommand) finish(s *invocation, outcomes []*study.Outcome) error {
	var folders []string
	for _, o := range outcomes {
		folders = append(folders, o.Folder)
	}
	written, text, err := s.report(folders, filepath.Join(string(c.Out), study.ReportFile))
	if err != nil {
		return err
	}
	return s.print(map[string]any{"runs": outcomes, "report": written.Page}, tabulate(outcomes)+text)
}

func tabulate(outcomes []*study.Outcome) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "variant\tseed\tpeople\tleft\tremaining\tstuck\tseconds\twalker-steps\tended")
	for _, o := range outcomes {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%.2f\t%d\t%s", o.Variant, o.Seed, o.People, o.Left, o.Remaining, o.Stuck, o.Seconds, o.Steps, o.Ended)
		if o.Kept {
			fmt.Fprint(table, " (unchanged, so skipped)")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // into memory
	return text.String()
}
