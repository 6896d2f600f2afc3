// Package study runs worlds headless, and measures what happens in them.
//
// [Run] and [Collect] make one run in memory. [Simulate] makes many at once, each into a folder
// whose files package record describes. A study sees only a sim's frames, and keeps of a person who
// has left only the time, so its memory does not grow with the length of a run.
package study

import (
	"context"
	"math"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

// Options say how long to run, and who is told what. Every function may be nil.
type Options struct {
	For     float64 // the most seconds to run
	FPS     float64 // of the samples; zero for none
	Workers int     // zero is one a core; it does not affect the result

	// Watch sees each frame, and may end the run as if the time were up.
	Watch func(*sim.Frame) (stop bool)

	People    func(record.Person)
	Bodies    func(record.Body)
	Trips     func(record.Trip)
	Notes     func(record.Note)
	Dangers   func(record.Danger)
	Timeline  func(record.Moment)
	Crossings func(record.Crossing)
	Readings  func(record.Reading)
	Samples   func(record.Sample)
}

// Needs returns the last stage of the bake that a study of the world needs. It is never the light.
func Needs(w *world.World) bake.Stage {
	if population.NeedPoints(w.Populations) {
		return bake.SpawnPoints
	}
	return bake.Navmesh
}

// Run runs a world until the time is up, or nobody is present or due, or nothing moves any more.
// The summary has no program, inputs or files. The error is the world's mistakes, or the context's.
func Run(ctx context.Context, w *world.World, level *bake.Level, options Options) (*record.Summary, error) {
	r, err := start(w, level, options)
	if err != nil {
		return nil, err
	}
	defer r.sim.Close()
	return r.finish(ctx)
}

// Result is all of a run but its trajectories.
type Result struct {
	*record.Summary
	Persons   []record.Person
	Bodies    []record.Body
	Trips     []record.Trip
	Notes     []record.Note
	Timeline  []record.Moment
	Crossings []record.Crossing
	Readings  []record.Reading
}

// Collect is [Run] that keeps the rows, in place of the options' functions for them.
func Collect(ctx context.Context, w *world.World, level *bake.Level, options Options) (result Result, err error) {
	options.People, options.Timeline = keep(&result.Persons), keep(&result.Timeline)
	options.Bodies, options.Notes = keep(&result.Bodies), keep(&result.Notes)
	options.Crossings, options.Readings = keep(&result.Crossings), keep(&result.Readings)
	options.Trips = keep(&result.Trips)
	result.Summary, err = Run(ctx, w, level, options)
	return result, err
}

func keep[T any](rows *[]T) func(T) { return func(row T) { *rows = append(*rows, row) } }

func tell[T any](to func(T), row T) {
	if to != nil {
		to(row)
	}
}

// run is one run under way.
type run struct {
	Options
	sim     *sim.Sim
	level   *bake.Level
	names   *sim.Names
	summary record.Summary

	tick      uint32
	walkers   []walker // those present, by rising ID
	stirred   uint32   // the last tick at which anybody came, went or got anywhere
	frame     int      // of the next sample
	gauges    gauges
	outbreaks []outbreak
	closed    *sim.Closures // of the last frame
	cells     *cells        // nil unless they are to be written

	known  map[note.Who]*individual // see [run.register]
	roles  map[note.Who]string
	ledger ledger

	trips []*trip           // under way, by rising ID
	pairs map[[2]string]int // how many trips joined each two places
	costs []record.Cost

	sheltered, fallen int    // of the walkers
	away              int    // between two bodies
	unsettled         uint32 // the last tick at which anybody was on their feet outside a refuge
}

const perSecond = behavior.TicksPerSecond

func seconds(tick uint32) float64 { return float64(tick) / perSecond }

func start(w *world.World, level *bake.Level, options Options) (*run, error) {
	s, err := sim.New(w, level, sim.Options{Workers: options.Workers, Headless: true})
	if err != nil {
		return nil, err
	}
	r := &run{Options: options, sim: s, level: level, names: s.Names(), gauges: newGauges(&w.Measures), roles: map[note.Who]string{}, ledger: newLedger()}
	r.pairs = map[[2]string]int{}
	r.summary = record.Summary{
		Version: record.Version, World: w.Name, Variant: variantOf(w), Seed: w.Seed, Model: w.Movement.Model,
		Clock: w.Clock.Start.String(), Limit: options.For, FPS: options.FPS, Exits: map[string]int{}, Events: []record.Event{},
		Notes: map[string]int{}, Sampled: r.otherSamples(),
	}
	if w.Clock.Rate != 1 {
		r.summary.ClockRate = new(w.Clock.Rate)
	}
	for _, i := range s.Places().Find("exit") {
		r.summary.Exits[s.Places().Places[i].Name] = 0
	}
	for _, p := range s.Places().Places {
		if p.Kind == record.Refuge {
			r.ledger.refuges[p.Name] = 0
		}
	}
	return r, nil
}

func variantOf(w *world.World) string {
	if w.Variant == "" {
		return world.Base
	}
	return w.Variant
}

func (r *run) finish(ctx context.Context) (*record.Summary, error) {
	last := uint32(max(1, math.Round(r.For*perSecond)))
	steps := sim.Coaster{Sim: r.sim}
	for r.summary.Ended == "" {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f := r.step(&steps)
		r.arrive(f)
		stop := r.Watch != nil && r.Watch(f)
		if r.sim.Finished() {
			r.summary.Ended = record.EndedEmpty // at the start of this tick, when the last of them left
			break
		}
		r.advance(f)
		if r.isSettled() {
			r.summary.Ended = record.EndedSettled
		} else if stop || r.tick >= last {
			r.summary.Ended = record.EndedTime
		} else if r.isStill() {
			r.summary.Ended = record.EndedStill
		}
	}
	r.close()
	return &r.summary, nil
}

// stillFor is how long nobody must get anywhere for a run to end, in ticks.
const stillFor = 60 * perSecond

func (r *run) isStill() bool {
	return r.tick-r.stirred >= stillFor && r.tick%perSecond == 0 && !r.sim.Expectant(r.For-seconds(r.tick))
}

// isSettled reports whether an evacuation is over. While anybody lies outside, those in refuges get a while to go back for them.
func (r *run) isSettled() bool {
	if len(r.walkers) == 0 || len(r.walkers) > r.sheltered+r.fallen {
		r.unsettled = r.tick
		return false
	}
	return (r.fallen == 0 || r.tick-r.unsettled >= stillFor) && !r.sim.Replenished()
}

// close accounts for those who remain, and completes the summary.
func (r *run) close() {
	s := &r.summary
	if s.Ended != record.EndedEmpty {
		r.sampleNow()
	}
	if s.Ended != record.EndedEmpty || r.tick%perSecond != 0 {
		r.count()
	}
	if r.tick%perSecond != 0 {
		r.gauges.read(seconds(r.tick), r.Readings)
	}
	for i := range r.walkers {
		r.remain(&r.walkers[i])
	}
	for _, p := range r.absent() {
		r.conclude(p, record.Unfinished)
	}
	s.Remaining, s.Seconds = s.People-s.Left, seconds(r.tick)
	s.Replenished, s.Waiting = r.sim.Replenished(), r.sim.Waiting()
	r.closeHazards()
	r.ledger.close(s)
	s.Lines, s.Areas = r.gauges.totals(s.Seconds)
}
