package validation

import (
	"context"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/study"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

// job is one variant of a case, with one seed.
type job struct {
	name, variant string
	world         *world.World
	level         *bake.Level
	outcome       outcome
}

func jobsOf(ctx context.Context, name string, seeds int) (jobs []*job, err error) {
	written, err := load(name, base)
	if err != nil {
		return nil, err
	}
	for _, variant := range append([]string{base}, written.VariantNames()...) {
		if !strings.HasPrefix(variant, trials[name].only) {
			continue
		}
		w, err := load(name, variant)
		if err != nil {
			return nil, err
		}
		level, err := bake.Open(ctx, w, bake.Options{Until: study.Needs(w), NoCache: true})
		if err != nil {
			return nil, err
		}
		for seed := range uint64(seeds) {
			jobs = append(jobs, &job{name: name, variant: variant, world: w.WithSeed(seed + 1), level: level})
		}
	}
	return jobs, nil
}

// load reads a case's bundled world, whatever the working folder holds under the same name.
func load(name, variant string) (*world.World, error) {
	file := files.Bundled(assets.Worlds, path.Join("validation", name, world.FileName))
	text, err := file.Read()
	if err != nil {
		return nil, err
	}
	return world.Parse(file, text, world.Options{Variant: variant})
}

func (j *job) run(ctx context.Context) error {
	t := trials[j.name]
	recorder := newRecorder(j.level, t.fine)
	collected, err := study.Collect(ctx, j.world, j.level, study.Options{For: t.limit, Workers: 1, Watch: recorder.watch})
	if err != nil {
		return err
	}
	r := &run{collected, recorder, j.world}
	j.outcome = outcome{variant: j.variant, numbers: numbers{"remaining": float64(r.Summary.Remaining)}}
	if out := r.Summary.Out100; out != nil {
		j.outcome.numbers["time"] = *out
	}
	if t.measure != nil {
		maps.Copy(j.outcome.numbers, t.measure(r))
	}
	if t.keep {
		j.outcome.walkers = r.walkers
	}
	return nil
}

// run is a finished run, for a trial to measure.
type run struct {
	study.Result
	*recorder
	world *world.World
}

// area returns one of the world's measuring areas.
func (r *run) area(name string) orb.MultiPolygon { return r.world.Measures.Areas[name].Area.Polygons() }

// firstCrossings returns when each person first stepped over a measuring line.
func (r *run) firstCrossings(line string) map[uint32]float64 {
	times := map[uint32]float64{}
	for _, c := range r.Crossings {
		if _, before := times[c.ID]; c.Line == line && !before {
			times[c.ID] = c.Seconds
		}
	}
	return times
}

// crossings returns those times in order.
func (r *run) crossings(line string) []float64 {
	return slices.Sorted(maps.Values(r.firstCrossings(line)))
}

// timeBetween returns how long somebody took from one line to another, or NaN if they did not cross both.
func (r *run) timeBetween(start, finish string, id uint32) float64 {
	from, began := r.firstCrossings(start)[id]
	until, ended := r.firstCrossings(finish)[id]
	if !began || !ended {
		return math.NaN()
	}
	return until - from
}

// densityBefore returns the density in a measuring area while the middle half of the crowd crosses the line of that name.
func (r *run) densityBefore(opening string) float64 {
	density, _ := r.load(r.area(opening), middleHalf(r.crossings(opening)))
	return density
}

func (r *run) percent(people int) float64 { return 100 * float64(people) / float64(r.Summary.People) }

// person returns the row of a body, all of which have one.
func (r *run) person(id uint32) record.Person {
	return r.Persons[slices.IndexFunc(r.Persons, func(p record.Person) bool { return p.ID == id })]
}

func (r *run) population(name string) []walker {
	return slices.DeleteFunc(slices.Clone(r.walkers), func(w walker) bool { return r.person(w.id).Population != name })
}
