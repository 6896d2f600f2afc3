package study

import (
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// arrive takes in all that happened at the start of a frame's tick: who came, the notes, who went, and the events.
func (r *run) arrive(f *sim.Frame) {
	for _, e := range f.Entered {
		r.enter(e, f)
	}
	r.summary.Bodies += len(f.Entered)
	r.sampleNow()
	r.takeNotes(f)
	r.watchHazards(f.Hazards)
	for _, l := range f.Left {
		if w := r.walker(l.ID); !w.gone {
			r.leave(w, l.Exit)
		}
	}
	if len(f.Left) > 0 {
		r.walkers = slices.DeleteFunc(r.walkers, func(w walker) bool { return w.gone })
	}
	if r.away > 0 && r.sim.Finished() {
		r.dismiss()
	}
	for _, name := range f.Fired {
		r.summary.Events = append(r.summary.Events, record.Event{Name: name, Seconds: seconds(r.tick)})
	}
	for _, closure := range f.Closed.All() {
		if f.Closed != r.closed && !slices.Contains(r.summary.Closed, closure.Name) {
			r.summary.Closed = append(r.summary.Closed, closure.Name)
		}
	}
	r.closed = f.Closed
	if len(f.Entered)+len(f.Left)+len(f.Fired) > 0 {
		r.stirred = r.tick
	}
	if r.tick%perSecond == 0 {
		r.count()
	}
}

func (r *run) enter(e sim.Entrant, f *sim.Frame) {
	// Somebody's next body may come in the very tick in which the last one goes.
	if p := r.known[who(&e)]; p != nil && p.body != 0 {
		if i := slices.IndexFunc(f.Left, func(l sim.Leaver) bool { return l.ID == p.body }); i >= 0 {
			r.leave(r.walker(p.body), f.Left[i].Exit)
		}
	}
	p := r.embody(e)
	r.walkers = append(r.walkers, walker{
		id: e.ID, entered: r.tick, pos: e.At, state: -1, again: e.Again, person: p,
		anchor: e.At, anchored: r.tick + uint32(e.Delay*perSecond), from: e.At, to: e.At,
	})
}

func (r *run) leave(w *walker, exit string) {
	p := w.person
	r.retire(w, seconds(r.tick), exit)
	r.gauges.forget(w.id)
	r.tally(p, -1)
	w.gone, p.body, p.exit, p.left = true, 0, exit, r.tick
	if p.refuge != "" {
		r.summary.Left++
	} else if w.again {
		r.away++
		return
	}
	r.depart(p)
}

// dismiss is for those who were to have another body, once it is clear that none will come.
func (r *run) dismiss() {
	for _, p := range r.absent() {
		r.depart(p)
	}
	r.away = 0
}

// retire gives a body its row, and adds what it did to its person.
func (r *run) retire(w *walker, left float64, exit string) {
	r.endTrip(w)
	p := w.person
	row := record.Body{
		ID: w.id, Population: p.first.Population, Ordinal: p.first.Ordinal, Number: p.bodies, Entered: seconds(w.entered), Left: left, Exit: exit,
		PathLength: w.path, Displacement: float64(w.to.Flat().Dist(w.from.Flat())),
	}
	row.StartX, row.StartY, row.StartZ = r.inWorld(w.from)
	row.EndX, row.EndY, row.EndZ = r.inWorld(w.to)
	tell(r.Bodies, row)
	p.travel.add(w.travel)
	p.displacement, p.end, p.state = p.displacement+row.Displacement, w.to, int(w.state)
}

func (r *run) count() {
	tell(r.Timeline, record.Moment{Seconds: seconds(r.tick), Present: len(r.walkers) - r.sheltered, Left: r.summary.Left, Away: r.away})
}
