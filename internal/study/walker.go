package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// walker is what a run keeps of somebody while they are present.
type walker struct {
	sim.Entrant
	pos     geom.Vec3
	state   int // into the names, or −1 before their first tick
	entered uint32
	gone    bool

	anchor   geom.Vec3 // where they last got to
	anchored uint32    // and when

	started         uint32 // the tick in which they first moved, or zero
	path            float64
	speeds, squares float64 // summed over the ticks from then on
	cell            *cell
}

// arrive takes in all that happened at the start of a frame's tick: who came, who went, and the events.
func (r *run) arrive(f *sim.Frame) {
	for _, e := range f.Entered {
		r.walkers = append(r.walkers, walker{Entrant: e, pos: e.At, state: -1, entered: r.tick, anchor: e.At, anchored: r.tick})
	}
	r.summary.People += len(f.Entered)
	r.sampleNow()
	for _, l := range f.Left {
		i, _ := slices.BinarySearchFunc(r.walkers, l.ID, func(w walker, id uint32) int { return cmp.Compare(w.ID, id) })
		r.leave(&r.walkers[i], l.Exit)
	}
	if len(f.Left) > 0 {
		r.walkers = slices.DeleteFunc(r.walkers, func(w walker) bool { return w.gone })
	}
	for _, name := range f.Fired {
		r.summary.Events = append(r.summary.Events, record.Event{Name: name, Seconds: seconds(r.tick)})
	}
	if len(f.Entered)+len(f.Left)+len(f.Fired) > 0 {
		r.stirred = r.tick
	}
	if r.tick%perSecond == 0 {
		r.count()
	}
}

func (r *run) leave(w *walker, exit string) {
	row := r.describe(w, record.Left)
	row.Exit, row.Left = exit, seconds(r.tick)
	tell(r.People, row)
	w.gone = true
	r.gauges.forget(w.ID)
	r.leavings.add(r.tick)
	if r.summary.Left++; exit != "" {
		r.summary.Exits[exit]++
	}
}

func (r *run) count() {
	tell(r.Timeline, record.Moment{Seconds: seconds(r.tick), Present: len(r.walkers), Left: r.summary.Left})
}

// advance takes in everybody's move. With no players, the frame's people are the walkers, in their order.
func (r *run) advance(f *sim.Frame) {
	r.sampleDuring(f)
	began := seconds(r.tick)
	r.tick++
	for i := range r.walkers {
		w, p := &r.walkers[i], &f.People[i]
		if r.gauges.any() {
			step := measure.Step{ID: w.ID, Height: float64(p.Pos.Y) + r.level.Origin.Y, Began: began, Seconds: sim.TickSeconds}
			step.From, step.To = r.inPlan(w.pos), r.inPlan(p.Pos)
			r.gauges.step(step, r.Crossings)
		}
		r.move(w, p)
		if r.cells != nil {
			r.cells.visit(w, r.inPlan(w.pos), float64(w.pos.Y)+r.level.Origin.Y)
		}
	}
	r.summary.Steps += uint64(len(r.walkers))
	if r.cells != nil {
		r.cells.endTick()
	}
	if r.tick%perSecond == 0 {
		r.gauges.read(seconds(r.tick), r.Readings)
	}
}

func (r *run) move(w *walker, p *sim.Person) {
	const moving, somewhere = 0.1, 0.5 // m/s; metres
	metres := float64(p.Pos.Flat().Dist(w.pos.Flat()))
	w.pos, w.state, w.path = p.Pos, int(p.State), w.path+metres
	speed := metres * perSecond
	if w.started == 0 && speed >= moving {
		w.started = r.tick
	}
	if w.started != 0 {
		w.speeds, w.squares = w.speeds+speed, w.squares+speed*speed
	}
	if w.pos.Sub(w.anchor).Len2() > somewhere*somewhere {
		w.anchor, w.anchored, r.stirred = w.pos, r.tick, r.tick
	}
}

func (r *run) inPlan(p geom.Vec3) orb.Point {
	v := p.World(r.level.Origin)
	return orb.Point{v.X, -v.Z}
}

// outcomeOf judges somebody who remains.
func (r *run) outcomeOf(w *walker) string {
	const heldFor = 30 * perSecond
	set := max(w.anchored, w.entered+uint32(w.Delay*perSecond))
	if going, thwarted := r.sim.Plight(w.ID); thwarted || going && r.tick >= set+heldFor {
		return record.Stuck
	}
	return record.Unfinished
}

func (r *run) describe(w *walker, outcome string) record.Person {
	from, to, none := w.At.World(r.level.Origin), w.pos.World(r.level.Origin), math.NaN()
	row := record.Person{
		ID: w.ID, Population: w.Population, Ordinal: w.Ordinal, NPC: r.names.Configs[w.Config].Name,
		Age: w.Age, FreeSpeed: float64(w.Speed), Delay: w.Delay,
		Outcome: outcome, Entered: seconds(w.entered), Started: none, Left: none,
		StartX: from.X, StartY: -from.Z, StartZ: from.Y, EndX: to.X, EndY: -to.Z, EndZ: to.Y,
		PathLength: w.path, Displacement: float64(w.pos.Flat().Dist(w.At.Flat())), MeanSpeed: none, SpeedSD: none,
	}
	if w.state >= 0 {
		row.State = r.names.States[w.state]
	}
	if w.started != 0 {
		ticks := float64(r.tick - w.started + 1)
		row.Started, row.MeanSpeed = seconds(w.started-1), w.speeds/ticks
		row.SpeedSD = math.Sqrt(max(0, w.squares/ticks-row.MeanSpeed*row.MeanSpeed))
	}
	return row
}

// leavings is the ticks at which people left, in order.
type leavings []uint32

func (l *leavings) add(tick uint32) { *l = append(*l, tick) }

// by returns the time by which so many per cent of the people had left, if they did.
func (l leavings) by(percent, people int) *float64 {
	n := (percent*people + 99) / 100
	if n == 0 || n > len(l) {
		return nil
	}
	return new(seconds(l[n-1]))
}
