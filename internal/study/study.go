// Package study runs worlds headless, and measures what happens in them.
//
// [Run] and [Collect] make one run in memory. [Simulate] makes many at once, each into a folder
// whose files package record describes. A study sees only a sim's frames, and keeps of a person who
// has left only the time, so its memory does not grow with the length of a run.
package study

import (
	"cmp"
	"context"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/config"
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

// limitOf returns the seconds that a run of a world may last unless it is told otherwise: ten minutes, or a day of its clock if it has a timetable.
func limitOf(w *world.World) float64 {
	for _, p := range w.Populations {
		if _, timetabled := p.OnErrands(); timetabled {
			return config.Day.Seconds() / cmp.Or(w.Clock.Rate, 1)
		}
	}
	return 600
}
