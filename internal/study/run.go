package study

import (
	"context"
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/world"
)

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
	for _, i := range s.Places().Find(place.Exit) {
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

func (r *run) inPlan(p geom.Vec3) orb.Point {
	x, y, _ := r.inWorld(p)
	return orb.Point{x, y}
}

// inWorld returns a position as a run's files have it.
func (r *run) inWorld(p geom.Vec3) (east, north, up float64) {
	v := p.World(r.level.Origin)
	return v.X, -v.Z, v.Y
}
