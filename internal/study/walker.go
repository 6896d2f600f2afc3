package study

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/measure"
	"github.com/throng-crowd/throng/internal/sim"
)

// walker is what a run keeps of one body. Its person is touched only when something happens.
type walker struct {
	id      uint32
	entered uint32
	pos     geom.Vec3
	state   int32 // into the names, or −1 before their first tick
	again   bool  // another body is to follow
	resting bool  // in a refuge, where nothing is measured
	gone    bool

	anchor   geom.Vec3 // where they last got to
	anchored uint32    // and when, or else when their delay ends

	from, to geom.Vec3 // of what was measured
	travel
	cell   *cell
	person *individual
}

// travel is how somebody has walked.
type travel struct {
	started         uint32  // the tick in which they first moved, or zero
	ticks           uint32  // from then on
	speeds, squares float64 // summed over those
	path            float64
}

func (t *travel) add(more travel) {
	*t = travel{cmp.Or(t.started, more.started), t.ticks + more.ticks, t.speeds + more.speeds, t.squares + more.squares, t.path + more.path}
}

// walker returns the body with an ID, or nil.
func (r *run) walker(id uint32) *walker {
	if i, ok := slices.BinarySearchFunc(r.walkers, id, func(w walker, id uint32) int { return cmp.Compare(w.id, id) }); ok {
		return &r.walkers[i]
	}
	return nil
}

// advance takes in everybody's move. With no players, the frame's people are the walkers, in their order.
func (r *run) advance(f *sim.Frame) {
	r.sampleDuring(f)
	r.takeSamples(f)
	began := seconds(r.tick)
	r.tick++
	for i := range r.walkers {
		w, p := &r.walkers[i], &f.People[i]
		if r.gauges.any() {
			step := measure.Step{ID: w.id, Height: float64(p.Pos.Y) + r.level.Origin.Y, Began: began, Seconds: sim.TickSeconds}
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
	if r.tick%trailEvery == 0 {
		r.extendTrails()
	}
	if r.tick%perSecond == 0 {
		r.gauges.read(seconds(r.tick), r.Readings)
		r.excuseStanding()
	}
}

// excuseStanding keeps the time for which somebody stands by choice from counting as being held up.
func (r *run) excuseStanding() {
	const every = 5 * perSecond
	for i := range r.walkers {
		if w := &r.walkers[i]; r.tick >= w.anchored+every {
			if going, thwarted := r.sim.Plight(w.id); !going && !thwarted {
				w.anchored = r.tick
			}
		}
	}
}

func (r *run) move(w *walker, p *sim.Person) {
	const moving, somewhere = 0.1, 0.5 // m/s; metres
	metres := float64(p.Pos.Flat().Dist(w.pos.Flat()))
	if w.pos, w.state = p.Pos, int32(p.State); w.resting {
		return
	}
	w.to, w.path = w.pos, w.path+metres
	speed := metres * perSecond
	if w.started == 0 && speed >= moving {
		w.started = r.tick
	}
	if w.started != 0 {
		w.ticks, w.speeds, w.squares = w.ticks+1, w.speeds+speed, w.squares+speed*speed
	}
	if w.pos.Sub(w.anchor).Len2() > somewhere*somewhere {
		w.anchor, w.anchored, r.stirred = w.pos, max(w.anchored, r.tick), r.tick
	}
}
