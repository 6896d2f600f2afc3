// Package sim is the tick: [Inputs] go in, and a [Frame] comes out.
//
// The same world, seed and inputs give the same frames on any number of threads. Once warm, a
// step allocates nothing, unless it takes in a join or a reload, or one of the world's events happens.
package sim

import (
	"math"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/world"
)

// TickSeconds is the length of a tick.
const TickSeconds = 1.0 / behavior.TicksPerSecond

// Options say how to run a world.
type Options struct {
	Workers  int  // zero is one a core; it does not affect the result
	Headless bool // no player will come, so an ambient population fills the whole level

	Lap func(Phase) // if set, is told as each phase but the last ends, for a caller that times them
}

// Sim is a running world. Only one goroutine at a time may use it.
type Sim struct {
	*setup
	pool  *parallel.Pool
	crowd *crowd.Crowd
	minds *behavior.Runner
	lap   lapper
	pops  *population.Manager

	tick   uint32
	clock  float64 // seconds since midnight
	lastID uint32

	timeline timeline
	roster   roster
	players  players
	shown    shown
	watchers []geom.Vec2
	out      Frame
	answers  answers
	commands commands
	headless bool
}

// New returns a world before its first tick, with nobody in it. The error is a list of its mistakes.
func New(w *world.World, level *bake.Level, options Options) (*Sim, error) {
	setup, problems := lay(w, level, options.Headless)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	s := &Sim{setup: setup, pool: parallel.NewPool(options.Workers), headless: options.Headless}
	s.timeline.last.Elapsed = -TickSeconds
	s.startClock()
	s.lap = options.Lap
	s.crowd = crowd.New(level.Mesh, s.movement(s.world), setup.plan.Slots(), s.pool)
	s.minds = behavior.NewRunner(setup.program, s.crowd, s.pool)
	s.pops = population.New(setup.plan, (*host)(s))
	s.reserve()
	return s, nil
}

// Close ends the worker goroutines.
func (s *Sim) Close() { s.pool.Close() }

// Step advances the world by one tick.
func (s *Sim) Step(in Inputs) *Frame {
	s.out.Entered, s.out.Left, s.out.Fired = emptied(s.out.Entered), emptied(s.out.Left), s.out.Fired[:0]
	s.advanceClock()
	s.reload(in.Reload)
	s.movePlayers(in)
	s.minds.Sense(s.tick, s.clock, s.players.bodies)
	s.obey(in)
	s.lap.after(Sensing)
	s.fireEvents()
	s.pops.Step(population.Tick{Seconds: TickSeconds, Clock: s.clock, Viewers: s.players.viewers})
	s.lap.after(Populating)
	s.sendSignals()
	s.minds.Think()
	s.lap.after(Thinking)
	s.act()
	s.giveHeadStarts()
	s.report(in)
	s.lap.after(Acting)
	s.moveCrowd()
	s.lap.after(Moving)
	s.takeNotes()
	return s.frame(in.Questions)
}

// movement returns the world's settings, but for a study with everybody at full detail.
func (s *Sim) movement(w *world.World) crowd.Settings {
	settings := w.Movement
	if s.headless {
		settings.FullDetail = 0
	}
	return settings
}

func (s *Sim) moveCrowd() {
	s.watchers = s.watchers[:0]
	for _, v := range s.players.viewers {
		s.watchers = append(s.watchers, v.Eye.Flat())
	}
	for i := range s.out.Pins {
		s.watchers = append(s.watchers, s.crowd.At(s.out.Pins[i].slot).Pos.Flat())
	}
	s.crowd.SetWatchers(s.watchers)
	s.crowd.Step(TickSeconds)
}

func (s *Sim) advanceClock() {
	s.tick++
	s.clock = math.Mod(s.clock+TickSeconds*s.world.Clock.Rate, config.Day.Seconds())
}

// act applies what the thoughts asked for, and turns what they did into events.
func (s *Sim) act() {
	report := s.minds.Act()
	s.out.Events = s.out.Events[:0]
	for _, t := range report.Triggers {
		kind := TriggerLeft
		if t.Entered {
			kind = TriggerEntered
		}
		s.out.Events = append(s.out.Events, Event{Kind: kind, Who: t.NPC, Other: t.Player, At: t.At.Pos})
	}
	for _, line := range report.Lines {
		s.out.Events = append(s.out.Events, Event{Kind: Said, Who: s.roster.npcs[line.Slot].id, At: s.crowd.At(line.Slot).Pos, Text: line.Text})
	}
	for _, l := range report.Leavers {
		if !s.pops.Leave(l.Slot) {
			continue
		}
		if s.minds.Departed(l); l.Exit >= 0 {
			s.out.Left[len(s.out.Left)-1].Exit = s.places.Places[l.Exit].Name
		}
	}
}

// giveHeadStarts has a first fill find people on the benches and in the lines already.
func (s *Sim) giveHeadStarts() {
	for _, slot := range s.roster.firstFill {
		s.minds.HeadStart(slot, func(feet geom.Vec3) bool { return s.pops.Relocate(slot, feet) })
	}
	s.roster.firstFill = s.roster.firstFill[:0]
}
