package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// study is the runs of a report, and what its sections share.
type study struct {
	ctx      context.Context
	runs     []*run     // by variant, then seed
	variants []*variant // the first is the one with which the others are compared
	warnings diag.List
	files    *folder
}

// variant is the runs of one variant of one world.
type variant struct {
	chart.Key
	runs    []*run
	dangers []record.Danger
	travels *travels // nil unless its first run has trips
}

func load(ctx context.Context, folders []string) (*study, error) {
	s, found := &study{ctx: ctx, warnings: diag.List{}}, search{holdsRuns: map[string]bool{}}
	for _, folder := range folders {
		if err := found.under(folder); err != nil {
			return nil, err
		}
	}
	known := plans{}
	for _, folder := range found.finished {
		r, err := openRun(folder, known)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		s.runs = append(s.runs, r)
	}
	if len(s.runs) == 0 {
		return nil, diag.Errorf(diag.Place{}, "there are no runs to report on")
	}
	if n := len(found.unfinished); n > 0 {
		s.warnf(found.unfinished[0], "The report leaves out %s with no %s. Repeat the throng simulate command to finish.",
			count(n, "unfinished run"), record.SummaryFile)
	}
	s.group()
	for _, v := range s.variants {
		s.checkAlike(v)
		if err := s.loadDangers(v); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *study) warnf(folder, format string, args ...any) {
	s.warnings = append(s.warnings, &diag.Problem{Place: diag.Place{File: folder}, Message: fmt.Sprintf(format, args...), Warning: true})
}

// group sorts the runs into variants, whatever the order in which they were found, and drops copies.
func (s *study) group() {
	// A world is named after its folder, which another machine may name otherwise.
	worlds := map[string]string{}
	for _, r := range s.runs {
		worlds[r.Inputs] = min(cmp.Or(worlds[r.Inputs], r.World), r.World)
	}
	for _, r := range s.runs {
		r.World = worlds[r.Inputs]
	}
	order := func(a, b *run) int {
		return cmp.Or(cmp.Compare(a.World, b.World), first(a.Variant == "base", b.Variant == "base"), compareNames(a.Variant, b.Variant),
			cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Inputs, b.Inputs), cmp.Compare(a.Program, b.Program))
	}
	slices.SortStableFunc(s.runs, func(a, b *run) int { return cmp.Or(order(a, b), first(a.recorded, b.recorded)) })
	s.runs = slices.CompactFunc(s.runs, func(a, b *run) bool { return order(a, b) == 0 })

	severalWorlds := s.runs[0].World != s.runs[len(s.runs)-1].World
	for i, r := range s.runs {
		if i == 0 || r.World != s.runs[i-1].World || r.Variant != s.runs[i-1].Variant {
			key := chart.Key{Label: r.Variant, Style: chart.Nth(len(s.variants))}
			if severalWorlds {
				key.Label = r.World + ": " + r.Variant
			}
			s.variants = append(s.variants, &variant{Key: key})
		}
		v := s.variants[len(s.variants)-1]
		v.runs = append(v.runs, r)
	}
}

// first orders what holds before what does not.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (s *study) checkAlike(v *variant) {
	if sets := v.seedsBy(func(r *run) string { return r.shortInputs() }); len(sets) > 1 {
		s.warnf(v.runs[0].folder, "The runs of “%s” differ in their inputs: %s. Their means and intervals mix different set-ups. "+
			"Simulate them again from one world with the same options, or report on them apart.", v.Label, list(sets))
	}
	if sets := v.seedsBy(func(r *run) string { return r.Program }); len(sets) > 1 {
		s.warnf(v.runs[0].folder, "The runs of “%s” come from different versions of Throng: %s. Simulate them again with one version.",
			v.Label, list(sets))
	}
}

// seedsBy words the seeds that have each value of a property.
func (v *variant) seedsBy(property func(*run) string) (sets []string) {
	seeds := map[string][]uint64{}
	for _, r := range v.runs {
		seeds[property(r)] = append(seeds[property(r)], r.Seed)
	}
	for _, value := range slices.Sorted(maps.Keys(seeds)) {
		sets = append(sets, fmt.Sprintf("%s (%s)", value, seedRanges(seeds[value])))
	}
	return sets
}

// distinct returns the values of a property of the runs, sorted.
func (s *study) distinct(property func(*run) string) []string {
	return names(s, func(r *run) map[string]bool { return map[string]bool{property(r): true} })
}

// names returns the keys that any run has in a map of its own, sorted.
func names[T any](s *study, of func(*run) map[string]T) []string {
	all := map[string]T{}
	for _, r := range s.runs {
		maps.Copy(all, of(r))
	}
	return slices.SortedFunc(maps.Keys(all), compareNames)
}

// rows reads a table of a run, unless the report has been called off.
func rows[T any](s *study, r *run, file string, visit func(T)) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return record.Rows(r.folder, file, visit)
}

// ground returns the variant's runs that share the plan of its first, which is the one that its maps show.
func (v *variant) ground() []*run {
	return slices.DeleteFunc(slices.Clone(v.runs), func(r *run) bool { return r.plan != v.runs[0].plan })
}

// floorTitle names one of a variant's floors by whatever tells it from the study's others.
func (s *study) floorTitle(v *variant, floor int) string {
	name := v.runs[0].plan.FloorName(floor)
	if len(s.variants) == 1 {
		return name
	}
	return join(v.Label, name)
}
